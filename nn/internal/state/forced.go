package state

const (
	// plausible is the belief above which a node counts for [Forced].
	plausible = 0.02
	// mostRemoved is where [Forced] stops counting, and what a contradiction scores.
	mostRemoved = 20
)

// Forced measures how much belief a guess removes by forced moves: those of a
// variable or unit that has one plausible node left. It gives targets to training,
// and no engine uses it.
type Forced struct {
	layout  *Layout
	beliefs []float32
	// The plausible nodes of a row of the table are members[starts[row]:starts[row+1]].
	starts, members []int32
	// left counts the members of each row that are not gone.
	left []int32
	gone []bool

	trail, singles []int32
	removed        float32
}

// Reset makes f work on other beliefs.
func (f *Forced) Reset(l *Layout, beliefs []float32) {
	rows := l.KindStart[3]
	f.layout, f.beliefs, f.gone = l, beliefs, f.gone[:0]
	f.starts, f.left = append(f.starts[:0], make([]int32, rows+1)...), append(f.left[:0], make([]int32, rows)...)
	f.members = append(f.members[:0], l.Joins.Rows...)
	for node, belief := range beliefs {
		if f.gone = append(f.gone, !(belief > plausible)); !f.gone[node] {
			for _, row := range l.Joins.Of(node) {
				f.starts[row+1]++
			}
		}
	}
	for row := range rows {
		f.starts[row+1] += f.starts[row]
	}
	for node, gone := range f.gone {
		if !gone {
			for _, row := range l.Joins.Of(node) {
				f.members[f.starts[row]+f.left[row]] = int32(node)
				f.left[row]++
			}
		}
	}
}

// IfChosen is the belief that goes if a node is true.
func (f *Forced) IfChosen(node int) float32 {
	f.choose(int32(node))
	return f.follow()
}

// IfForbidden is the belief that goes if a node is false, its own included.
func (f *Forced) IfForbidden(node int) float32 {
	f.remove(int32(node))
	return f.follow()
}

func (f *Forced) membersOf(row int32) []int32 { return f.members[f.starts[row]:f.starts[row+1]] }

func (f *Forced) choose(node int32) {
	for _, row := range f.layout.Joins.Of(int(node)) {
		for _, rival := range f.membersOf(row) {
			if rival != node {
				f.remove(rival)
			}
		}
	}
}

func (f *Forced) remove(node int32) {
	if f.gone[node] {
		return
	}
	f.gone[node], f.trail, f.removed = true, append(f.trail, node), f.removed+f.beliefs[node]
	for _, row := range f.layout.Joins.Of(int(node)) {
		switch f.left[row]--; f.left[row] {
		case 0:
			f.removed = mostRemoved
		case 1:
			f.singles = append(f.singles, row)
		}
	}
}

// follow makes the forced moves, returns all that was removed, and puts it back.
func (f *Forced) follow() (removed float32) {
	for i := 0; i < len(f.singles) && f.removed < mostRemoved; i++ {
		for _, node := range f.membersOf(f.singles[i]) {
			if !f.gone[node] {
				f.choose(node)
			}
		}
	}
	for _, node := range f.trail {
		f.gone[node] = false
		for _, row := range f.layout.Joins.Of(int(node)) {
			f.left[row]++
		}
	}
	removed, f.removed, f.trail, f.singles = min(f.removed, mostRemoved), 0, f.trail[:0], f.singles[:0]
	return removed
}
