package graph

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxConstraints is the most terms for lines, dots and sums that a variant may have.
	MaxConstraints = 2000
	// maxQuadCells is the most cells of one quad= term.
	maxQuadCells = 16
)

// Constraint is one term for a line, dot or sum, or for a rule such as antiknight that
// holds all over the board.
type Constraint struct {
	rule   *rule
	graph  *Graph
	number int
	digits []int // ascending
	cells  []int
	pairs  [][2]int
}

// valueKind is what a term has before the colon.
type valueKind int

const (
	noValue valueKind = iota
	number
	digitSet
	digitList // in which a digit may repeat
)

// cellOrder says which reorderings of a term's cells leave it the same term.
type cellOrder int

const (
	anyOrder cellOrder = iota
	eitherWay
	oneWay
)

// Constraints yields the terms of g that are neither its layout, nor houses, nor cages.
func (g *Graph) Constraints() iter.Seq[*Constraint] { return slices.Values(g.constraints) }

// HasOnlyPairs reports whether each of g's [Graph.Constraints] has [Constraint.Pairs].
func (g *Graph) HasOnlyPairs() bool {
	return !slices.ContainsFunc(g.constraints, func(c *Constraint) bool { return c.rule.units != nil && len(c.cells) != 2 })
}

// Rule is the name of the rule, such as "thermo".
func (c *Constraint) Rule() string { return c.rule.name }

// Help says in a sentence what the rule asks, and how it is drawn.
func (c *Constraint) Help() string { return c.rule.help }

// Pairs returns the pairs of cells that the term is about, and which digits it allows in one.
// Both are nil unless that is all that it says. The pairs must not be written to.
func (c *Constraint) Pairs() (pairs [][2]int, allows func(a, b int) bool) {
	switch {
	case c.rule.units == nil:
		return c.pairs, func(a, b int) bool { return c.rule.allows(c, a, b) }
	case len(c.cells) == 2:
		digits := make([]int, 2)
		return [][2]int{{c.cells[0], c.cells[1]}}, func(a, b int) bool {
			digits[0], digits[1] = a, b
			return c.rule.holds(c, digits)
		}
	}
	return nil, nil
}

// String returns the term in its canonical spelling.
func (c *Constraint) String() string { return string(c.appendTerm(nil, c.size())) }

func (c *Constraint) appendTerm(text []byte, size int) []byte {
	text = append(text, c.rule.name...)
	if c.rule.fewest > 0 {
		text = append(text, '=')
	}
	if c.rule.value != noValue {
		text = append(append(text, c.valueText()...), ':')
	}
	return appendCells(text, size, c.cells...)
}

func (c *Constraint) valueText() (text string) {
	if c.rule.value == number {
		return strconv.Itoa(c.number)
	}
	for _, digit := range c.digits {
		text += symbols[digit : digit+1]
	}
	return text
}

func (c *Constraint) size() int { return c.graph.size }

func ruleNamed(name string) *rule {
	if i := slices.IndexFunc(rules, func(r *rule) bool { return r.name == name }); i >= 0 {
		return rules[i]
	}
	return nil
}

// example shows how the rule's terms are written.
func (r *rule) example() string {
	return r.name + "=" + [...]string{"", "5:", "135:", "124:"}[r.value] + "r1c1r1c2r1c3"
}

// readConstraint reads what follows the name of a rule, in lower case.
func (r *termReader) readConstraint(c *Constraint, value string, hasValue bool) (err error) {
	switch {
	case len(r.constraints) == MaxConstraints:
		return fmt.Errorf("a variant may have at most %d lines, dots and sums", MaxConstraints)
	case c.rule.fewest == 0 && hasValue:
		return fmt.Errorf("%s takes no value", c.rule.name)
	case c.rule.fewest > 0 && !hasValue:
		return errors.New("it names a rule without its layout, which is written as in " + c.rule.example())
	}
	r.constraints = append(r.constraints, c)
	if !hasValue {
		return nil
	}
	if c.rule.value != noValue {
		before, after, ok := strings.Cut(value, ":")
		value = after
		if !ok || !c.readValue(before, r.size) {
			what := "a whole number"
			if c.rule.value != number {
				what = "digits from 1 to " + symbols[r.size:r.size+1]
			}
			return fmt.Errorf("write %s, a colon and the cells, as in %s", what, c.rule.example())
		}
	}
	if c.cells, err = r.readCells(value); err == nil && len(c.cells) < c.rule.fewest {
		return fmt.Errorf("it needs at least %d cells", c.rule.fewest)
	}
	return err
}

