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

func poolPlain(joins Joins, sums, x Matrix, weight []float32) {
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addScaledPlain(sums.Row(int(row)), x.Row(i), weight[i])
		}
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
