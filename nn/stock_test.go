package nn

// This test writes a model again in gorgonia's stock ops, as the reference for the fused one.

import (
	"fmt"
	"slices"
	"testing"

	G "gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/models"
)

func mul(a, b *G.Node) *G.Node { return G.Must(G.Mul(a, b)) }

// table adds a matrix input whose entries come from a function.
func table(g *G.ExprGraph, rows, cols int, entry func(i, j int) float32) *G.Node {
	data := make([]float32, rows*cols)
	for i := range data {
		data[i] = entry(i/cols, i%cols)
	}
	return newInput(g, fmt.Sprint("table ", len(g.AllNodes())), data, rows, cols)
}

func indicator(yes bool) float32 {
	if yes {
		return 1
	}
	return 0
}

type stockGCN struct{ models.Convolutions }

func (stockGCN) Logits(g *graph.Graph, x *G.Node, w G.Nodes) (*G.Node, error) {
	cells := g.Cells()
	mean := table(x.Graph(), x.Shape()[0], x.Shape()[0], func(i, j int) float32 {
		return indicator(i == j || i/cells == j/cells && slices.Contains(slices.Collect(g.Peers(i%cells)), j%cells)) / 21
	})
	dense := func(x, weight, bias *G.Node) *G.Node {
		return G.Must(G.BroadcastAdd(mul(x, G.Must(G.Transpose(weight))), bias, nil, []byte{0}))
	}
	x = G.Must(G.Rectify(dense(mul(mean, x), w[0], w[1])))
	x = G.Must(G.Rectify(dense(mul(mean, x), w[2], w[3])))
	return dense(x, w[4], w[5]), nil
}

func TestFusedGCNMatchesStockOps(t *testing.T) {
	fused := NewTestModel(t, GCNName, 24)
	stock, err := NewFeedForward(stockGCN{models.GCN(fused.Architecture())}, graph.Classic(), 1)
	if err != nil {
		t.Fatal(err)
	}
	lessons := []Lesson{EasyLesson(t), EasyLesson(t)}
	lessons[1].Puzzle = PuzzleOf(lessons[1]).With(0, 0).With(80, 0)
	CheckClose(t, "logits", Logits(t, fused, lessons[0].Puzzle), Logits(t, stock, lessons[0].Puzzle), 1e-5)
	_, got := Learn(t, fused, lessons...)
	_, want := Learn(t, stock, lessons...)
	CheckClose(t, "gradient", got, want, 1e-4)
}
