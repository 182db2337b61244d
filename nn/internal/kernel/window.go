package kernel

// Window is a view of some neighbouring columns of a matrix.
type Window struct {
	Data       []float32
	Rows, Cols int
	stride     int
}

// Window returns the columns from start up to end.
func (m Matrix) Window(start, end int) Window {
	require(m.is(m.Rows, m.Cols) && 0 <= start && start <= end && end <= m.Cols)
	return Window{m.Data[min(start, len(m.Data)):], m.Rows, end - start, m.Cols}
}

// Row returns one row.
func (w Window) Row(i int) []float32 { return w.Data[i*w.stride:][:w.Cols] }

func (w Window) is(rows, cols int) bool { return w.Rows == rows && w.Cols == cols }
