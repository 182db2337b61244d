package kernel

// Sparse is a matrix of few entries. Those of row i are numbered from Starts[i]
// up to Starts[i+1]. Their Cols are trusted to lie within the matrix.
type Sparse struct {
	Starts, Cols []int32
	Values       []float32
}

// Rows is the number of rows.
func (s Sparse) Rows() int { return len(s.Starts) - 1 }

// Mul sets dst = s x.
func (s Sparse) Mul(dst, x Matrix) {
	require(dst.is(s.Rows(), x.Cols) && len(s.Values) == len(s.Cols))
	clear(dst.Data)
	for i := range dst.Rows {
		for e := s.Starts[i]; e < s.Starts[i+1]; e++ {
			AddScaled(dst.Row(i), x.Row(int(s.Cols[e])), s.Values[e])
		}
	}
}
