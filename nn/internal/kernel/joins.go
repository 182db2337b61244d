package kernel

// Joins lists, for each node, the rows of a table that it is joined to: those of
// node i are Rows[Starts[i]:Starts[i+1]]. The starts are trusted to rise, and the
// rows to lie within the table: checking them on every call would cost as much as the work.
type Joins struct{ Starts, Rows []int32 }

// Len is the number of nodes.
func (joins Joins) Len() int { return max(len(joins.Starts)-1, 0) }

// Of returns the rows of one node.
func (joins Joins) Of(node int) []int32 { return joins.Rows[joins.Starts[node]:joins.Starts[node+1]] }

// Slice returns the joins of the nodes from start up to end.
func (joins Joins) Slice(start, end int) Joins { return Joins{joins.Starts[start : end+1], joins.Rows} }

func (joins Joins) isWhole() bool {
	return joins.Len() == 0 || joins.Starts[0] >= 0 && int(joins.Starts[joins.Len()]) <= len(joins.Rows)
}

// fourRows returns the first four of some rows of a table.
func fourRows(table Matrix, rows []int32) (a, b, c, d []float32) {
	row := func(i int) []float32 { return table.Data[int(rows[i])*table.Cols:] }
	return row(0), row(1), row(2), row(3)
}

// addToJoined adds scale times x to some rows of a table, four a pass while it can.
func addToJoined(table Matrix, rows []int32, x []float32, scale float32) {
	for ; len(rows) >= 4; rows = rows[4:] {
		a, b, c, d := fourRows(table, rows)
		a, b, c, d = a[:len(x)], b[:len(x)], c[:len(x)], d[:len(x)]
		for j, value := range x {
			value *= scale
			a[j] += value
			b[j] += value
			c[j] += value
			d[j] += value
		}
	}
	for _, row := range rows {
		addScaledPlain(table.Row(int(row)), x, scale)
	}
}

func poolPlain(joins Joins, sums, x Matrix, weight []float32) {
	for i := range joins.Len() {
		addToJoined(sums, joins.Of(i), x.Row(i), weight[i])
	}
}

func poolBackPlain(joins Joins, dx Matrix, dWeight []float32, dSums, x Matrix, weight []float32) {
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addScaledPlain(dx.Row(i), dSums.Row(int(row)), weight[i])
			dWeight[i] += inner(dSums.Row(int(row)), x.Row(i))
		}
	}
}
