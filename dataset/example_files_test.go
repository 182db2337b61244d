package dataset_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset"
)

func ExampleRead() {
	const text = `# A line, a line with two 1s in its first row, and a grid.
1200340000430020
11..34....43..2.

1 2 | . .
3 4 | . .
----+----
. . | 4 3
. . | 2 .
`
	for record, err := range dataset.Read(context.Background(), strings.NewReader(text), "small.txt") {
		var bad *dataset.RecordError
		switch {
		case errors.As(err, &bad):
			fmt.Println(bad)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Println(record.Puzzle, "on line", record.Line)
		}
	}
	// Output:
	// 12..34....43..2. on line 2
	// small.txt:3: r1c1 and r1c2 clash: both hold 1
	// 12..34....43..2. on line 5
}

func ExampleChecked() {
	const text = "answer;question\n2134341221434321;12..34....43..2.\n"
	for _, err := range dataset.Checked(dataset.Read(context.Background(), strings.NewReader(text), "small.csv")) {
		fmt.Println(err)
	}
	// Output: small.csv:2: the solution: r1c1 holds 2, but the puzzle gives 1
}

// Reading one form and writing another converts a data set.
func ExampleWriteFile() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	ctx, path := context.Background(), filepath.Join(folder, "small.parquet")
	records := dataset.Read(ctx, strings.NewReader(`{"quiz": "1200340000430020", "difficulty": 1.5}`), "")
	if err := dataset.WriteFile(path, records); err != nil {
		fmt.Println(err)
	}
	if err := dataset.Write(os.Stdout, dataset.ReadFile(ctx, path)); err != nil {
		fmt.Println(err)
	}
	// Output:
	// puzzle,solution,clues,rating
	// 12..34....43..2.,,7,1.5
}
