package graph

import (
	"errors"
	"fmt"
	"slices"
)

// rule is a kind of line, dot or sum. Its entry in the table below is all that the
// toolkit knows of it: the terms, the check, the solvers, the generator and the
// pictures take it from there.
type rule struct {
	name, help string
	// value is what stands before the colon, and order says how much the order of the cells means.
	value valueKind
	order cellOrder
	// fewest is the least number of cells. With 0 the rule has none, and holds for the whole board.
	fewest int
	// refuse says why a term cannot be meant.
	refuse func(c *Constraint) error

	// A rule about two cells at a time has pairs and allows, which give its check and its units.
	pairs  func(c *Constraint) [][2]int
	allows func(c *Constraint, a, b int) bool
	// holds is the check of any other. It gets the digits of the cells, with 0 for a blank.
	holds func(c *Constraint, digits []int) bool
	units func(e *encoder, c *Constraint)

	draw func(p *pen, c *Constraint)
	// propose makes up a term for [Board.Plant], which keeps it if it holds.
	propose func(p *planter, c *Constraint)
	// excuse, for a rule of the whole board, is the term that lets two digits off, without its cells.
	excuse func(a, b int) string
}

// rules are in the order of a variant's terms.
var rules = []*rule{{
	name: "antiknight", help: "cells a knight's move apart differ",
	pairs: apart([2]int{1, 2}, [2]int{2, 1}), allows: differ,
}, {
	name: "antiking", help: "cells a king's move apart differ",
	pairs: apart([2]int{0, 1}, [2]int{1, 0}, [2]int{1, 1}), allows: differ,
}, {
	name: "nonconsecutive", help: "side by side, no two cells without a dot differ by 1",
	pairs: sideBySideBut(isDot), allows: func(_ *Constraint, a, b int) bool { return distance(a, b) != 1 },
	excuse: func(_, _ int) string { return "white=" },
}, {
	name: "nonratio", help: "side by side, no cell without a dot is twice the other",
	pairs: sideBySideBut(isDot), allows: func(_ *Constraint, a, b int) bool { return a != 2*b && b != 2*a },
	excuse: func(_, _ int) string { return "black=" },
}, {
	name: "noxv", help: "side by side, no two cells without a V or an X add up to 5 or 10",
	pairs: sideBySideBut(isXV), allows: func(_ *Constraint, a, b int) bool { return a+b != 5 && a+b != 10 },
	excuse: func(a, b int) string { return fmt.Sprintf("sum=%d:", a+b) },
}, eachCell(&rule{
	name: "odd", help: "a grey circle holds an odd digit", propose: oneCell,
	draw: func(p *pen, c *Constraint) { p.each(c, func(at point) { p.disc(at, 0.38, grey, "") }) },
}, func(_ *Constraint, digit int) bool { return digit%2 == 1 }), eachCell(&rule{
	name: "even", help: "a grey square holds an even digit", propose: oneCell,
	draw: func(p *pen, c *Constraint) { p.each(c, func(at point) { p.square(at, 0.36, grey) }) },
}, func(_ *Constraint, digit int) bool { return digit%2 == 0 }), eachCell(&rule{
	name: "only", help: "a cell holds one of the small digits at its foot", value: digitSet,
	draw: func(p *pen, c *Constraint) {
		p.each(c, func(at point) { p.label(at.plus(0, 0.37), min(0.2, 1.6/float64(len(c.digits))), c.valueText()) })
	},
	propose: func(p *planter, c *Constraint) { oneCell(p, c); c.digits = p.someDigits() },
}, func(c *Constraint, digit int) bool { return slices.Contains(c.digits, digit) }), {
	name: "distinct", help: "the digits of a cage without a sum differ", fewest: 1, refuse: moreCellsThanDigits,
	holds: func(_ *Constraint, digits []int) bool { return allDiffer(digits) },
	units: func(e *encoder, c *Constraint) { e.different(c.cells) },
	draw:  func(p *pen, c *Constraint) { p.outline(c.cells, "") }, propose: walk(sides, 4, 8),
}, {
	name: "sum", help: "the cells of a V add up to 5, of an X to 10, and of a marked diagonal or a Σ to its number; digits may repeat",
	value: number, fewest: 1,
	refuse: func(c *Constraint) error { return c.numberWithin(len(c.cells), len(c.cells)*c.size()) },
	holds: func(c *Constraint, digits []int) bool {
		least, most := sumBounds(digits, c.size())
		return least <= c.number && c.number <= most
	},
	units: func(e *encoder, c *Constraint) { e.sum(c.cells, c.number) },
	draw:  drawSum,
	propose: func(p *planter, c *Constraint) {
		p.oneOf(c, walk(sides, 2, 2), walk(kingMoves, 3, 5), wholeDiagonal)
		c.number, _ = sumBounds(p.digitsOf(c), 0)
	},
}, {
	name: "white", help: "cells with a white dot between them differ by 1", order: eitherWay, fewest: 2,
	pairs: neighbours, allows: func(_ *Constraint, a, b int) bool { return distance(a, b) == 1 },
	draw: func(p *pen, c *Constraint) { p.dots(c, white) }, propose: walk(sides, 2, 2),
}, {
	name: "black", help: "of two cells with a black dot between them, one is twice the other", order: eitherWay, fewest: 2,
	pairs: neighbours, allows: func(_ *Constraint, a, b int) bool { return a == 2*b || b == 2*a },
	draw: func(p *pen, c *Constraint) { p.dots(c, black) }, propose: walk(sides, 2, 2),
}, {
	name: "thermo", help: "digits rise from a thermometer's bulb, and toward the open end of a sign", order: oneWay, fewest: 2,
	refuse: moreCellsThanDigits, pairs: neighbours, allows: func(_ *Constraint, a, b int) bool { return a < b },
	holds: func(_ *Constraint, digits []int) bool { return slices.IsSorted(filled(digits)) && allDiffer(digits) },
	draw:  drawThermo, propose: walk(kingMoves, 3, 6),
}, {
	name: "whisper", help: "neighbours on a green line differ by at least 5, or by the number on it", value: number, order: eitherWay, fewest: 2,
	refuse: func(c *Constraint) error { return c.numberWithin(1, c.size()-1) },
	pairs:  neighbours, allows: func(c *Constraint, a, b int) bool { return distance(a, b) >= c.number },
	draw: func(p *pen, c *Constraint) {
		p.path(c.cells, 0.2, green)
		if c.number != 5 {
			p.label(p.between(c.cells[:2]), 0.24, c.valueText())
		}
	},
	propose: func(p *planter, c *Constraint) { walk(kingMoves, 3, 7)(p, c); c.number = (c.size() + 1) / 2 },
}, {
	name: "renban", help: "a purple line holds a run of digits, in any order", order: eitherWay, fewest: 1, refuse: moreCellsThanDigits,
	holds: func(_ *Constraint, digits []int) bool {
		known := filled(digits)
		return len(known) == 0 || allDiffer(known) && slices.Max(known)-slices.Min(known) < len(digits)
	},
	units: func(e *encoder, c *Constraint) {
		var runs []uint32
		for low := range c.size() - len(c.cells) + 1 {
			runs = append(runs, (1<<len(c.cells)-1)<<low)
		}
		e.sets(c.cells, runs)
	},
	draw: func(p *pen, c *Constraint) { p.path(c.cells, 0.26, purple) }, propose: walk(kingMoves, 3, 6),
}, {
	name: "palindrome", help: "a grey line reads the same from both ends", order: eitherWay, fewest: 2,
	pairs: func(c *Constraint) (pairs [][2]int) {
		for i, cell := range c.cells[:len(c.cells)/2] {
			pairs = append(pairs, [2]int{cell, c.cells[len(c.cells)-1-i]})
		}
		return pairs
	},
	allows: func(_ *Constraint, a, b int) bool { return a == b },
	draw:   func(p *pen, c *Constraint) { p.path(c.cells, 0.16, grey) }, propose: walk(kingMoves, 3, 5),
}, {
	name: "between", help: "the digits on a line between two circles lie strictly between theirs", order: eitherWay, fewest: 3,
	holds: func(_ *Constraint, digits []int) bool {
		a, b := digits[0], digits[len(digits)-1]
		return !slices.ContainsFunc(filled(digits[1:len(digits)-1]), func(d int) bool {
			return d == a || d == b || a != 0 && b != 0 && (d < a) == (d < b)
		})
	},
	units: func(e *encoder, c *Constraint) { e.between(c.cells) },
	draw: func(p *pen, c *Constraint) {
		p.ring(c.cells[0])
		p.line(append(p.fromRing(c.cells[:len(c.cells)-1]), p.fromRing(reversed(c.cells))[0]), 0.05, slate)
		p.ring(c.cells[len(c.cells)-1])
	},
	propose: walk(kingMoves, 4, 7),
}, {
	name: "arrow", help: "the digits along an arrow add up to the one in its circle", order: oneWay, fewest: 2,
	refuse: func(c *Constraint) error {
		if len(c.cells)-1 > c.size() {
			return fmt.Errorf("%d digits add up to more than %d", len(c.cells)-1, c.size())
		}
		return nil
	},
	holds: func(c *Constraint, digits []int) bool {
		least, most := sumBounds(digits[1:], c.size())
		return digits[0] == 0 && least <= c.size() || least <= digits[0] && digits[0] <= most
	},
	units: func(e *encoder, c *Constraint) {
		e.chain(c.cells, func(left, i, digit int) (int, bool) {
			if i == 0 {
				return digit, true
			}
			return left - digit, left >= digit
		})
	},
	draw:    func(p *pen, c *Constraint) { p.ring(c.cells[0]); p.arrow(p.fromRing(c.cells)) },
	propose: walk(kingMoves, 3, 4),
}, {
	name: "regionsum", help: "each stretch of a blue line within one box or region has the same sum", order: eitherWay, fewest: 2,
	refuse: func(c *Constraint) error {
		if c.graph.regionOf == nil {
			return errors.New("it needs boxes or regions, so it does not go with latin")
		}
		return nil
	},
	holds: func(c *Constraint, digits []int) bool {
		least, most := 0, len(digits)*c.size()
		for _, stretch := range c.stretches() {
			low, high := sumBounds(digits[:len(stretch)], c.size())
			least, most, digits = max(least, low), min(most, high), digits[len(stretch):]
		}
		return least <= most
	},
	units: func(e *encoder, c *Constraint) { e.equalSums(c.stretches()) },
	draw:  func(p *pen, c *Constraint) { p.path(c.cells, 0.18, blue) },
	propose: func(p *planter, c *Constraint) {
		walk(kingMoves, 4, 8)(p, c)
		if len(c.stretches()) < 2 {
			c.cells = nil
		}
	},
}, {
	name: "quad", help: "the digits in a circle are among the cells around it, as often as they are listed", value: digitList, fewest: 1,
	refuse: func(c *Constraint) error {
		if len(c.digits) > len(c.cells) || len(c.cells) > maxQuadCells {
			return fmt.Errorf("it needs a cell for each of its digits, and may have at most %d cells", maxQuadCells)
		}
		return nil
	},
	holds: func(c *Constraint, digits []int) bool {
		missing := 0
		for _, digit := range slices.Compact(slices.Clone(c.digits)) {
			missing += max(count(c.digits, digit)-count(digits, digit), 0)
		}
		return missing <= count(digits, 0)
	},
	units: func(e *encoder, c *Constraint) {
		for _, digit := range slices.Compact(slices.Clone(c.digits)) {
			e.atLeast(c.cells, digit, count(c.digits, digit))
		}
	},
	draw: drawQuad,
	propose: func(p *planter, c *Constraint) {
		block(p, c)
		p.random.Shuffle(len(c.cells), func(i, j int) { c.cells[i], c.cells[j] = c.cells[j], c.cells[i] })
		c.digits = p.digitsOf(c)[p.random.IntN(3):]
	},
}, {
	name: "sandwich", help: "a number beside a row or column is the sum of the digits between its 1 and its highest digit",
	value: number, order: eitherWay, fewest: 1,
	refuse: func(c *Constraint) error {
		if lines := c.graph.unitCells[:2*c.graph.Cells()]; !hasHouse(slices.Collect(slices.Chunk(lines, c.size())), c.cells) {
			return errors.New("its cells must be a whole row or column, in order")
		}
		return c.numberWithin(0, c.size()*(c.size()-1)/2-1)
	},
	holds: func(c *Constraint, digits []int) bool {
		filling, ok := sandwiched(digits)
		least, most := sumBounds(filling, c.size())
		return !ok || least <= c.number && c.number <= most
	},
	units: func(e *encoder, c *Constraint) { e.sandwich(c.cells, c.number) },
	draw:  func(p *pen, c *Constraint) { p.label(p.before(p.ends(c)[0]), 0.4, c.valueText()) },
	propose: func(p *planter, c *Constraint) {
		c.cells = slices.Clone(c.graph.unit(p.random.IntN(2 * c.size())))
		filling, _ := sandwiched(p.digitsOf(c))
		c.number, _ = sumBounds(filling, 0)
	},
}}
