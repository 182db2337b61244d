package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

// A list or an object is one record, or a table that is kept by columns, or a
// group of further values. All of them are read, at any depth.

const writeObjects = `write an object for each puzzle, with the keys "puzzle" and "solution"`

// mostBoards is how many one record has: a puzzle, and perhaps its solution or two.
const mostBoards = 3

var (
	errNoValue     = errors.New("no puzzle is in these brackets: " + writeObjects)
	errChat        = errors.New("this is a chat, in whose messages a puzzle cannot be told from an example or an answer: " + writeObjects)
	errCellObjects = errors.New("each cell is an object, but this is no whole puzzle of f-puzzles, and a cell may hold more than a given: write the board as a string or a list of digits, and " + writeTerms)
	errRowKeys     = errors.New("each row has a key of its own: write the board as one string, or as a list of rows")
	errUnnamed     = errors.New("some of these boards are named as puzzles, and the others may be a player's attempts: " + writeObjects)
	errUnmatched   = errors.New("these puzzles and full boards cannot be matched one to one: " + writeObjects)
)

// draftsOf returns the records in a value, which may be none. A row may have an id or a remark beside its board.
func (t *text) draftsOf(v Value, isRow bool) []draft {
	one := func(d draft) []draft { return []draft{d.at(v.line, v.Text)} }
	if v.Items == nil {
		if d := fieldOf(v); d.puzzle.isMeant() {
			return one(d)
		}
		return nil
	}
	if isFPuzzle(v) {
		return one(readFPuzzle(v))
	}
	if d, ok := arrayRecord(v); ok {
		return one(d)
	}
	if v.isList() && v.Items[0].member("role").Text != "" && v.Items[0].member("content").Text != "" {
		return one(draft{named: true, puzzle: board{err: errChat}})
	}
	if isSize(len(v.Items)) && len(v.Items) <= graph.MaxSize && !slices.ContainsFunc(v.Items, func(row Value) bool { return !isRowOf(row, len(v.Items)) }) {
		if first := v.Items[0]; v.object && (first.Items == nil || first.Items[0].isCell()) && first.Key != "" && !first.object {
			return one(draft{named: true, puzzle: board{err: errRowKeys}})
		} else if first.isList() && slices.ContainsFunc(first.Items, func(cell Value) bool { return cell.object }) {
			return one(draft{named: true, puzzle: board{err: errCellObjects}})
		}
	}
	if names, rows := v.member("columns"), v.member("data"); names.isList() && rows.isList() { // pandas' orient="split"
		return NewColumns(names.texts(nil)).readRows(rows.Items)
	}
	c := t.columnsOf(v)
	if len(c.puzzles) > 0 && (isBoardValue(v.Items[c.puzzles[0]]) || len(textAt(v.Items, c.solution)) > classicSize) ||
		c.spreads != nil && v.Items[c.spreads[0]].isCell() {
		d, _ := c.read(v.Items)
		return one(d)
	}
	parts, boards, puzzles := make([][]draft, len(v.Items)), 0, 0
	for i, item := range v.Items {
		// A member that is named for a rating or a rule may yet be a group of puzzles.
		if c.roles[i] <= solutionRole || item.Items != nil || isBoardSized(item.Text) {
			parts[i] = t.draftsOf(item, !v.object)
		}
		if c.roles[i] > solutionRole && !slices.ContainsFunc(parts[i], draft.isPuzzle) ||
			v.object && len(parts[i]) == 1 && parts[i][0].strayLayout() != nil {
			parts[i] = nil
		}
		for _, d := range parts[i] {
			if v.object && errors.Is(d.puzzle.err, errChat) {
				return one(d) // the other members are its answers
			}
			if !d.isBare() || len(parts[i]) > 1 || item.object {
				boards += mostBoards + 1
			} else if !isMap(d.puzzle.cells) && !d.puzzle.isMask() {
				if boards++; !d.puzzle.isFull() && c.roles[i] != solutionRole {
					puzzles++
				}
			}
		}
	}
	if c.areColumns(v, parts) {
		return c.readRows(transpose(v, c.puzzles[0]))
	} else if boards > mostBoards || boards > 1 && puzzles != 1 {
		return c.group(v, parts)
	}
	switch d, found := c.read(v.Items); {
	case !found:
		return nil
	case boards == 1 && !isRow && !v.object && parts[0] != nil && d.terms == nil && d.puzzle.err == nil:
		return c.group(v, parts) // a list of puzzles, of which only the first is good
	default:
		return one(d)
	}
}

