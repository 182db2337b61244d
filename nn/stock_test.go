package nn

// These tests write the models again in gorgonia's stock ops, as the reference for the fused ones.

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	G "gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func mul(a, b *G.Node) *G.Node   { return G.Must(G.Mul(a, b)) }
func times(a, b *G.Node) *G.Node { return G.Must(G.HadamardProd(a, b)) }
func over(a, b *G.Node) *G.Node  { return G.Must(G.HadamardDiv(a, b)) }
func sum(terms ...*G.Node) *G.Node {
	return G.Must(G.ReduceAdd(terms))
}

// table adds a matrix input whose entries come from a function.
func table(g *G.ExprGraph, rows, cols int, entry func(i, j int) float32) *G.Node {
	data := make([]float32, rows*cols)
	for i := range data {
		data[i] = entry(i/cols, i%cols)
	}
	return newInput(g, fmt.Sprint("table ", len(g.AllNodes())), data, rows, cols)
}

func filled(g *G.ExprGraph, rows, cols int, value float32) *G.Node {
	return table(g, rows, cols, func(int, int) float32 { return value })
}

func indicator(yes bool) float32 {
	if yes {
		return 1
	}
	return 0
}

type stockGCN struct{ convolutions }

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
	stock, err := NewFeedForward(stockGCN{convolutions{arch: fused.Architecture(), conv: gcnConv{}}}, graph.Classic(), 1)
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

// stockRecurrent is the loss after two rounds, with every sum over units or
// features written as a matrix product.
func stockRecurrent(model *Recurrent, s *State, solution cover.Solution) (loss *G.Node, weights G.Nodes) {
	g, n, hidden, nodes, board := G.NewGraph(), s.Len(), model.arch.Hidden, nodesOf(s), graphOf(s.Puzzle())
	candidates := maps.Collect(s.Candidates())
	for i, m := range model.weights.matrices(slices.Clone(model.weights.Data)) {
		if m.Rows == 1 {
			m.Rows, m.Cols = m.Cols, 1
		}
		weights = append(weights, newInput(g, model.weights.specs[i].Name, m.Data, m.Rows, m.Cols))
	}
	self, cellU, lineU, boxU, update, status, inputs, belief, dead :=
		weights[0], weights[1], weights[2], weights[3], weights[4], weights[5], weights[6], weights[7], weights[8]

	// Two nodes meet in a line, or in another unit, once for each that they share.
	meetings := func(count func(a, b Candidate) int) *G.Node {
		return table(g, n, n, func(i, j int) float32 { return float32(count(nodes[i], nodes[j])) })
	}
	shared := func(keep func(unit string) bool) *G.Node {
		return meetings(func(a, b Candidate) int {
			return len(slices.DeleteFunc(unitsOf(board, a), func(unit string) bool { return !keep(unit) || !slices.Contains(unitsOf(board, b), unit) }))
		})
	}
	isLine := func(unit string) bool { return strings.HasPrefix(unit, "line") }
	lines, others := shared(isLine), shared(func(unit string) bool { return !isLine(unit) })
	sameCell := meetings(func(a, b Candidate) int { return int(indicator(a.Cell == b.Cell && (a.Digit == 0) == (b.Digit == 0))) })
	x := table(g, n, 2, func(i, j int) float32 {
		return indicator((len(maps.Collect(s.Rivals(candidates[i].Variable))) == 1) == (j == 1))
	})
	half := func(offset int) *G.Node {
		return table(g, 2*hidden, hidden, func(i, j int) float32 { return indicator(i == j+offset) })
	}
	believe := func(h *G.Node) *G.Node {
		e := G.Must(G.Exp(mul(h, belief)))
		return over(e, mul(sameCell, e))
	}

	h := table(g, n, hidden, func(i, j int) float32 { return hiddenOf(s).Row(i)[j] })
	for range 2 {
		p := believe(h)
		ph := times(mul(p, filled(g, 1, hidden, 1)), h)
		py := mul(p, table(g, 1, 2, func(_, j int) float32 { return indicator(j == 0) }))
		z := sum(mul(h, self), mul(x, status), mul(py, inputs), mul(mul(sameCell, ph), cellU),
			mul(mul(lines, ph), lineU), mul(mul(others, ph), boxU))
		r := sum(mul(times(G.Must(G.Rectify(mul(z, half(0)))), mul(z, half(hidden))), update), h)
		meanSquare := mul(G.Must(G.Square(r)), filled(g, hidden, hidden, 1/float32(hidden)))
		h = over(r, G.Must(G.Sqrt(sum(meanSquare, filled(g, n, hidden, 1e-5)))))
	}

	truth := table(g, n, 1, func(i, _ int) float32 {
		return -indicator(solution.Holds(candidates[i])) / float32(board.Cells()+board.Cages())
	})
	surprise := G.Must(G.Sum(times(G.Must(G.Log(believe(h))), truth)))
	// The model's dead.bias is 0 in this test, and softplus(logsumexp) is log(1 + Σ exp).
	odds := G.Must(G.Sum(G.Must(G.Exp(mul(h, dead)))))
	return sum(surprise, mul(G.Must(G.Log1p(odds)), G.NewConstant(float32(defaultDeadWeight)))), weights[:9]
}

// unitsOf names the units of a candidate, from the graph alone.
func unitsOf(g *graph.Graph, c Candidate) (units []string) {
	if c.Digit != 0 {
		for unit := range g.AllUnitsOf(int(c.Cell)) {
			units = append(units, fmt.Sprint(map[bool]string{true: "line", false: "house"}[unit < 2*g.Size()], unit, c.Digit))
		}
	}
	cage := g.CageOf(int(c.Cell))
	for digit := 1; cage >= 0 && digit <= g.Size(); digit++ {
		has := func(set uint32) bool { return set>>(digit-1)&1 == 1 }
		if slices.ContainsFunc(slices.Collect(g.CageSets(cage)), has) && (int(c.Digit) == digit || c.Digit == 0 && !has(c.Digits)) {
			units = append(units, fmt.Sprint("cage", cage, digit))
		}
	}
	return units
}

func TestFusedRevision1MatchesStockOps(t *testing.T) {
	checkAgainstStockOps(t, smallLesson(t))
	checkAgainstStockOps(t, killerLesson())
}

func checkAgainstStockOps(t *testing.T, lesson Lesson) {
	model := NewTestRevision(1, 16)
	setDeadBias(model, 0)
	lesson.State, lesson.Rounds = randomState(model, lesson.Puzzle), 2
	loss, weights := stockRecurrent(model, lesson.State, lesson.Solution.Values())
	stock, err := compile(loss, weights...)
	if err != nil {
		t.Fatal(err)
	}
	want := make([]float32, len(model.weights.Data)-1)
	wantLoss, err := stock.run(want)
	if err != nil {
		t.Fatal(err)
	}
	gotLoss, got := Learn(t, model, lesson)
	CheckClose(t, "loss", []float32{float32(gotLoss)}, wantLoss, 1e-5)
	CheckClose(t, "gradient", got[:len(want)], want, 1e-4)
}