func (c *Constraint) readValue(text string, size int) bool {
	if c.rule.value == number {
		c.number, text = cutNumber(text, "")
		return c.number >= 0 && text == ""
	}
	for _, symbol := range []byte(strings.ToUpper(text)) {
		c.digits = append(c.digits, int(digitOf[symbol]))
	}
	return len(c.digits) > 0 && slices.Min(c.digits) >= 1 && slices.Max(c.digits) <= size
}

// normalise leaves one way to write the term.
func (c *Constraint) normalise() {
	slices.Sort(c.digits)
	if c.rule.value == digitSet {
		c.digits = slices.Compact(c.digits)
	}
	if c.rule.order == anyOrder {
		slices.Sort(c.cells)
	} else if c.rule.order == eitherWay && c.cells[0] > c.cells[len(c.cells)-1] {
		slices.Reverse(c.cells)
	}
}

func compareConstraints(a, b *Constraint) int {
	if a.rule != b.rule {
		return slices.Index(rules, a.rule) - slices.Index(rules, b.rule)
	}
	return cmp.Or(slices.Compare(a.cells, b.cells), a.number-b.number, slices.Compare(a.digits, b.digits))
}

// ConstraintError reports digits that break a line, dot or sum.
type ConstraintError struct {
	Board      Board
	Constraint *Constraint
	// Cells are the filled cells that are at fault.
	Cells []int
}

func (e *ConstraintError) Error() string {
	var digits []string
	for _, cell := range e.Cells {
		digits = append(digits, fmt.Sprintf("%c in %s", symbols[e.Board.At(cell)], e.Board.graph.CellName(cell)))
	}
	return fmt.Sprintf("%s is broken by %s: %s", quoted(e.Constraint.String()), strings.Join(digits, ", "), e.Constraint.Help())
}

// faults yields each group of filled cells that breaks the constraint.
func (c *Constraint) faults(b Board) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for i, pair := range c.pairs {
			x, y := int(b.digits[pair[0]]), int(b.digits[pair[1]])
			if x != 0 && y != 0 && !c.rule.allows(c, x, y) && !yield(c.pairs[i][:]) {
				return
			}
		}
		if c.rule.holds != nil && !c.rule.holds(c, b.digitsAt(c.cells)) {
			yield(slices.DeleteFunc(slices.Clone(c.cells), func(cell int) bool { return b.digits[cell] == 0 }))
		}
	}
}

// firstFault returns nil if the digits of b break no constraint.
func (b Board) firstFault() *ConstraintError {
	for _, c := range b.graph.constraints {
		for cells := range c.faults(b) {
			return &ConstraintError{b, c, slices.Clone(cells)}
		}
	}
	return nil
}

func (b Board) digitsAt(cells []int) []int {
	digits := make([]int, len(cells))
	for i, cell := range cells {
		digits[i] = int(b.digits[cell])
	}
	return digits
}

// The rest are the words in which the table of rules is written.

// eachCell completes a rule that limits the digits of each of its cells.
func eachCell(r *rule, allows func(c *Constraint, digit int) bool) *rule {
	r.fewest = 1
	r.holds = func(c *Constraint, digits []int) bool {
		return !slices.ContainsFunc(digits, func(digit int) bool { return digit != 0 && !allows(c, digit) })
	}
	r.units = func(e *encoder, c *Constraint) {
		for _, cell := range c.cells {
			e.only(cell, func(digit int) bool { return allows(c, digit) })
		}
	}
	return r
}

