package kernel

// Sparse says where the entries of a sparse matrix are. Those of row i are
// numbered from Starts[i] up to Starts[i+1], and every row has at least one.
// Their Cols are trusted to be rows of the matrices that they are used on.
type Sparse struct{ Starts, Cols []int32 }

// Rows is the number of rows.
func (s Sparse) Rows() int { return len(s.Starts) - 1 }

// Row returns the columns of a row's entries.
func (s Sparse) Row(i int) []int32 { return s.Cols[s.Starts[i]:s.Starts[i+1]] }

// AddRow appends a row.
func (s *Sparse) AddRow(cols ...int32) {
	require(len(cols) > 0)
	if s.Starts == nil {
		s.Starts = []int32{0}
	}
	s.Cols = append(s.Cols, cols...)
	s.Starts = append(s.Starts, int32(len(s.Cols)))
}

// Mul sets dst = s x, with a value for each entry.
func (s Sparse) Mul(dst, x Matrix, values []float32) {
	s.MulHeads(dst, x, View(values, len(s.Cols), 1), 1)
}

// MulHeads is Mul for columns that fall into heads of equal width. Each head
// has its own column of values.
func (s Sparse) MulHeads(dst, x, values Matrix, heads int) {
	require(dst.is(s.Rows(), x.Cols) && values.is(len(s.Cols), values.Cols) && heads <= values.Cols && x.Cols%heads == 0)
	width := x.Cols / heads
	for head := range heads {
		sparseMulPlain(dst.Data[head*width:], x.Data[head*width:], values.Data[head:], s.Starts, s.Cols, width, x.Cols, values.Cols)
	}
}

func sparseMulPlain(dst, x, values []float32, starts, cols []int32, width, stride, valueStride int) {
	for i := range len(starts) - 1 {
		row := dst[i*stride:][:width]
		clear(row)
		for e := int(starts[i]); e < int(starts[i+1]); e++ {
			value := values[e*valueStride]
			for j, term := range x[int(cols[e])*stride:][:width] {
				row[j] += value * term
			}
		}
	}
}

// Max sets each row of dst to the greatest of its entries' rows of x.
func (s Sparse) Max(dst, x Matrix) {
	require(dst.is(s.Rows(), x.Cols))
	sparseMaxPlain(dst.Data, x.Data, s.Starts, s.Cols, x.Cols)
}

func sparseMaxPlain(dst, x []float32, starts, cols []int32, width int) {
	for i := range len(starts) - 1 {
		row := dst[i*width:][:width]
		copy(row, x[int(cols[starts[i]])*width:])
		for _, col := range cols[starts[i]+1 : starts[i+1]] {
			for j, value := range x[int(col)*width:][:width] {
				row[j] = max(row[j], value)
			}
		}
	}
}

// MaxBack adds to the gradient dx, from the gradient dy of Max's result y. Ties share it equally.
func (s Sparse) MaxBack(dx, dy, y, x Matrix) {
	require(y.is(s.Rows(), x.Cols) && dy.is(y.Rows, y.Cols) && dx.is(x.Rows, x.Cols))
	sparseMaxBackPlain(dx.Data, dy.Data, y.Data, x.Data, s.Starts, s.Cols, x.Cols)
}

func sparseMaxBackPlain(dx, dy, y, x []float32, starts, cols []int32, width int) {
	for at, top := range y {
		row, j := cols[starts[at/width]:starts[at/width+1]], at%width
		var ties float32
		for _, col := range row {
			if x[int(col)*width+j] >= top {
				ties++
			}
		}
		for _, col := range row {
			if x[int(col)*width+j] >= top {
				dx[int(col)*width+j] += dy[at] / ties
			}
		}
	}
}

// Pairs sets row i of dst to the sum of relu(a[i] + b[j]) over that row's columns j.
func (s Sparse) Pairs(dst, a, b Matrix) {
	require(dst.is(s.Rows(), b.Cols) && a.is(dst.Rows, dst.Cols))
	pairsPlain(dst.Data, a.Data, b.Data, s.Starts, s.Cols, b.Cols)
}

func pairsPlain(dst, a, b []float32, starts, cols []int32, width int) {
	for i := range len(starts) - 1 {
		row, own := dst[i*width:][:width], a[i*width:][:width]
		clear(row)
		for _, col := range cols[starts[i]:starts[i+1]] {
			for j, value := range b[int(col)*width:][:width] {
				row[j] += max(own[j]+value, 0)
			}
		}
	}
}

// PairsBack sets the gradient da and adds to db, from the gradient of Pairs' result.
func (s Sparse) PairsBack(da, db, dDst, a, b Matrix) {
	require(a.is(s.Rows(), b.Cols) && da.is(a.Rows, a.Cols) && dDst.is(a.Rows, a.Cols) && db.is(b.Rows, b.Cols))
	pairsBackPlain(da.Data, db.Data, dDst.Data, a.Data, b.Data, s.Starts, s.Cols, b.Cols)
}

func pairsBackPlain(da, db, dDst, a, b []float32, starts, cols []int32, width int) {
	for i := range len(starts) - 1 {
		dOwn, own, d := da[i*width:][:width], a[i*width:][:width], dDst[i*width:][:width]
		clear(dOwn)
		for _, col := range cols[starts[i]:starts[i+1]] {
			dOther := db[int(col)*width:][:width]
			for j, value := range b[int(col)*width:][:width] {
				if own[j]+value > 0 {
					dOwn[j] += d[j]
					dOther[j] += d[j]
				}
			}
		}
	}
}
