package ops

import "testing"

func TestFirst(t *testing.T) {
	b := newBench(t, graphOf(t, 2, 2), 1)
	w := b.input(8, 8)
	x := b.ReLU(b.Linear(b.Propagate(b.fixed(32, 5)), b.input(8, 5), b.input(8)))
	x = b.Add(x, x, b.Linear(b.MeanPeers(x), w, nil))
	x = b.Linear(x, w, nil)
	b.checkGradients(b.Add(b.project(x), b.CrossEntropy(x, b.fixed(32, 8))))
}
