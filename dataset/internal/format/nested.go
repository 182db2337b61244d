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

// recordsIn returns the records in a value, which may be none. A row may have an id or a remark beside its board.
func (t *text) recordsIn(v Value, isRow bool) []draft {
	if d, ok := recordByShape(v); ok {
		return []draft{d.at(v.line, v.Text)}
	}
	if v.Items == nil {
		return nil
	}
	if names, rows := v.member("columns"), v.member("data"); names.isList() && rows.isList() { // pandas' orient="split"
		return NewColumns(names.texts(nil)).readRows(rows.Items)
	}
	c := t.columnsOf(v)
	if c.nameOneRecord(v.Items) {
		d, _ := c.read(v.Items)
		return []draft{d.at(v.line, "")}
	}
	parts := t.recordsOfItems(v, c)
	boards, puzzles := c.countBoards(v, parts)
	switch chat := slices.IndexFunc(parts, isChat); {
	case v.object && chat >= 0: // the other members are its answers
		return parts[chat]
	case c.areColumns(v, parts):
		return c.readRows(transpose(v, c.puzzles[0]))
	case boards > mostBoards || boards > 1 && puzzles != 1:
		return c.group(v, parts)
	}
	switch d, found := c.read(v.Items); {
	case !found:
		return nil
	case boards == 1 && !isRow && !v.object && parts[0] != nil && d.terms == nil && d.puzzle.err == nil:
		return c.group(v, parts) // a list of puzzles, of which only the first is good
	default:
		return []draft{d.at(v.line, "")}
	}
}

// recordByShape reads a value whose shape says that it is one record, good or bad.
func recordByShape(v Value) (draft, bool) {
	refusal := func(err error) (draft, bool) { return draft{named: true, puzzle: board{err: err}}, true }
	switch n := len(v.Items); {
	case v.problem != nil:
		return *v.problem, true
	case n == 0:
		d := fieldOf(v)
		return d, d.puzzle.isMeant()
	case isFPuzzle(v):
		return readFPuzzle(v), true
	case v.isList() && v.Items[0].member("role").Text != "" && v.Items[0].member("content").Text != "":
		return refusal(errChat)
	case isSize(n) && v.every(func(row Value) bool {
		return row.isList() && len(row.Items) == n && !slices.ContainsFunc(row.texts(nil), isBoardSized)
	}) &&
		slices.ContainsFunc(v.Items[0].Items, func(cell Value) bool { return cell.object && len(cell.texts(nil)) < graph.MinSize*graph.MinSize }):
		return refusal(errCellObjects)
	case v.object && isSize(n) && v.every(func(row Value) bool { return len(row.Items) == n || len(row.Text) >= n && len(row.Text) <= 4*n }):
		if _, isBoard := arrayRecord(Value{Items: v.Items}); isBoard {
			return refusal(errRowKeys)
		}
	}
	return arrayRecord(v)
}

func isChat(records []draft) bool {
	return len(records) == 1 && errors.Is(records[0].puzzle.err, errChat)
}

// nameOneRecord reports whether the members that are named for a puzzle or a solution hold one board.
func (c *Columns) nameOneRecord(members []Value) bool {
	return len(c.puzzles) > 0 && (len(textAt(members, c.solution)) > classicSize || isBoardValue(members[c.puzzles[0]])) ||
		c.spreads != nil && members[c.spreads[0]].isCell()
}

// recordsOfItems returns the records in each item of v.
func (t *text) recordsOfItems(v Value, c *Columns) [][]draft {
	parts := make([][]draft, len(v.Items))
	for i, item := range v.Items {
		// A member that is named for a rating or a rule may yet be a group of puzzles.
		if c.roles[i] <= solutionRole || item.Items != nil || isBoardSized(item.Text) {
			parts[i] = t.recordsIn(item, !v.object)
		}
		if c.roles[i] > solutionRole && !slices.ContainsFunc(parts[i], draft.isPuzzle) ||
			v.object && len(parts[i]) == 1 && parts[i][0].strayLayout() != nil {
			parts[i] = nil
		}
	}
	return parts
}

// countBoards counts the items that are a bare board, and the puzzles among them. An item
// that holds more counts as too many for one record.
func (c *Columns) countBoards(v Value, parts [][]draft) (boards, puzzles int) {
	for i, part := range parts {
		switch {
		case len(part) == 0:
		case len(part) > 1 || !part[0].isBare() || v.Items[i].object:
			boards += mostBoards + 1
		case !isMap(part[0].puzzle.cells) && !part[0].puzzle.isMask():
			boards++
			if !part[0].puzzle.isFull() && c.roles[i] != solutionRole {
				puzzles++
			}
		}
	}
	return boards, puzzles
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
		if drafts[i].problem == nil {
			c.addRules(&drafts[i], rest)
		} else if at := slices.IndexFunc(rest, func(other Value) bool { return other.Items != nil && other.Key != "note" }); at >= 0 {
			drafts[i].refuse(fmt.Errorf(`the key %.40q beside the problem may be part of it, but is not read: put it under "note"`, rest[at].Key))
		}
	}
	return drafts
}
