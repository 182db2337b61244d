package kernel

// Matrix is a view of Rows by Cols numbers in row order.
type Matrix struct {
	Data       []float32
	Rows, Cols int
}

// NewMatrix allocates a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{make([]float32, rows*cols), rows, cols}
}

// View shapes the start of data as a matrix.
func View(data []float32, rows, cols int) Matrix {
	return Matrix{data[:rows*cols], rows, cols}
}

// Row returns one row.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Slice returns the rows from start up to end.
func (m Matrix) Slice(start, end int) Matrix {
	return Matrix{m.Data[start*m.Cols : end*m.Cols], end - start, m.Cols}
}

// Resize gives m a new shape, reusing its memory where that is large enough.
// The contents are left undefined.
func (m *Matrix) Resize(rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols)
	}
	*m = View(m.Data, rows, cols)
}

// SetTranspose makes m the transpose of src, resizing it.
func (m *Matrix) SetTranspose(src Matrix) {
	m.Resize(src.Cols, src.Rows)
	i := 0
	// Four rows a pass spare most of the strided stores.
	for ; i+4 <= src.Rows; i += 4 {
		a := src.Row(i)
		b, c, d := src.Row(i + 1)[:len(a)], src.Row(i + 2)[:len(a)], src.Row(i + 3)[:len(a)]
		for j := range a {
			to := (*[4]float32)(m.Data[j*src.Rows+i:])
			to[0], to[1], to[2], to[3] = a[j], b[j], c[j], d[j]
		}
	}
	for ; i < src.Rows; i++ {
		for j, value := range src.Row(i) {
			m.Data[j*src.Rows+i] = value
		}
	}
}

func (m Matrix) is(rows, cols int) bool {
	return m.Rows == rows && m.Cols == cols && len(m.Data) == rows*cols
}

func require(shapesMatch bool) {
	if !shapesMatch {
		panic("kernel: shapes do not match")
	}
}
