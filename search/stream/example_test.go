package stream_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search/stream"
)

func ExampleSolutions() {
	puzzle, err := graph.Parse("1....4.2..4.4..3")
	if err != nil {
		log.Fatal(err)
	}
	for solution, err := range stream.Solutions(context.Background(), puzzle) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output: 1234341223414123
}

// Eight queens: each row is a stage, and a state lists the columns of the queens so far.
func ExampleStage_queens() {
	columns := []int{0, 1, 2, 3, 4, 5, 6, 7}
	safe := func(queens []int, column int) bool {
		for row, other := range queens {
			distance := len(queens) - row
			if other == column || other == column-distance || other == column+distance {
				return false
			}
		}
		return true
	}
	place := func(queens []int, column int) []int { return append(slices.Clip(queens), column) }

	boards := slices.Values([][]int{{}})
	for range len(columns) {
		boards = stream.Stage(context.Background(), boards, columns, safe, place)
	}
	solutions := slices.Collect(boards)
	fmt.Println(len(solutions), "solutions, first", solutions[0])
	// Output: 92 solutions, first [0 4 7 5 2 6 1 3]
}
