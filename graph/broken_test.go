package graph

import (
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func TestBrokenIsTheProblemsCountOnUnitsAlone(t *testing.T) {
	puzzle, err := ParseVariant("1..4.4.......3..", "diagonal")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		answer, values := puzzle, make(cover.Solution, 16)
		for cell := range values {
			digit := random.IntN(5)
			answer, values[cell] = answer.With(cell, uint8(digit)), digit-1
		}
		if got, want := answer.Broken(puzzle), puzzle.Problem().Broken(values); got != want {
			t.Fatalf("%v: got %d, want %d", answer, got, want)
		}
	}
}
