package graph_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

func ExampleParse() {
	board, err := graph.Parse("0321003004002100")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board, board.Graph().Size(), board.Clues())
	// Output: .321..3..4..21.. 4 7
}

func ExampleGraph_Peers() {
	fmt.Println(slices.Collect(graph.Classic().Peers(0)))
	// Output: [1 2 3 4 5 6 7 8 9 10 11 18 19 20 27 36 45 54 63 72]
}

func ExampleNew() {
	g, err := graph.New(2, 4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Size(), g.Cells(), g.Units())
	// Output: 8 64 24
}

func ExampleBoard_Check() {
	board := graph.Classic().Empty().With(0, 1).With(1, 1)
	fmt.Println(board.Check())
	// Output: r1c1 and r1c2 clash: both hold 1
}
