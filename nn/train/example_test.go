package train_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// A small network learns 4x4 boards in a moment, and then solves new ones.
func ExampleRun() {
	ctx := context.Background()
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 16}, 1)
	if err != nil {
		log.Fatal(err)
	}
	puzzles := dataset.Generate(ctx, dataset.GenerateOptions{Count: 200, Size: 4, Seed: 1})
	options := train.Options{Sources: []train.Source{{Name: "4x4", Records: puzzles}}, Steps: 120, Batch: 4}
	if _, err := train.Run(ctx, model, options); err != nil {
		log.Fatal(err)
	}

	others := dataset.Generate(ctx, dataset.GenerateOptions{Count: 20, Size: 4, Seed: 2})
	report, err := eval.Run(ctx, model, others, eval.Options{Engine: infer.Branch, Rounds: 256})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Solved, "of", report.Puzzles, "solved")
	// Output: 20 of 20 solved
}
