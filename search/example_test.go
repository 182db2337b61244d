package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search"
)

func mustParse(line string) graph.Board {
	board, err := graph.Parse(line)
	if err != nil {
		log.Fatal(err)
	}
	return board
}

func ExampleSolve() {
	puzzle := mustParse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	fmt.Println(search.Solve(context.Background(), puzzle))
	// Output: 534678912672195348198342567859761423426853791713924856961537284287419635345286179 <nil>
}

func ExampleCount() {
	fmt.Println(search.Count(context.Background(), mustParse("................"), 1000))
	// Output: 288 <nil>
}

func ExampleSolutions() {
	for solution, err := range search.Solutions(context.Background(), mustParse("12343412.1.3.3.1")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Unordered output:
	// 1234341221434321
	// 1234341241232341
}

func ExampleRating() {
	// One guess decides between the two solutions.
	fmt.Println(search.Rating(context.Background(), mustParse("12343412.1.3.3.1"), 1000))
	// Output: 1 <nil>
}
