package kernel

import "unsafe"

// Joins lists, for each node, the distinct rows of a table that it is joined to:
// those of node i are Rows[Starts[i]:Starts[i+1]], and there is at least one.
// The rows are trusted to lie within the table: checking them on every call
// would cost as much as the work.
type Joins struct{ Starts, Rows []int32 }

// Len is the number of nodes.
func (j Joins) Len() int { return max(len(j.Starts)-1, 0) }

// Of returns the rows of one node.
func (j Joins) Of(node int) []int32 { return j.Rows[j.Starts[node]:j.Starts[node+1]] }

// Slice returns the joins of the nodes from start up to end.
func (j Joins) Slice(start, end int) Joins { return Joins{j.Starts[start : end+1], j.Rows} }

// fours returns the joins as Units if every node has four.
func (j Joins) fours() []Units {
	for i := range j.Len() {
		if j.Starts[i+1]-j.Starts[i] != 4 {
			return nil
		}
	}
	if j.Len() == 0 {
		return nil
	}
	return unsafe.Slice((*Units)(j.Of(0)), j.Len())
}

// Pool adds weight[i] times row i of x to each of that node's rows of sums.
func (j Joins) Pool(sums, x Matrix, weight []float32) {
	if units := j.fours(); units != nil {
		Pool(sums, x, weight, units)
		return
	}
	for i := range j.Len() {
		for _, row := range j.Of(i) {
			AddScaled(sums.Row(int(row)), x.Row(i), weight[i])
		}
	}
}

// PoolBack adds to the gradients dx and dWeight, from the gradient of Pool's sums.
func (j Joins) PoolBack(dx Matrix, dWeight []float32, dSums, x Matrix, weight []float32) {
	if units := j.fours(); units != nil {
		PoolBack(dx, dWeight, dSums, x, weight, units)
		return
	}
	for i := range j.Len() {
		for _, row := range j.Of(i) {
			AddScaled(dx.Row(i), dSums.Row(int(row)), weight[i])
			dWeight[i] += inner(dSums.Row(int(row)), x.Row(i))
		}
	}
}

// Spread sets row i of dst to the sum of that node's rows of messages, plus row
// i of inputs times weights. A node has two inputs.
func (j Joins) Spread(dst, messages, inputs, weights Matrix) {
	if units := j.fours(); units != nil {
		Spread(dst, messages, inputs, weights, units)
		return
	}
	Mul(dst, inputs, weights)
	for i := range j.Len() {
		for _, row := range j.Of(i) {
			AddScaled(dst.Row(i), messages.Row(int(row)), 1)
		}
	}
}

// SpreadBack adds to the gradient of the messages, from the gradient of Spread's result.
func (j Joins) SpreadBack(dMessages, dDst Matrix) {
	if units := j.fours(); units != nil {
		SpreadBack(dMessages, dDst, units)
		return
	}
	for i := range j.Len() {
		for _, row := range j.Of(i) {
			AddScaled(dMessages.Row(int(row)), dDst.Row(i), 1)
		}
	}
}
