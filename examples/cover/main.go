// Command cover states a puzzle of its own as an exact cover, and solves it with the embedded model.
//
// The puzzle is Number Eight: put 1 to 8 into the letters, so that no two that
// touch, even at a corner, hold consecutive numbers.
//
//	  A B
//	C D E F
//	  G H
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/lite"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

const touching = "AB AC AD AE BD BE BF CD CG DE DG DH EF EG EH FH GH"

func numberEight() (*cover.Problem, error) {
	var b cover.Builder
	letters := make([]cover.Variable, 8)
	for i := range letters {
		letters[i] = b.Variable(8) // its values are 0 to 7
	}
	for value := range 8 {
		var places []cover.Candidate
		for _, letter := range letters {
			places = append(places, letter.Is(value))
		}
		b.ExactlyOne(places...)
	}
	for pair := range strings.FieldsSeq(touching) {
		b.Relation(letters[pair[0]-'A'], letters[pair[1]-'A'], func(x, y int) bool { return x > y+1 || y > x+1 })
	}
	return b.Problem()
}

func run(ctx context.Context, out io.Writer) error {
	problem, err := numberEight()
	if err != nil {
		return err
	}
	solver, err := lite.New(lite.Options{})
	if err != nil {
		return err
	}
	result, err := solver.Solve(ctx, problem)
	if err != nil {
		return err
	}
	if !result.HasSolution() {
		return fmt.Errorf("%s: %s", result.Status, result.Error)
	}
	var numbers []any
	for _, value := range result.Values {
		numbers = append(numbers, value+1)
	}
	_, err = fmt.Fprintf(out, "  %d %d\n%d %d %d %d\n  %d %d\nby %s, after %d rounds\n", append(numbers, result.Engine, result.Rounds)...)
	return err
}
