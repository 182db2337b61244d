package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Columns reads records of named fields, as tables, JSON and Parquet have them.
type Columns struct {
	names            []string
	roles            []role
	puzzles          []int  // the columns that may hold the puzzle, the surest first
	solution, rating int    // or -1
	spreads          []int  // the columns of one board or two, if each cell has its own
	notes            []bool // see isNote
	hasRules         bool
	err              error // of every row
}

// NewColumns finds out from their names what columns hold.
func NewColumns(names []string) *Columns {
	c := &Columns{names: names, roles: make([]role, len(names)), spreads: findSpreads(names)}
	ranks := make([]int, len(names))
	var columns [len(roleNames)][]int
	for i, name := range names {
		c.roles[i], ranks[i] = roleOf(name)
		c.notes = append(c.notes, isNote(name))
		columns[c.roles[i]] = append(columns[c.roles[i]], i)
		c.hasRules = c.hasRules || c.roles[i] >= variantRole
	}
	for _, columns := range columns {
		slices.SortStableFunc(columns, func(a, b int) int { return ranks[a] - ranks[b] })
	}
	c.puzzles, c.solution, c.rating = columns[puzzleRole], surest(columns[solutionRole]), surest(columns[ratingRole])
	if len(c.puzzles) > 1 && names[c.puzzles[0]] == names[c.puzzles[1]] {
		c.err = fmt.Errorf("two fields are named %q: give each puzzle a record of its own", names[c.puzzles[0]])
	}
	return c
}

func surest(columns []int) int {
	if len(columns) == 0 {
		return -1
	}
	return columns[0]
}

// Entry reads a row, and reports false if no column may hold the puzzle.
func (c *Columns) Entry(row []Value, o Options) (Entry, bool) {
	if entry := (Entry{}); o.Variant == "" && o.Column == "" && entry.readPlainRow(c, row) {
		return entry, true
	}
	d, found := c.read(row)
	return d.entry(o), found
}

func textAt(row []Value, column int) string {
	if column < 0 {
		return ""
	}
	return row[column].Text
}

var (
	errEmptyField = errors.New("the puzzle field is empty")
	// marksGivens matches a list of switches or of cells' numbers.
	marksGivens = regexp.MustCompile(`(?i)^\W*(?:(?:\d\d?\d?|true|false)\b\W*){16,}$`)
)

// read reads a row, and reports false if no column may hold the puzzle.
func (c *Columns) read(row []Value) (d draft, found bool) {
	d = c.namedPuzzle(row)
	if d.puzzle.err == nil && !d.puzzle.hasBlank() && c.spreads == nil {
		d = c.puzzleByContent(row, d)
	}
	if c.solution >= 0 {
		if named := fieldOf(row[c.solution]).puzzle; named.exists() && (named != d.puzzle || !d.solution.exists()) {
			d.solution = named
		}
	}
	d.rating, found = cmp.Or(textAt(row, c.rating), d.rating), d.puzzle.exists()
	d.names, d.fields = c.names, row
	d.refuse(c.err)
	c.addRules(&d, row)
	if !found {
		d.refuse(errors.New("no field holds a puzzle: name that one puzzle"))
	}
	return d, found
}

// namedPuzzle reads the surest column that is named for a puzzle and holds no mere id.
func (c *Columns) namedPuzzle(row []Value) (d draft) {
	if c.spreads != nil && row[c.spreads[0]].isCell() {
		cells := make([]string, len(c.spreads))
		for i, column := range c.spreads {
			cells[i] = row[column].Text
		}
		d = pairUp(boardsOfCells(cells))
		d.named = true
	}
	for i, column := range c.puzzles {
		field := fieldOf(row[column])
		field.named = true
		if !field.puzzle.exists() {
			field.refuse(errEmptyField)
		}
		// The column clues is a count, unless it holds a board.
		isFirst := i == 0 && (field.puzzle.isMeant() || letters(c.names[column]) != "clues")
		if !d.puzzle.isMeant() && (isFirst || field.puzzle.hasBlank()) {
			d = field
		}
	}
	return d
}