// isRowOf reports whether v has size cells, in any form.
func isRowOf(v Value, size int) bool {
	if v.Items == nil {
		return len(v.Text) == size && all(v.Text, isCellMark) && sizeWith(size) < graph.MinSize
	}
	return len(v.Items) == size && !slices.ContainsFunc(v.texts(nil), isBoardSized) &&
		!slices.ContainsFunc(v.Items, func(cell Value) bool { return len(cell.texts(nil)) >= graph.MinSize*graph.MinSize }) &&
		(v.Items[0].object || sizeWith(size) == 0 || v.Items[0].Text == "")
}

func isBoardValue(v Value) bool {
	_, ok := arrayRecord(v)
	return ok || len(v.Text) > classicSize
}

// isBare reports whether d is a board and nothing else, which may yet be another's solution.
func (d draft) isBare() bool { return !d.named && !d.solution.exists() }

func (d draft) isPuzzle() bool {
	return d.puzzle.hasBlank() && !isMap(d.puzzle.cells) && !d.puzzle.isMask()
}

func (t *text) columnsOf(v Value) *Columns {
	if t.columns == nil || !slices.EqualFunc(t.columns.names, v.Items, func(name string, item Value) bool { return name == item.Key }) {
		names := make([]string, len(v.Items))
		for i, item := range v.Items {
			names[i] = strings.Clone(item.Key)
		}
		t.columns = NewColumns(names)
	}
	return t.columns
}

// orFault stands in for the records of an item that should have had one.
func orFault(drafts []draft, item Value) []draft {
	if len(drafts) == 0 {
		return []draft{fault(cmp.Or(fieldOf(Value{Text: item.Text}).puzzle.err, errNoValue)).at(item.line, item.Text)}
	}
	return drafts
}

func (c *Columns) readRows(rows []Value) (drafts []draft) {
	for _, row := range rows {
		d := fault(fmt.Errorf("the row has %s for %d columns: %s", words.Count(len(row.Items), "field"), len(c.names), writeObjects))
		if len(row.Items) == len(c.names) {
			d, _ = c.read(row.Items)
		}
		d.named = true
		drafts = append(drafts, d.at(row.line, ""))
	}
	return drafts
}

func haveSameKeys(a, b Value) bool {
	return slices.EqualFunc(a.Items, b.Items, func(a, b Value) bool { return a.Key == b.Key })
}

// areColumns reports whether the members of v are columns, of which one is named for the puzzles, rather than groups.
func (c *Columns) areColumns(v Value, parts [][]draft) bool {
	if len(c.puzzles) == 0 || len(parts[c.puzzles[0]]) == 0 {
		return false
	}
	for i, part := range parts {
		if len(part) > 0 && (part[0].named || !haveSameKeys(v.Items[i], v.Items[c.puzzles[0]]) ||
			c.roles[i] == other && c.solution < 0 && part[0].puzzle.hasBlank() && parts[c.puzzles[0]][0].puzzle.hasBlank()) {
			return false
		}
	}
	return true
}

// transpose returns a row for each item of one of the columns of v. A value that is no column holds for every row.
func transpose(v Value, column int) (rows []Value) {
	for _, item := range v.Items[column].Items {
		rows = append(rows, Value{Items: slices.Clone(v.Items), line: item.line})
	}
	for i, item := range v.Items {
		if haveSameKeys(item, v.Items[column]) {
			for n := range rows {
				rows[n].Items[i] = item.Items[n]
			}
		}
	}
	return rows
}

// group returns the records of every item. The rules among the other members of an object go for all of them.
func (c *Columns) group(v Value, parts [][]draft) (drafts []draft) {
	rest := slices.Clone(v.Items)
	for i, item := range v.Items {
		if len(parts[i]) > 0 || all(item.Key, isNumeral) {
			rest[i] = Value{}
			for _, d := range orFault(parts[i], item) {
				d.addLabel(item.Key)
				drafts = append(drafts, d)
			}
		}
	}
	if slices.ContainsFunc(drafts, func(d draft) bool { return d.isBare() && d.puzzle.isFull() }) &&
		slices.ContainsFunc(drafts, func(d draft) bool { return d.puzzle.hasBlank() }) {
		return []draft{{named: true, puzzle: board{err: errUnmatched}, line: v.line}}
	}
	if v.object && slices.ContainsFunc(drafts, func(d draft) bool { return d.isBare() && d.isPuzzle() }) &&
		slices.ContainsFunc(drafts, func(d draft) bool { return d.named && d.isPuzzle() }) {
		return []draft{{named: true, puzzle: board{err: errUnnamed}, line: v.line}}
	}
	for i := range drafts {
		c.addRules(&drafts[i], rest)
	}
	return drafts
}
