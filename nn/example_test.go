package nn_test

import (
	"context"
	"fmt"
	"log"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// peerVote is a network of one layer: each peer's digit votes on a cell's digit.
type peerVote struct{}

func (peerVote) Name() string { return "peer-vote" }

func (peerVote) Tensors(g *graph.Graph) []nn.TensorSpec {
	return []nn.TensorSpec{{Name: "votes", Shape: []int{g.Size() + 1, g.Size() + 1}, Deviation: 0.1}}
}

func (peerVote) Logits(g *graph.Graph, input *gorgonia.Node, weights gorgonia.Nodes) (*gorgonia.Node, error) {
	// The input holds several boards, so the adjacency matrix has a block for each.
	rows := input.Shape()[0]
	edges := make([]float32, rows*rows)
	for row := range rows {
		cell := row % g.Cells()
		for peer := range g.Peers(cell) {
			edges[row*rows+row-cell+peer] = 1
		}
	}
	adjacency := gorgonia.NewMatrix(input.Graph(), gorgonia.Float32, gorgonia.WithName("adjacency"),
		gorgonia.WithValue(tensor.New(tensor.WithShape(rows, rows), tensor.WithBacking(edges))))
	counts, err := gorgonia.Mul(adjacency, input)
	if err != nil {
		return nil, err
	}
	return gorgonia.Mul(counts, weights[0])
}

// A model of your own, from stock gorgonia ops, trains like the built-in ones.
// This one learns the rule of Sudoku: a peer's digit is a vote against that digit.
func ExampleNewFeedForward() {
	ctx := context.Background()
	g, err := graph.OfSize(4)
	if err != nil {
		log.Fatal(err)
	}
	model, err := nn.NewFeedForward(peerVote{}, g, 1)
	if err != nil {
		log.Fatal(err)
	}
	puzzles := dataset.Generate(ctx, dataset.GenerateOptions{Count: 200, Size: 4})
	options := train.Options{Sources: []train.Source{{Name: "4x4", Records: puzzles}}, Steps: 100, Batch: 8, Rate: 0.1}
	if _, err := train.Run(ctx, model, options); err != nil {
		log.Fatal(err)
	}
	votes := model.Weights().Tensors()[0].Data
	fmt.Println("a peer's 3 counts against 3:", votes[3*5+3] < votes[3*5+2]-1)
	// Output: a peer's 3 counts against 3: true
}

// A state's hidden vectors can be read after any round, to probe what they encode.
// Under an engine, the frames of infer.Options.Watch have the state.
func ExampleState() {
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 16}, 1)
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := graph.Parse("1..4.4.......3.1")
	if err != nil {
		log.Fatal(err)
	}
	iterative := model.(nn.Iterative)
	stepper, err := iterative.NewStepper()
	if err != nil {
		log.Fatal(err)
	}
	state := iterative.Start(puzzle)
	if err := stepper.Step(state, nil); err != nil {
		log.Fatal(err)
	}
	hidden, width := state.Hidden()
	for node, candidate := range state.Nodes() {
		if candidate == (nn.Candidate{Cell: 1, Digit: 2}) {
			var square float32
			for _, value := range hidden[node*width:][:width] {
				square += value * value
			}
			fmt.Printf("r1c2 = 2 has %d numbers, with a mean square of %.1f\n", width, square/float32(width))
		}
	}
	// Output: r1c2 = 2 has 16 numbers, with a mean square of 1.0
}
