package ops

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/values"
)

// plainEdges lists the edges of two boards, as rows of the cells' matrix.
type plainEdges struct {
	source, target []int
	into           [][]int // each cell's edges
}

func edgesOf(g *graph.Graph, loops bool) (e plainEdges) {
	for target := range 2 * g.Cells() {
		cell, first := target%g.Cells(), target/g.Cells()*g.Cells()
		var into []int
		peers := slices.Collect(g.Peers(cell))
		for source := range g.Cells() {
			if slices.Contains(peers, source) || loops && source == cell {
				into = append(into, len(e.source))
				e.source, e.target = append(e.source, first+source), append(e.target, target)
			}
		}
		e.into = append(e.into, into)
	}
	return e
}

func (e plainEdges) degree(cell int) float64 { return float64(len(e.into[cell])) }

// fold joins, for each cell and column, a term for each edge into the cell.
func (e plainEdges) fold(cols int, join func(a, b float64) float64, term func(edge, j int) float64) table {
	return tabulate(len(e.into), cols, func(i, j int) float64 {
		result := term(e.into[i][0], j)
		for _, edge := range e.into[i][1:] {
			result = join(result, term(edge, j))
		}
		return result
	})
}

func plus(a, b float64) float64 { return a + b }

func (e plainEdges) softmax(x table) table {
	sums := e.fold(len(x[0]), plus, func(edge, j int) float64 { return math.Exp(x[edge][j]) })
	return x.each(func(edge, j int) float64 { return math.Exp(x[edge][j]) / sums[e.target[edge]][j] })
}

func (e plainEdges) attend(x, source, target table) table {
	width := len(source[0])
	shares := e.softmax(tabulate(len(e.source), len(source), func(edge, head int) float64 {
		score := total(width, func(k int) float64 {
			return source[head][k]*x[e.source[edge]][head*width+k] + target[head][k]*x[e.target[edge]][head*width+k]
		})
		return max(score, score/5)
	}))
	return e.fold(len(x[0]), plus, func(edge, j int) float64 { return shares[edge][j/width] * x[e.source[edge]][j] })
}

// graphCases are the ops that pass messages, on two boards.
func graphCases(g *graph.Graph, w int) map[string]twinCase {
	e, looped := edgesOf(g, false), edgesOf(g, true)
	cells, edges := len(e.into), len(e.source)
	folding := func(op func(*bench, node) node, rows int, e plainEdges, join func(a, b float64) float64, term func(x table, edge, j int) float64) twinCase {
		return twinCase{
			func(b *bench) node { return op(b, b.input(rows, w)) },
			func(in []table) table {
				return e.fold(w, join, func(edge, j int) float64 { return term(in[0], edge, j) })
			},
		}
	}
	ofSource := func(x table, edge, j int) float64 { return x[e.source[edge]][j] }
	ofEdge := func(x table, edge, j int) float64 { return x[edge][j] }
	attend := func(heads int) twinCase {
		return twinCase{
			func(b *bench) node {
				return b.Attend(b.input(cells, heads*w), b.input(1, heads, w), b.input(1, heads, w))
			},
			func(in []table) table { return looped.attend(in[0], in[1], in[2]) },
		}
	}
	return map[string]twinCase{
		"SumPeers": folding((*bench).SumPeers, cells, e, plus, ofSource),
		"MaxPeers": folding((*bench).MaxPeers, cells, e, math.Max, ofSource),
		"MeanPeers": folding((*bench).MeanPeers, cells, e, plus, func(x table, edge, j int) float64 {
			return ofSource(x, edge, j) / e.degree(e.target[edge])
		}),
		"Propagate": folding((*bench).Propagate, cells, looped, plus, func(x table, edge, j int) float64 {
			source, target := looped.source[edge], looped.target[edge]
			return x[source][j] / math.Sqrt(looped.degree(source)*looped.degree(target))
		}),
		"Edges.Sum": folding(func(b *bench, x node) node { return b.Edges().Sum(x) }, edges, e, plus, ofEdge),
		"Edges.Max": folding(func(b *bench, x node) node { return b.Edges().Max(x) }, edges, e, math.Max, ofEdge),
		"Edges.Mean": folding(func(b *bench, x node) node { return b.Edges().Mean(x) }, edges, e, plus, func(x table, edge, j int) float64 {
			return x[edge][j] / e.degree(e.target[edge])
		}),
		"Sources and Targets": {
			func(b *bench) node {
				return b.Sub(b.Edges().Sources(b.input(cells, w)), b.Edges().Targets(b.input(cells, w)))
			},
			func(in []table) table {
				return tabulate(edges, w, func(edge, j int) float64 { return in[0][e.source[edge]][j] - in[1][e.target[edge]][j] })
			},
		},
		"Edges.Softmax": {
			func(b *bench) node { return b.EdgesAndLoops().Softmax(b.input(len(looped.source), w)) },
			func(in []table) table { return looped.softmax(in[0]) },
		},
		"SumPairs": {
			func(b *bench) node { return b.SumPairs(b.input(cells, w), b.input(cells, w)) },
			func(in []table) table {
				return e.fold(w, plus, func(edge, j int) float64 { return max(0, in[0][e.target[edge]][j]+ofSource(in[1], edge, j)) })
			},
		},
		"Attend, 1 head":  attend(1),
		"Attend, 3 heads": attend(3),
		"Attend, 9 heads": attend(9),
	}
}

