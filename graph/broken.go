package graph

// Broken counts what b breaks as an answer to a puzzle of the same graph: each cell that is blank or
// changes a given, each digit that a unit does not hold once, each wrong cage, and each fault of a
// constraint. On a board of units alone, that is what the puzzle's problem counts.
func (b Board) Broken(puzzle Board) (broken int) {
	g := b.graph
	for cell := range len(b.digits) {
		if digit, given := b.digits[cell], puzzle.digits[cell]; digit == 0 || given != 0 && given != digit {
			broken++
		}
	}
	counts := make([]int, g.size+1)
	for unit := range g.Units() {
		clear(counts)
		for _, cell := range g.unit(unit) {
			counts[b.digits[cell]]++
		}
		for _, count := range counts[1:] {
			if count != 1 {
				broken++
			}
		}
	}
	for _, c := range g.cages {
		if b.breaks(c) || b.firstRepeat(c.cells) < len(b.digits) {
			broken++
		}
	}
	for _, c := range g.constraints {
		for range c.faults(b) {
			broken++
		}
	}
	return broken
}
