package ops

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/values"
)

type node = *gorgonia.Node

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func plainLinear(x, w, bias table) table {
	return tabulate(len(x), len(w), func(i, j int) float64 {
		return bias[0][j] + total(len(w[j]), func(k int) float64 { return x[i][k] * w[j][k] })
	})
}

func plainSoftmax(x table) table {
	return x.each(func(i, j int) float64 {
		return 1 / total(len(x[i]), func(k int) float64 { return math.Exp(x[i][k] - x[i][j]) })
	})
}

func plainNorm(x table, centred bool) table {
	return x.each(func(i, j int) float64 {
		n, mean := len(x[i]), 0.0
		if centred {
			mean = total(n, func(k int) float64 { return x[i][k] }) / float64(n)
		}
		return (x[i][j] - mean) / math.Sqrt(total(n, func(k int) float64 { return (x[i][k] - mean) * (x[i][k] - mean) })/float64(n)+1e-5)
	})
}

func (b *bench) gates(gates, in, width int) Gates {
	return Gates{b.input(gates*width, in), b.input(gates*width, width), b.input(gates * width), b.input(gates * width)}
}

// denseCases are the ops that take each row by itself.
func denseCases(rows, w int) map[string]twinCase {
	unary := func(op func(*bench, node) node, f func(float64) float64) twinCase {
		return twinCase{
			func(b *bench) node { return op(b, b.input(rows, w)) },
			func(in []table) table { return in[0].each(func(i, j int) float64 { return f(in[0][i][j]) }) },
		}
	}
	binary := func(op func(*bench, node, node) node, f func(x, y float64) float64) twinCase {
		return twinCase{
			func(b *bench) node { return op(b, b.input(rows, w), b.input(rows, w)) },
			func(in []table) table {
				return in[0].each(func(i, j int) float64 { return f(in[0][i][j], in[1][i][j]) })
			},
		}
	}
	glu := func(a Activation, f func(float64) float64) twinCase {
		return twinCase{
			func(b *bench) node { return b.GLU(b.input(rows, 2*w), a) },
			func(in []table) table {
				return tabulate(rows, w, func(i, j int) float64 { return f(in[0][i][j]) * in[0][i][w+j] })
			},
		}
	}
	return map[string]twinCase{
		"ReGLU":     glu(ReLU, func(x float64) float64 { return max(x, 0) }),
		"GLU":       glu(Sigmoid, sigmoid),
		"GTU":       glu(Tanh, math.Tanh),
		"ReLU":      unary((*bench).ReLU, func(x float64) float64 { return max(x, 0) }),
		"LeakyReLU": unary(func(b *bench, x node) node { return b.LeakyReLU(x, 0.1) }, func(x float64) float64 { return max(x, x/10) }),
		"Sigmoid":   unary((*bench).Sigmoid, sigmoid),
		"Tanh":      unary((*bench).Tanh, math.Tanh),
		"Scale":     unary(func(b *bench, x node) node { return b.Scale(x, -3) }, func(x float64) float64 { return -3 * x }),
		"Shift":     unary(func(b *bench, x node) node { return b.Shift(x, 2) }, func(x float64) float64 { return x + 2 }),
		"Add one":   unary(func(b *bench, x node) node { return b.Add(x) }, func(x float64) float64 { return x }),
		"Zeros":     unary(func(b *bench, x node) node { return b.Sub(b.Zeros(x, w), x) }, func(x float64) float64 { return -x }),
		"Add":       binary(func(b *bench, x, y node) node { return b.Add(x, y, x) }, func(x, y float64) float64 { return 2*x + y }),
		"Sub":       binary((*bench).Sub, func(x, y float64) float64 { return x - y }),
		"Mul":       binary((*bench).Mul, func(x, y float64) float64 { return x * y }),
		"Linear": {
			func(b *bench) node { return b.Linear(b.input(rows, w), b.input(7, w), b.input(7)) },
			func(in []table) table { return plainLinear(in[0], in[1], in[2]) },
		},
		"Linear without a bias": {
			func(b *bench) node { return b.Linear(b.input(rows, 3), b.input(w, 3), nil) },
			func(in []table) table { return plainLinear(in[0], in[1], table{make([]float64, w)}) },
		},
		"LinearReLU with a further term": {
			func(b *bench) node {
				return b.LinearReLU(b.input(rows, 3), b.input(w, 3), b.input(w), Term{b.input(rows, 4), b.input(w, 4)})
			},
			func(in []table) table {
				first, second := plainLinear(in[0], in[1], in[2]), plainLinear(in[3], in[4], table{make([]float64, w)})
				return first.each(func(i, j int) float64 { return max(first[i][j]+second[i][j], 0) })
			},
		},
		"Concat and Columns": {
			func(b *bench) node {
				return b.Columns(b.Concat(b.input(rows, 2), b.input(rows, w), b.input(rows, 3)), 1, w+4)
			},
			func(in []table) table {
				return tabulate(rows, w+3, func(i, j int) float64 { return slices.Concat(in[0][i], in[1][i], in[2][i])[j+1] })
			},
		},
		"Reshape": {
			func(b *bench) node { return b.Reshape(b.input(rows, w), 1, w, rows) },
			func(in []table) table {
				return tabulate(w, rows, func(i, j int) float64 { return in[0][(i*rows+j)/w][(i*rows+j)%w] })
			},
		},
		"SumHeads": {
			func(b *bench) node { return b.SumHeads(b.input(rows, 3*w), 3) },
			func(in []table) table {
				return tabulate(rows, 3, func(i, j int) float64 { return total(w, func(k int) float64 { return in[0][i][j*w+k] }) })
			},
		},
		"RepeatHeads": {
			func(b *bench) node { return b.RepeatHeads(b.input(rows, 2), w) },
			func(in []table) table { return tabulate(rows, 2*w, func(i, j int) float64 { return in[0][i][j/w] }) },
		},
		"Softmax": {
			func(b *bench) node { return b.Softmax(b.input(rows, w)) },
			func(in []table) table { return plainSoftmax(in[0]) },
		},
		"Sum": {
			func(b *bench) node { return b.Sum(b.input(2, w)) },
			func(in []table) table {
				return table{{total(w, func(k int) float64 { return in[0][0][k] + in[0][1][k] })}}
			},
		},
		"RMSNorm": {
			func(b *bench) node { return b.RMSNorm(b.input(rows, w), nil) },
			func(in []table) table { return plainNorm(in[0], false) },
		},
		"LayerNorm": {
			func(b *bench) node { return b.LayerNorm(b.input(rows, w), b.input(w), b.input(w)) },
			func(in []table) table {
				y := plainNorm(in[0], true)
				return y.each(func(i, j int) float64 { return y[i][j]*in[1][0][j] + in[2][0][j] })
			},
		},
		"GRUCell": {
			func(b *bench) node { return b.GRUCell(b.input(rows, 3), b.input(rows, w), b.gates(3, 3, w)) },
			func(in []table) table {
				x, h := plainLinear(in[0], in[2], in[4]), plainLinear(in[1], in[3], in[5])
				return in[1].each(func(i, j int) float64 {
					r, z := sigmoid(x[i][j]+h[i][j]), sigmoid(x[i][w+j]+h[i][w+j])
					return (1-z)*math.Tanh(x[i][2*w+j]+r*h[i][2*w+j]) + z*in[1][i][j]
				})
			},
		},
		"LSTMCell": {
			func(b *bench) node {
				return b.Concat(b.LSTMCell(b.input(rows, 3), b.input(rows, w), b.input(rows, w), b.gates(4, 3, w)))
			},
			func(in []table) table {
				x, h := plainLinear(in[0], in[3], in[5]), plainLinear(in[1], in[4], in[6])
				return tabulate(rows, 2*w, func(i, j int) float64 {
					gate := func(k int) float64 { return x[i][k*w+j%w] + h[i][k*w+j%w] }
					c := sigmoid(gate(1))*in[2][i][j%w] + sigmoid(gate(0))*math.Tanh(gate(2))
					return []float64{sigmoid(gate(3)) * math.Tanh(c), c}[j/w]
				})
			},
		},
	}
}

