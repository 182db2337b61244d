package format

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph"
)

// draft is a record as a form has found it, before it has a graph.
type draft struct {
	puzzle, solution board // the fault of a bad record is the puzzle's
	rating           string
	terms            []string // of the rules that it names
	boxes            string   // the term for the boxes that its bars mark
	named            bool     // a name said which board is the puzzle
	isLayout         bool     // it is a map, whatever its cells spell
	names            []string // of its fields, if it has any
	fields           []Value
	link             *link             // what a link says beside its terms
	problem          *problems.Problem // in place of the boards
	line             int
	text             string
}

func fault(err error) draft { return draft{puzzle: board{err: err}} }

func (d draft) at(line int, text string) draft {
	d.line, d.text = line, text
	return d
}

// refuse makes d a bad record, unless it is one already.
func (d *draft) refuse(err error) { d.puzzle.err = cmp.Or(d.puzzle.err, err) }

// pairUp makes a record of boards that have no names: a puzzle, and perhaps its
// solution, attempts at that, and a map of its regions.
func pairUp(boards []board) (d draft) {
	longest := slices.MaxFunc(boards, func(a, b board) int { return a.count - b.count }).count
	boards = slices.DeleteFunc(boards, func(b board) bool { // that is only an id
		return b.count < longest*3/4 && !isScientific(b.cells) || b.err == nil && b.count < min(longest-2, classicCells)
	})
	if slices.ContainsFunc(boards, func(b board) bool { return !isMap(b.cells) }) {
		boards = slices.DeleteFunc(boards, func(b board) bool { return d.addMap(b.cells) })
	}
	// The puzzle is the board with the fewest givens. If every board that can be
	// read is full, those are solutions of one that cannot.
	rank := func(b board) int {
		if b.err != nil {
			return longest - 1
		}
		return cmp.Or(b.clues(), longest-2)
	}
	slices.SortStableFunc(boards, func(a, b board) int { return rank(a) - rank(b) })
	d.puzzle = boards[0]
	for _, other := range boards[1:] {
		switch {
		case other.isFull() && d.puzzle.isMask():
			d.refuse(errMask)
		case isLayout(other.cells) || isLayout(d.puzzle.cells):
			d.refuse(unapplied(errMap))
		case other.hasBlank() && other.clues() > 0 && !other.keeps(d.puzzle):
			d.refuse(fmt.Errorf("%d boards in one record, and they are not a puzzle and its solution: "+
				"give each puzzle a line, or name the columns in a header", len(boards)))
		default:
			d.solution = other
		}
	}
	return d
}

var errMask = errors.New("the record has a full board and a mask or a list of cells, which may mark its givens or its blanks: write the puzzle, with . for a blank")

// maxExcerpt is the most characters of a bad record that are kept to show.
const maxExcerpt = 1000

// entry finishes a record under the options.
func (d draft) entry(o Options) Entry {
	e := Entry{Line: d.line, Err: d.puzzle.err, Problem: d.problem}
	if at := slices.IndexFunc(d.names, func(name string) bool { return o.Column != "" && strings.EqualFold(name, o.Column) }); at >= 0 {
		e.Column = strings.Clone(strings.Join(d.fields[at].texts(nil), " "))
	} else if o.Column != "" {
		e.Err = cmp.Or(e.Err, fmt.Errorf("the record has no column or key named %q", o.Column))
	}
	if d.problem != nil {
		if e.Err == nil && o.Colours > 0 && d.problem.Colours == 0 {
			e.Err = errors.New("this problem lists its own options, and --colours is only for a DIMACS graph: leave it out")
		}
		if e.Err != nil {
			e.Problem = &problems.Problem{Name: d.problem.Name}
		}
		return e
	}
	if d.link != nil {
		e.Prose, e.Terms = d.link.prose, d.variant(o.Variant)
	}
	if e.Err == nil {
		e.Err = d.place(&e, o)
	}
	if e.Err != nil {
		text := strings.ToValidUTF8(fmt.Sprintf("%.*s", maxExcerpt, cmp.Or(d.text, d.puzzle.cells)), "\uFFFD")
		if strings.Contains(text, "\uFFFD") {
			e.Err = fmt.Errorf("%w; some of its bytes are not UTF-8, so save the file as UTF-8", e.Err)
		}
		return Entry{Line: d.line, Err: e.Err, Text: text, Prose: e.Prose}
	}
	e.Rating, e.Rated = ratingOf(d.rating)
	return e
}

// place puts the boards on the graph of their rules.
func (d draft) place(e *Entry, o Options) (err error) {
	if size := d.puzzle.size(); size > classicSize && size <= graph.MaxSize && d.solution.size() == size && !d.solution.keeps(d.puzzle) {
		// A puzzle may lack the very symbols that tell its alphabet.
		a, _ := alphabetOf(d.solution.cells, size)
		if digits, err := a.digits(d.puzzle.cells, size); err == nil && d.solution.keeps(board{digits: digits}) {
			d.puzzle.digits = digits
		}
	}
	e.Puzzle, err = d.puzzle.on(d.variant(o.Variant))
	switch size := d.solution.size(); {
	case err != nil:
		return err
	case size == 0:
		e.SolutionErr = d.solution.err
	case size != d.puzzle.size():
		e.SolutionErr = fmt.Errorf("it is a %dx%d board, which is not the shape of its puzzle", size, size)
	default:
		e.Solution, e.SolutionErr = e.Puzzle.Graph().Board([]uint8(d.solution.digits))
	}
	if isRounded(d.puzzle.cells) && !e.Solution.Solves(e.Puzzle) {
		return fmt.Errorf("all but the first 15 digits are 0; %w", errSpreadsheet)
	}
	if e.Prose != "" && e.Puzzle.Check() == nil {
		e.ProseUnchecked, err = checkProse(o, e.Puzzle, d.link.solution)
	}
	return err
}

// ratingOf reads a number, with a decimal point or comma. Words are no rating.
func ratingOf(field string) (float64, bool) {
	field = strings.Trim(clean(field), " \t'")
	// 1,234 could be either a thousand and more, or one and a bit.
	if whole, part, found := strings.Cut(field, ","); found && len(part) != 3 {
		field = whole + "." + part
	}
	if field != "" {
		if rating, err := strconv.ParseFloat(field, 64); err == nil && !math.IsNaN(rating) && !math.IsInf(rating, 0) {
			return rating, true
		}
	}
	return 0, false
}
