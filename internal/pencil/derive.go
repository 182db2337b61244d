package pencil

// Longer sums rarely narrow anything, and cost time at every guess.
const (
	longestCage = 8 // of mutual peers
	longestSum  = 6 // of any other cells
)

// equation says that the digits of plus, less those of minus, make total.
type equation struct {
	plus, minus set
	total       int
}

// deriveFromUnits adds what players call innies and outies. A unit has a known
// sum. With its cages taken away, so have the few cells that are left.
func (r *rules) deriveFromUnits() {
	for _, unit := range r.areas[:r.units] {
		r.deriveFrom(unit, 1)
	}
	r.addDerived(0)
}

// deriveFromAreas does the same for runs of rows or of columns, and for two boxes or regions that a cage joins.
func (r *rules) deriveFromAreas() {
	known := len(r.derived)
	for _, lines := range [][]set{r.areas[:r.size], r.areas[r.size : 2*r.size]} {
		for first, area := range lines {
			for last := first + 1; last < r.size; last++ {
				area = area.or(lines[last])
				r.deriveFrom(area, last-first+1)
			}
		}
	}
	if r.graph.RegionOf(0) >= 0 {
		r.deriveFromPairs(r.areas[2*r.size : 3*r.size])
	}
	r.addDerived(known)
	r.widened = true
}

func (r *rules) deriveFromPairs(boxes []set) {
	for i, box := range boxes {
		var reached set
		for _, cage := range r.areas[r.units:] {
			if cage.meets(box) {
				reached = reached.or(cage)
			}
		}
		for _, other := range boxes[:i] {
			if other.meets(reached) {
				r.deriveFrom(box.or(other), 2)
			}
		}
	}
}

// deriveFrom notes three equations for an area of so many units. Of a cage that
// crosses its edge, they count the cells inside, those outside, and the fewer.
func (r *rules) deriveFrom(area set, units int) {
	innies := equation{plus: area, total: units * r.size * (r.size + 1) / 2}
	outies, fewest := innies, innies
	for cage := r.units; cage < len(r.areas); cage++ {
		cells := r.areas[cage]
		if !cells.meets(area) {
			continue
		}
		outside, sum := cells.without(area), r.list[cage].total
		outies.subtract(cells, outside, sum)
		if outside.isEmpty() {
			innies.subtract(cells, outside, sum)
		}
		if 2*outside.count() < len(r.list[cage].cells) {
			fewest.subtract(cells, outside, sum)
		}
	}
	r.note(innies)
	r.note(outies)
	r.note(fewest)
}

func (e *equation) subtract(cage, outside set, sum int) {
	e.plus, e.minus, e.total = e.plus.without(cage), e.minus.or(outside), e.total-sum
}

// note keeps an equation if it is short and new.
func (r *rules) note(e equation) {
	if e.plus.isEmpty() {
		e = equation{plus: e.minus, total: -e.total}
	}
	count := e.plus.count() + e.minus.count()
	if count == 0 {
		r.absurd = r.absurd || e.total != 0
		return
	}
	if count > longestSum && (count > min(longestCage, r.size-1) || !r.isCage(e)) {
		return
	}
	for i := range r.derived {
		if old := &r.derived[i]; old.plus == e.plus && old.minus == e.minus && old.total == e.total {
			return
		}
	}
	r.derived = append(r.derived, e)
}

// firstRun returns mutual peers among cells, starting with the first.
func (r *rules) firstRun(cells set) (run set) {
	for !cells.isEmpty() {
		cell := cells.first()
		run, cells = run.or(setOf[cell]), cells.and(r.peers[cell])
	}
	return run
}

// isCage reports whether an equation only adds cells that are all peers.
func (r *rules) isCage(e equation) bool { return e.minus.isEmpty() && r.firstRun(e.plus) == e.plus }

// addDerived makes rules of the equations that follow the known ones, as far as there is room.
func (r *rules) addDerived(known int) {
	// The sums of mutual peers are the cheaper and the stronger, so they go first.
	for _, cages := range []bool{true, false} {
		for _, e := range r.derived[known:] {
			if len(r.list) < capacity && r.isCage(e) == cages {
				r.add(r.ruleOf(e))
			}
		}
	}
}

func (r *rules) ruleOf(e equation) rule {
	start, made := len(r.listed), rule{total: e.total + e.minus.count()*(r.size+1)}
	for _, left := range []set{e.plus, e.minus} {
		for !left.isEmpty() {
			made.starts |= 1 << (len(r.listed) - start)
			run := r.firstRun(left)
			for left = left.without(run); !run.isEmpty(); run = run.without(setOf[run.first()]) {
				r.listed = append(r.listed, run.first())
			}
		}
	}
	made.cells, made.added = r.listed[start:], e.plus.count()
	made.starts &^= 1
	return made
}
