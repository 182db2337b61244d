package eval_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func ExampleRun() {
	pretrained, err := checkpoints.Load("")
	if err != nil {
		log.Fatal(err)
	}
	model, err := pretrained.Model()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	puzzles := dataset.Generate(ctx, dataset.GenerateOptions{Count: 20, Seed: 1})

	// One round is too few for the network, so exact search answers every puzzle.
	report, err := eval.Run(ctx, model, puzzles, eval.Options{Engine: infer.Hybrid, Rounds: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d of %d solved, %d by the network\n", report.Solved, report.Puzzles, report.Network.Solved)
	// Output: 20 of 20 solved, 0 by the network
}