// puzzleByContent looks in every column for the puzzle of a row whose named one is missing or full.
func (c *Columns) puzzleByContent(row []Value, named draft) draft {
	var boards []board
	marked := false
	for i, v := range row {
		if c.roles[i] > solutionRole || v.Items == nil && len(v.Text) < graph.MinSize {
			continue
		}
		switch field := fieldOf(v); {
		case c.roles[i] == solutionRole && (!named.puzzle.isFull() || !field.puzzle.hasBlank()): // unless the two are swapped
		case field.puzzle.isMeant() && !isMap(field.puzzle.cells) && (!named.named || field.puzzle.clues() > 0):
			boards = append(boards, field.puzzle)
			named.link = cmp.Or(named.link, field.link)
			named.terms, named.boxes = append(named.terms, field.terms...), cmp.Or(named.boxes, field.boxes)
		case !isMap(field.puzzle.cells):
			marked = marked || marksGivens.MatchString(strings.Join(v.texts(nil), " "))
		}
	}
	if len(boards) > 0 {
		d := pairUp(boards)
		named.puzzle, named.solution = d.puzzle, d.solution
	}
	if marked && named.puzzle.isFull() {
		named.refuse(errMask)
	}
	return named
}

// addRules gives d the rules that the fields of a row hold.
func (c *Columns) addRules(d *draft, row []Value) {
	for i, v := range row {
		switch r := c.roles[i]; {
		case d.puzzle.err != nil || !c.mayHoldRules(i, v):
		case r == other && c.notes[i]:
			d.addField(c.names[i], noteRole, v)
		case r != puzzleRole:
			d.addField(c.names[i], r, v)
		case fieldOf(v).puzzle != d.puzzle:
			d.addField(c.names[i], other, v)
		}
	}
}

// mayHoldRules is a quick test that spares most fields the work of addField.
func (c *Columns) mayHoldRules(column int, v Value) bool {
	switch r := c.roles[column]; {
	case r >= variantRole:
		return true
	case r != other && r != puzzleRole:
		return false
	case v.Items != nil || strings.ContainsAny(v.Text, "=[{("):
		return true
	case c.notes[column]:
		return isMap(v.Text)
	}
	return len(v.Text) >= graph.MinSize*graph.MinSize || strings.ContainsFunc(v.Text, isLetter) && (namesRule(v.Text) || saysClassic(v.Text) || listsCells(v.Text))
}

// fieldOf reads the one record in a field, which may take any form that a file
// may. A field that stands for "no value" has no puzzle, and no fault either.
func fieldOf(v Value) draft {
	var drafts []draft
	if v.Items != nil {
		drafts = new(text).recordsIn(v, true)
	} else if bare := strings.Trim(clean(v.Text), " \t'\"="); isAbsent(strings.TrimSpace(withoutTerms(bare))) {
		return draft{}
	} else if !strings.ContainsAny(bare, tokenEnds) || isScientific(bare) {
		return draft{puzzle: boardOf(bare)}
	} else if boards, rest := cutLargeBoards(bare); len(boards) == 1 && rest == "" {
		return draft{puzzle: boards[0]}
	} else {
		drafts = draftsInText(v.Text)
	}
	if len(drafts) != 1 || drafts[0].problem != nil {
		return fault(fmt.Errorf("the field %.40q does not hold one board: give each puzzle a record of its own", strings.Join(v.texts(nil), ",")))
	}
	return drafts[0]
}

// draftsInText reads text as if it were a file, as far as its second record.
func draftsInText(field string) []draft {
	inner := text{scanner: scanField(field)}
	if err := inner.read(); err != nil {
		return []draft{fault(err)}
	}
	return inner.drafts
}