func TestDenseOpsAgreeWithTheirTwinsAndSlopes(t *testing.T) {
	for _, d := range []dims{{1, 1}, {3, 5}, {blockRows + 5, 16}} {
		for name, c := range denseCases(d.rows, d.cols) {
			t.Run(fmt.Sprint(name, d), func(t *testing.T) { c.check(t, graph.Classic()) })
		}
	}
}

func TestCrossEntropy(t *testing.T) {
	targets := []float32{0, 0.5, 0, 0, 0, 0, 0.1, 0, 0.3}
	twinCase{
		func(b *bench) node { return b.CrossEntropy(b.input(3, 3), b.named("targets", targets, 3, 3)) },
		func(in []table) table {
			p := plainSoftmax(in[0])
			return table{{total(9, func(k int) float64 { return -float64(targets[k]) * math.Log(p[k/3][k%3]) })}}
		},
	}.check(t, graph.Classic())
}

func TestLargeNumbersStayFinite(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	x := b.named("x", []float32{1e4, -1e4, 0}, 1, 3)
	got := b.Concat(b.Softmax(x), b.Sigmoid(x), b.Tanh(x), b.Reshape(b.CrossEntropy(x, b.named("targets", []float32{0, 1, 0}, 1, 3)), 1, 1))
	b.compile()()
	checkClose(t, tableOf(got), table{{1, 0, 0, 1, 0, 0.5, 1, -1, 0, 2e4}})
}

func TestALogitMayBeMaskedOut(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	loss := b.CrossEntropy(b.named("x", []float32{1, float32(math.Inf(-1)), 1}, 1, 3), b.named("targets", []float32{1, 0, 0}, 1, 3))
	b.compile()()
	checkClose(t, tableOf(loss), table{{math.Ln2}})
}

func TestDetachStopsTheGradient(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	x := b.input(2, 3)
	grad := b.differentiate(b.Sum(b.Mul(x, b.Detach(x))))[0]
	b.compile()()
	checkClose(t, tableOf(grad), tableOf(x))
}

func TestDropout(t *testing.T) {
	b := newBench(t, graph.Classic(), 1)
	x := b.input(100, 40)
	if b.Dropout(x, 0.25) != x {
		t.Error("dropout is active without a training seed")
	}
	seed := []float32{5, 9}
	b.named(TrainingSeed, seed, 2)
	first, second := b.Dropout(x, 0.25), b.Dropout(x, 0.25)
	b.checkGradients(b.project(b.Add(first, second))) // this needs the same mask in every run
	kept := slices.Clone(values.Floats(first.Value()))
	dropped := 0
	for i, value := range values.Floats(x.Value()) {
		if kept[i] == 0 {
			dropped++
		} else if math.Abs(float64(kept[i]*0.75/value-1)) > 1e-6 {
			t.Fatalf("%v became %v", value, kept[i])
		}
	}
	if dropped < 900 || dropped > 1100 {
		t.Errorf("dropped %d of 4000, want about 1000", dropped)
	}
	if slices.Equal(kept, values.Floats(second.Value())) {
		t.Error("two dropouts have one mask")
	}
	for i := range seed {
		seed[i]++
		b.compile()()
		if slices.Equal(kept, values.Floats(first.Value())) {
			t.Errorf("part %d of the seed does not change the mask", i)
		}
		seed[i]--
	}
}
