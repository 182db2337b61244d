package recurrent

import "github.com/sudokugnn/sudokugnn/nn/state"

const (
	// plausible is the belief above which a node counts for forced moves.
	plausible = 0.02
	// mostRemoved is where counting stops, and what a contradiction scores.
	mostRemoved = 20
)

// forced measures how much belief a guess removes by forced moves: those of a
// variable or exact unit that has one plausible node left. It gives targets to
// training, and no engine uses it.
type forced struct {
	beliefs []float32
	// joins has both of a layout's tables in one: the at-most-one rows follow the exact rows.
	joins state.Joins
	exact int32
	// The plausible nodes of a row are members[starts[row]:starts[row+1]].
	starts, members []int32
	// left counts the members of each row that are not gone.
	left []int32
	gone []bool

	trail, singles []int32
	removed        float32
}

// reset makes f work on other beliefs.
func (f *forced) reset(l *state.Layout, beliefs []float32) {
	rows := l.KindStart[3] + l.AtMostOneRows
	f.beliefs, f.exact, f.gone = beliefs, int32(l.KindStart[3]), f.gone[:0]
	f.joins = state.Joins{Starts: append(f.joins.Starts[:0], 0), Rows: f.joins.Rows[:0]}
	for node := range beliefs {
		if f.joins.Rows = append(f.joins.Rows, l.Exact.Of(node)...); l.AtMostOneRows > 0 {
			for _, row := range l.AtMostOne.Of(node) {
				f.joins.Rows = append(f.joins.Rows, f.exact+row)
			}
		}
		f.joins.Starts = append(f.joins.Starts, int32(len(f.joins.Rows)))
	}
	f.starts, f.left = append(f.starts[:0], make([]int32, rows+1)...), append(f.left[:0], make([]int32, rows)...)
	f.members = append(f.members[:0], f.joins.Rows...)
	for node, belief := range beliefs {
		if f.gone = append(f.gone, !(belief > plausible)); !f.gone[node] {
			for _, row := range f.joins.Of(node) {
				f.starts[row+1]++
			}
		}
	}
	for row := range rows {
		f.starts[row+1] += f.starts[row]
	}
	for node, gone := range f.gone {
		if !gone {
			for _, row := range f.joins.Of(node) {
				f.members[f.starts[row]+f.left[row]] = int32(node)
				f.left[row]++
			}
		}
	}
}

// ifChosen is the belief that goes if a node is true.
func (f *forced) ifChosen(node int) float32 {
	f.choose(int32(node))
	return f.follow()
}

// ifForbidden is the belief that goes if a node is false, its own included.
func (f *forced) ifForbidden(node int) float32 {
	f.remove(int32(node))
	return f.follow()
}

func (f *forced) membersOf(row int32) []int32 { return f.members[f.starts[row]:f.starts[row+1]] }

func (f *forced) choose(node int32) {
	for _, row := range f.joins.Of(int(node)) {
		for _, rival := range f.membersOf(row) {
			if rival != node {
				f.remove(rival)
			}
		}
	}
}

func (f *forced) remove(node int32) {
	if f.gone[node] {
		return
	}
	f.gone[node], f.trail, f.removed = true, append(f.trail, node), f.removed+f.beliefs[node]
	for _, row := range f.joins.Of(int(node)) {
		switch f.left[row]--; {
		case row >= f.exact: // an at-most-one unit forces nothing
		case f.left[row] == 0:
			f.removed = mostRemoved
		case f.left[row] == 1:
			f.singles = append(f.singles, row)
		}
	}
}

// follow makes the forced moves, returns all that was removed, and puts it back.
func (f *forced) follow() (removed float32) {
	for i := 0; i < len(f.singles) && f.removed < mostRemoved; i++ {
		for _, node := range f.membersOf(f.singles[i]) {
			if !f.gone[node] {
				f.choose(node)
			}
		}
	}
	for _, node := range f.trail {
		f.gone[node] = false
		for _, row := range f.joins.Of(int(node)) {
			f.left[row]++
		}
	}
	removed, f.removed, f.trail, f.singles = min(f.removed, mostRemoved), 0, f.trail[:0], f.singles[:0]
	return removed
}
