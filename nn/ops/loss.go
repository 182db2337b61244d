package ops

import (
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

// CrossEntropy is the scalar -Σ targets * logsoftmax(logits), with the softmax
// taken along each row. A target is usually one-hot, times its row's weight in
// the loss. Rows whose targets are all zero cost nothing. No gradient passes to
// the targets.
func (b *Builder) CrossEntropy(logits, targets *gorgonia.Node) *gorgonia.Node {
	c := b.begin("CrossEntropy", logits, targets)
	d := c.matrix("the logits", logits)
	c.shaped("the targets", targets, d.shape()...)
	var counted []int // the rows that have a target
	powers := kernel.NewMatrix(d.rows, d.cols)
	scales := make([]float32, d.rows) // turn powers into probabilities times the row's weight
	return c.apply(Func{
		Forward: func(out []float32, in [][]float32) {
			counted = counted[:0]
			var loss float64
			for row := range d.rows {
				target := d.view(in[1]).Row(row)
				if !slices.ContainsFunc(target, func(t float32) bool { return t != 0 }) {
					continue
				}
				shifted := powers.Row(len(counted))
				subtractMax(shifted, d.view(in[0]).Row(row))
				for class, t := range target {
					if t != 0 {
						loss -= float64(t * shifted[class])
					}
				}
				counted = append(counted, row)
			}
			kernel.Exp(powers.Slice(0, len(counted)).Data)
			for i := range counted {
				scales[i] = sum(powers.Row(i))
			}
			logs := b.scratch(0, len(counted), 1).Data
			copy(logs, scales)
			kernel.Log(logs)
			for i, row := range counted {
				weight := sum(d.view(in[1]).Row(row))
				loss += float64(weight * logs[i])
				scales[i] = weight / scales[i]
			}
			out[0] = float32(loss)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, in [][]float32) {
			clearAll(dIn)
			if dIn[0] == nil {
				return
			}
			for i, row := range counted {
				dLogits, target := d.view(dIn[0]).Row(row), d.view(in[1]).Row(row)
				for class, power := range powers.Row(i) {
					dLogits[class] = dOut[0] * (float32(scales[i]*power) - target[class])
				}
			}
		},
	})
}

// subtractMax sets dst to x less its greatest number.
func subtractMax(dst, x []float32) {
	top := slices.Max(x)
	for i, value := range x {
		dst[i] = value - top
	}
}

// Sum is the scalar sum of all the numbers of x.
func (b *Builder) Sum(x *gorgonia.Node) *gorgonia.Node {
	return b.begin("Sum", x).apply(Func{
		Forward: func(out []float32, in [][]float32) {
			var total float64
			for _, value := range in[0] {
				total += float64(value)
			}
			out[0] = float32(total)
		},
		Backward: func(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
			for i := range dIn[0] {
				dIn[0][i] = dOut[0]
			}
		},
	})
}