// neighbours pairs each cell of a line with the next.
func neighbours(c *Constraint) (pairs [][2]int) {
	for i, cell := range c.cells[1:] {
		pairs = append(pairs, [2]int{c.cells[i], cell})
	}
	return pairs
}

// apart pairs all cells that are so many rows and columns from each other.
func apart(moves ...[2]int) func(*Constraint) [][2]int {
	return func(c *Constraint) (pairs [][2]int) {
		for cell := range c.graph.Cells() {
			for other := cell + 1; other < min(c.graph.Cells(), cell+3*c.size()); other++ {
				if slices.Contains(moves, [2]int{other/c.size() - cell/c.size(), distance(other%c.size(), cell%c.size())}) {
					pairs = append(pairs, [2]int{cell, other})
				}
			}
		}
		return pairs
	}
}

// sideBySideBut pairs all cells that share a side, but for neighbours in a constraint that excuses them.
func sideBySideBut(excuses func(*Constraint) bool) func(*Constraint) [][2]int {
	return func(c *Constraint) [][2]int {
		excused := map[[2]int]bool{}
		for _, other := range c.graph.constraints {
			if excuses(other) {
				for _, pair := range neighbours(other) {
					excused[[2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}] = true
				}
			}
		}
		return slices.DeleteFunc(apart([2]int{0, 1}, [2]int{1, 0})(c), func(pair [2]int) bool { return excused[pair] })
	}
}

func isDot(c *Constraint) bool { return c.rule.name == "white" || c.rule.name == "black" }

func isXV(c *Constraint) bool {
	return c.rule.name == "sum" && len(c.cells) == 2 && (c.number == 5 || c.number == 10)
}

// stretches cuts a line wherever it enters another box or region.
func (c *Constraint) stretches() (stretches [][]int) {
	start := 0
	for i, cell := range c.cells {
		if i == len(c.cells)-1 || c.graph.RegionOf(c.cells[i+1]) != c.graph.RegionOf(cell) {
			stretches, start = append(stretches, c.cells[start:i+1]), i+1
		}
	}
	return stretches
}

func moreCellsThanDigits(c *Constraint) error {
	if len(c.cells) > c.size() {
		return fmt.Errorf("%d cells cannot hold different digits from 1 to %d", len(c.cells), c.size())
	}
	return nil
}

func (c *Constraint) numberWithin(least, most int) error {
	if c.number < least || c.number > most {
		return fmt.Errorf("the number %d is impossible: here it must be from %d to %d", c.number, least, most)
	}
	return nil
}

func differ(_ *Constraint, a, b int) bool { return a != b }

func distance(a, b int) int { return max(a-b, b-a) }

func filled(digits []int) []int {
	return slices.DeleteFunc(slices.Clone(digits), func(digit int) bool { return digit == 0 })
}

func reversed(cells []int) []int {
	cells = slices.Clone(cells)
	slices.Reverse(cells)
	return cells
}

func count(digits []int, digit int) (n int) {
	for _, other := range digits {
		if other == digit {
			n++
		}
	}
	return n
}

func allDiffer(digits []int) bool {
	return !slices.ContainsFunc(digits, func(digit int) bool { return digit != 0 && count(digits, digit) > 1 })
}

// sumBounds returns the least and the most that digits add up to, when each blank may be up to size.
func sumBounds(digits []int, size int) (least, most int) {
	for _, digit := range digits {
		least, most = least+cmp.Or(digit, 1), most+cmp.Or(digit, size)
	}
	return least, most
}

// sandwiched returns what lies between the 1 and the highest digit of a line, if it has both.
func sandwiched(line []int) (filling []int, ok bool) {
	one, top := slices.Index(line, 1), slices.Index(line, len(line))
	if min(one, top) < 0 {
		return nil, false
	}
	return line[min(one, top)+1 : max(one, top)], true
}
