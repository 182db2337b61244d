package ops

import (
	"math"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

func product(x, w table) table {
	return tabulate(len(x), len(w[0]), func(i, j int) float64 {
		return total(len(w), func(k int) float64 { return x[i][k] * w[k][j] })
	})
}

func TestMatMulOfTwoTerms(t *testing.T) {
	twinCase{
		func(b *bench) *gorgonia.Node {
			return b.MatMul(b.input(70, 5), b.input(5, 19), Term{b.input(70, 3), b.input(3, 19)})
		},
		func(in []table) table {
			first, second := product(in[0], in[1]), product(in[2], in[3])
			return first.each(func(i, j int) float64 { return first[i][j] + second[i][j] })
		},
	}.check(t, graphOf(t, 4, ""))
}

func TestAttentionKeepsToEachBoardAndHead(t *testing.T) {
	const cells, boards, heads, width = 16, 2, 2, 3
	twinCase{
		func(b *bench) *gorgonia.Node {
			return b.Attention(b.input(boards*cells, heads*width), b.input(boards*cells, heads*width), b.input(boards*cells, heads*width), heads)
		},
		func(in []table) table {
			q, k, v := in[0], in[1], in[2]
			return q.each(func(i, j int) float64 {
				first, head := i/cells*cells, j/width*width
				weight := func(cell int) float64 {
					return math.Exp(total(width, func(c int) float64 { return q[i][head+c] * k[first+cell][head+c] }) / math.Sqrt(width))
				}
				return total(cells, func(cell int) float64 { return weight(cell) * v[first+cell][j] }) / total(cells, weight)
			})
		},
	}.check(t, graphOf(t, 4, ""))
}

func TestSumOthersOfEachKind(t *testing.T) {
	g := graphOf(t, 4, "antiking")
	s, spare := state.New(g.Empty().With(5, 2), 0), 3
	p, nodes := s.Problem(), []cover.Candidate(nil)
	for _, c := range s.Candidates() {
		nodes = append(nodes, c)
	}
	shared := func(kind UnitKind, a, b cover.Candidate) (groups float64) {
		if kind == OwnVariable && a.Variable == b.Variable {
			groups++
		}
		for _, unit := range p.UnitsOf(p.Index(a)) {
			if isExact := int(unit) < p.ExactUnits(); kind != OwnVariable && isExact == (kind == ExactUnits) && slices.Contains(p.UnitsOf(p.Index(b)), unit) {
				groups++
			}
		}
		return groups
	}
	for _, kind := range []UnitKind{OwnVariable, ExactUnits, AtMostOneUnits} {
		twinCase{
			func(b *bench) *gorgonia.Node {
				x := b.input(len(nodes)+spare, 5)
				b.Builder = NewOverCandidates(&Candidates{Rows: len(nodes) + spare, State: s}, b.inputs)
				return b.SumOthers(kind, x)
			},
			func(in []table) table {
				return in[0].each(func(i, j int) float64 {
					return total(len(nodes), func(k int) float64 {
						if i >= len(nodes) || k == i {
							return 0
						}
						return shared(kind, nodes[i], nodes[k]) * in[0][k][j]
					})
				})
			},
		}.check(t, g)
	}
}