func TestGraphOpsAgreeWithTheirTwinsAndSlopes(t *testing.T) {
	for _, test := range []struct {
		size, width int
		terms       string
	}{
		{4, 1, ""}, {6, 10, ""}, {4, 8, "latin"}, {4, 3, "diagonal"}, {4, 16, "diagonal cage=6:r1c2r2c2r2c3"},
	} {
		g := graphOf(t, test.size, test.terms)
		for name, c := range graphCases(g, test.width) {
			t.Run(fmt.Sprint(name, test), func(t *testing.T) { c.check(t, g) })
		}
	}
}

func TestStripsCoverThePeersOfEveryShapeOfBox(t *testing.T) {
	for _, box := range [][2]int{{2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 4}, {2, 7}, {5, 5}} {
		g := graphOf(t, box[0]*box[1], fmt.Sprintf("boxes=%dx%d", box[0], box[1]))
		cases := graphCases(g, 8)
		for _, name := range []string{"SumPeers", "Propagate"} {
			b := newBench(t, g, 1)
			y := cases[name].build(b)
			b.compile()()
			checkClose(t, tableOf(y), cases[name].twin([]table{tableOf(b.inputs[0])}))
		}
	}
}

func TestTiesForTheMaximumShareItsGradient(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	x := b.input(81, 8)
	clear(values.Floats(x.Value()))
	grad := b.differentiate(b.Sum(b.MaxPeers(x)))[0]
	b.compile()()
	checkClose(t, tableOf(grad), tabulate(81, 8, func(_, _ int) float64 { return 1 }))
}

// This is the layer that the manual builds from the ops of Edges.
func TestAttendEqualsItsParts(t *testing.T) {
	const heads, width = 2, 3
	b := newBench(t, graphOf(t, 4, "diagonal"), 1)
	z, source, target := b.input(32, heads*width), b.input(1, heads, width), b.input(1, heads, width)
	e := b.EdgesAndLoops()
	score := func(vectors node) node { return b.SumHeads(b.MulGain(z, b.Reshape(vectors, heads*width)), heads) }
	shares := e.Softmax(b.LeakyReLU(b.Add(e.Sources(score(source)), e.Targets(score(target))), 0.2))
	parts, fused := e.Sum(b.Mul(e.Sources(z), b.RepeatHeads(shares, width))), b.Attend(z, source, target)
	b.compile()()
	checkClose(t, tableOf(fused), tableOf(parts))
}
