package lite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/lite"
)

func Example() {
	solver, err := lite.New(lite.Options{})
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := graph.Parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, "by", result.Engine)
	fmt.Println(result.Solution)
	// Output:
	// solved by branch
	// 534678912672195348198342567859761423426853791713924856961537284287419635345286179
}
