package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// The schema of f-puzzles. A key or a shape that is not here makes a bad record.
var (
	// These keys stand for no rule: in a puzzle, in a cell, in an item of a list, and before the colon in a cage's value.
	puzzleNotes = strings.Fields(`size grid title author ruleset solution disabledlogic truecandidatesoptions highlightConflicts
		fogofwar foglight triggereffect successMessage metadata`)
	cellNotes = strings.Fields("value given region _region givenPencilMarks c cArray highlight highlightArray centerPencilMarks cornerPencilMarks candidates")
	itemNotes = strings.Fields("outlineC fontC baseC width height size angle isNewConstraint isLLConstraint fromConstraint fromRangskSolver")
	cageNotes = strings.Fields("title author source rules solution msgcorrect msgincorrect msgvalid msginvalid msgunknown fow foglight")

	switches  = map[string]string{"antiknight": "antiknight", "antiking": "antiking", "nonconsecutive": "nonconsecutive", "disjointgroups": "disjoint"}
	lineTerms = map[string]string{
		"thermometer": "thermo=", "arrow": "arrow=", "renban": "renban=", "palindrome": "palindrome=",
		"betweenline": "between=", "regionsumline": "regionsum=", "whispers": "whisper=",
	}
	drawnKeys = strings.Fields("line circle rectangle cage text")
	// itemKeys has the keys of the items of each list. The first one must place the item.
	itemKeys = map[string]string{
		"thermometer": "lines", "renban": "lines", "palindrome": "lines", "betweenline": "lines", "regionsumline": "lines",
		"whispers": "lines value", "arrow": "cells lines", "odd": "cell", "even": "cell", "minimum": "cell", "maximum": "cell",
		"difference": "cells value", "ratio": "cells value", "xv": "cells value", "killercage": "cells value", "extraregion": "cells",
		"littlekillersum": "cell cells direction value", "sandwichsum": "cell value", "quadruple": "cells values", "clone": "cells cloneCells",
		"line": "lines", "circle": "cells value", "rectangle": "cells value", "cage": "cells value", "text": "cells value",
	}
	// depths says how deep the lists under a key of an item are nested.
	depths = map[string]int{"lines": 2, "cells": 1, "cloneCells": 1, "values": 1}
)

// isFPuzzle reports whether v has a size, and a grid whose cells are objects.
func isFPuzzle(v Value) bool {
	grid := v.member("grid")
	return v.object && isInteger(v.member("size").Text) && grid.isList() && grid.every(func(row Value) bool {
		return row.isList() && row.every(func(cell Value) bool { return cell.Text == "" && !cell.isList() })
	})
}

// fpuzzle is a puzzle of f-puzzles on its way to a draft.
type fpuzzle struct {
	draft
	size    int
	regions []int
	// shown has the cells and the value of each rule, which a drawing may repeat.
	shown map[string]bool
	caged []int
}

func readFPuzzle(v Value) draft {
	f := fpuzzle{draft: draft{named: true, link: new(link), terms: []string{"classic"}}, shown: map[string]bool{}}
	f.size, _ = strconv.Atoi(v.member("size").Text)
	grid := v.member("grid")
	if !isSize(f.size) || f.size > graph.MaxSize || len(grid.Items) != f.size || !grid.every(func(row Value) bool { return len(row.Items) == f.size }) {
		return fault(fmt.Errorf("the f-puzzles grid must have as many rows and columns as its size, %d, which must be from %d to %d", f.size, graph.MinSize, graph.MaxSize))
	}
	f.readGrid(grid.Items)
	f.note("rules", v.member("ruleset"))
	f.note("solution", v.member("solution"))
	for _, member := range v.member("metadata").Items {
		f.note(member.Key, member)
	}
	for _, member := range v.Items {
		if !slices.Contains(puzzleNotes, member.Key) && !slices.Contains(drawnKeys, member.Key) {
			f.readRule(member)
		}
	}
	for _, member := range v.Items {
		if slices.Contains(drawnKeys, member.Key) {
			f.readRule(member)
		}
	}
	return f.draft
}

func (f *fpuzzle) lacks(format string, args ...any) {
	f.refuse(fmt.Errorf("the f-puzzles puzzle has %s, which is a rule that sudokugnn lacks", fmt.Sprintf(format, args...)))
}

// note takes the prose, the solution or a switch, wherever a program keeps them.
func (f *fpuzzle) note(key string, v Value) {
	switch text := strings.TrimSpace(strings.Join(v.texts(nil), " ")); {
	case key == "rules" && !isAbsent(text):
		f.link.prose = strings.TrimSpace(f.link.prose + "\n" + text)
	case key == "solution":
		if solution := fieldOf(Value{Text: text}).puzzle; solution.isFull() && solution.size() == f.size {
			f.solution, f.link.solution = solution, solution
		}
	case key == "norowcol" && isOn(text): // SudokuPad then lets digits repeat in a line
		f.lacks("%q", key)
	case switches[key] != "" && isOn(text):
		f.terms = append(f.terms, switches[key])
	}
}

func isSet(v Value) bool { return v.Items != nil || !isOff(v.Text) }

func (f *fpuzzle) readGrid(rows []Value) {
	// A size without boxes has its rows for regions.
	boxCols := cmp.Or(boxWidth(f.size), f.size)
	boxRows, givens, values, labels, moved, outside := f.size/boxCols, "", []string{}, "", 0, 0
	for i := range f.size * f.size {
		row, col := i/f.size, i%f.size
		cell := rows[row].Items[col]
		for _, member := range cell.Items {
			if !slices.Contains(cellNotes, member.Key) && isSet(member) {
				f.lacks("%.40q in a cell", member.Key)
			}
		}
		given, value := ".", cell.member("value").Text
		if isOn(cell.member("given").Text) && !isAbsent(value) {
			given = f.digits(value)
		}
		region := row/boxRows*boxRows + col/boxCols
		if own := cell.member("region"); own.Text == "null" {
			outside++
		} else if own.Key != "" {
			number, err := strconv.Atoi(own.Text)
			region, moved = max(number, 0), moved+1
			if err != nil || number < 0 || number >= f.size {
				f.lacks("a cell outside the regions")
			}
		}
		givens, values, labels, f.regions = givens+given, append(values, value), labels+string(rune('a'+region%26)), append(f.regions, region)
		if marks := cell.member("givenPencilMarks"); isSet(marks) {
			f.terms = append(f.terms, "only="+f.digits(marks.texts(nil)...)+":"+f.names(i))
		}
	}
	f.puzzle.digits = boardOf(givens).digits
	if filled := boardOfCells(values); filled.isFull() {
		f.link.solution = filled
	}
	switch {
	case outside > 0 && outside < f.size*f.size:
		f.lacks("some cells outside the regions")
	case moved > 0:
		f.terms = append(f.terms, "regions="+labels)
	case outside > 0 || boxRows == 1:
		f.terms = append(f.terms, "latin")
	}
}

// digits spells numbers as the digits of the board.
func (f *fpuzzle) digits(numbers ...string) (symbols string) {
	for _, text := range numbers {
		digit, err := strconv.Atoi(text)
		if err != nil || digit < 1 || digit > f.size {
			f.refuse(fmt.Errorf("the f-puzzles puzzle has %.20q, which is no digit of a %dx%[2]d board", text, f.size))
			digit = 1
		}
		symbols += string(fromOne[digit-1])
	}
	return symbols
}

// place reads a name such as R1C2, which may lie beside the board. It counts from 0.
func place(name string) (row, col int, ok bool) {
	_, err := fmt.Sscanf(strings.ToUpper(name)+".", "R%dC%d.", &row, &col)
	return row - 1, col - 1, err == nil
}

func (f *fpuzzle) has(row, col int) bool { return min(row, col) >= 0 && max(row, col) < f.size }

func (f *fpuzzle) cells(list Value) (cells []int) {
	for _, name := range list.texts(nil) {
		if row, col, ok := place(name); ok && f.has(row, col) {
			cells = append(cells, row*f.size+col)
		} else if !isAbsent(name) {
			f.lacks("a clue at %.20q, off the board", name)
		}
	}
	return cells
}

// ray returns the cells from one on, by equal steps.
func (f *fpuzzle) ray(row, col, down, right int) (cells []int) {
	for ; f.has(row, col); row, col = row+down, col+right {
		cells = append(cells, row*f.size+col)
	}
	return cells
}

func (f *fpuzzle) names(cells ...int) (names string) {
	for _, cell := range cells {
		names += fmt.Sprintf("r%dc%d", cell/f.size+1, cell%f.size+1)
	}
	return names
}

func asSet(cells []int) []int { return slices.Compact(slices.Sorted(slices.Values(cells))) }

// show allows a drawing on some cells, without a value or with this one.
func (f *fpuzzle) show(cells []int, value string) {
	f.shown[f.names(asSet(cells)...)], f.shown[f.names(asSet(cells)...)+value] = true, true
}

func (f *fpuzzle) add(start string, cells ...int) {
	if len(f.terms) > 2*graph.MaxConstraints {
		f.refuse(fmt.Errorf("a variant may have at most %d lines, dots and sums", graph.MaxConstraints))
		return
	}
	f.show(cells, "")
	f.terms = append(f.terms, start+f.names(cells...))
}

func (f *fpuzzle) readRule(rule Value) {
	switch key := rule.Key; {
	case !isSet(rule):
	case switches[key] != "" && isOn(rule.Text):
		f.note(key, rule)
	case key == "diagonal+" && isOn(rule.Text):
		f.add("house=", f.ray(0, f.size-1, 1, -1)...)
	case key == "diagonal-" && isOn(rule.Text):
		f.add("house=", f.ray(0, 0, 1, 1)...)
	case key == "negative" && rule.isList():
		for _, dot := range rule.texts(nil) {
			term, ok := map[string]string{"ratio": "nonratio", "xv": "noxv"}[dot]
			if !ok {
				f.lacks("%q with the value %.20q", key, dot)
			}
			f.terms = append(f.terms, term)
		}
	case itemKeys[key] == "" || !rule.isList():
		f.lacks("%.40q", key)
	case !rule.every(func(item Value) bool { return f.fitsSchema(key, item) }):
	case key == "minimum" || key == "maximum":
		f.readExtremes(rule)
	default:
		for _, item := range rule.Items {
			f.readItem(key, item)
		}
	}
}

// hasDepth reports whether v is lists within lists so deep, of which any may be empty.
func hasDepth(v Value, depth int) bool {
	if v.Items == nil {
		return depth == 0 || isAbsent(v.Text)
	}
	return depth > 0 && v.isList() && v.every(func(item Value) bool { return hasDepth(item, depth-1) })
}

// fitsSchema refuses an item that has an unknown key or shape, or no cells.
func (f *fpuzzle) fitsSchema(key string, item Value) bool {
	known := strings.Fields(itemKeys[key])
	for _, member := range item.Items {
		switch name := member.Key; {
		case slices.Contains(known, name) && !hasDepth(member, depths[name]):
			f.refuse(fmt.Errorf("the f-puzzles puzzle has a %q whose %q has a shape that is not read", key, name))
		case slices.Contains(known, name), slices.Contains(itemNotes, name), member.Items == nil && isAbsent(member.Text),
			name == "unique" && key == "killercage" && isOn(member.Text):
		default:
			f.refuse(fmt.Errorf("the f-puzzles puzzle has a %q with the key %.40q, which is not read and may change the rule", key, name))
		}
	}
	isPlaced := func(name string) bool { return !isAbsent(strings.Join(item.member(name).texts(nil), "")) }
	if !isPlaced(known[0]) && (key != "littlekillersum" || !isPlaced("cells")) && cageNote(key, item) == "" {
		f.refuse(fmt.Errorf("the f-puzzles puzzle has a %q without %q, so it cannot be placed", key, known[0]))
	}
	return f.puzzle.err == nil
}

// cageNote returns what SudokuPad keeps in an item, if that is a cage which is no rule.
func cageNote(key string, item Value) string {
	name, _, _ := strings.Cut(strings.ToLower(item.member("value").Text), ":")
	if key != "cage" && key != "killercage" || !slices.Contains(cageNotes, name) && switches[name] == "" {
		return ""
	}
	return name
}

func (f *fpuzzle) readItem(key string, item Value) {
	value, cells := strings.TrimSpace(item.member("value").Text), f.cells(item.member("cells"))
	if isAbsent(value) || key == "killercage" && value == "0" {
		value = ""
	}
	if !slices.Contains(drawnKeys, key) {
		f.show(cells, value)
	}
	switch note := cageNote(key, item); {
	case note != "":
		f.note(note, Value{Text: strings.TrimPrefix(value[len(note):], ":")})
	case slices.Contains(drawnKeys, key):
		f.checkDrawing(key, value, item)
	case lineTerms[key] != "":
		f.readLines(key, value, cells, item.member("lines").Items)
	case key == "odd" || key == "even":
		f.add(key+"=", f.cells(item.member("cell"))...)
	case key == "difference" && cmp.Or(value, "1") == "1":
		f.add("white=", cells...)
	case key == "ratio" && cmp.Or(value, "2") == "2":
		f.add("black=", cells...)
	case key == "xv" && strings.EqualFold(value, "V"):
		f.add("sum=5:", cells...)
	case key == "xv" && strings.EqualFold(value, "X"):
		f.add("sum=10:", cells...)
	case key == "littlekillersum" && isInteger(value):
		f.readLittleKiller(item, cells, value)
	case key == "sandwichsum" && isInteger(value):
		f.readSandwich(item.member("cell").Text, value)
	case key == "extraregion" && len(cells) == f.size:
		f.add("house=", cells...)
	case key == "extraregion", key == "killercage" && value == "":
		f.add("distinct=", cells...)
	case key == "killercage" && isInteger(value):
		f.readCage(cells, value)
	case key == "quadruple" && item.member("values").Items != nil:
		f.add("quad="+f.digits(item.member("values").texts(nil)...)+":", cells...)
	case key == "clone" && len(cells) == len(item.member("cloneCells").Items):
		for i, twin := range f.cells(item.member("cloneCells")) {
			if twin != cells[i] {
				f.add("palindrome=", cells[i], twin)
			}
		}
	case value != "":
		f.lacks("%.40q with the value %.20q", key, value)
	case key == "clone":
		f.lacks("a clone of another shape")
	} // any other clue is left blank, and says nothing
}

func (f *fpuzzle) readLines(key, value string, circle []int, lines []Value) {
	start := lineTerms[key]
	if key == "whispers" {
		start += cmp.Or(value, strconv.Itoa((f.size+1)/2)) + ":"
	} else if key == "arrow" && len(circle) != 1 {
		f.lacks("an arrow with a pill of several cells")
	}
	for _, line := range lines {
		cells := f.cells(line)
		f.show(cells, "")
		switch loops := len(asSet(cells)) < len(cells); {
		case len(cells) < 2 || key == "betweenline" && len(cells) < 3: // it says nothing
		case key == "arrow" && !slices.Contains(circle, cells[0]):
			f.lacks("an arrow that does not start at its circle")
		case loops && key == "renban":
			f.add(start, asSet(cells)...)
		case loops && key == "whispers":
			for i := range len(cells) - 1 {
				f.add(start, cells[i:i+2]...)
			}
		case key == "regionsumline" && cells[0] == cells[len(cells)-1]:
			f.add(start, f.openRing(cells[1:])...)
		default:
			f.add(start, cells...)
		}
	}
}

// openRing cuts a closed line where it passes from one region to another.
func (f *fpuzzle) openRing(ring []int) []int {
	last := f.regions[ring[len(ring)-1]]
	cut := max(slices.IndexFunc(ring, func(cell int) bool { return f.regions[cell] != last }), 0)
	return slices.Concat(ring[cut:], ring[:cut])
}

// readCage writes a cage that overlaps an earlier one as the two rules that it is.
func (f *fpuzzle) readCage(cells []int, sum string) {
	if slices.ContainsFunc(cells, func(cell int) bool { return slices.Contains(f.caged, cell) }) {
		f.add("distinct=", cells...)
		f.add("sum="+sum+":", cells...)
		return
	}
	f.caged = append(f.caged, cells...)
	f.add("cage="+sum+":", cells...)
}

// readLittleKiller takes the diagonal from the clue's place and direction, or else its list of cells.
func (f *fpuzzle) readLittleKiller(item Value, cells []int, sum string) {
	steps := map[string][2]int{"UL": {-1, -1}, "UR": {-1, 1}, "DL": {1, -1}, "DR": {1, 1}}
	step, isDirected := steps[item.member("direction").Text]
	if row, col, ok := place(item.member("cell").Text); ok && isDirected {
		diagonal := f.ray(row+step[0], col+step[1], step[0], step[1])
		if cells != nil && !slices.Equal(asSet(cells), asSet(diagonal)) {
			f.lacks("a little killer whose cells are not those of its direction")
		}
		cells = diagonal
	}
	if cells == nil {
		f.lacks("a little killer that points at no cells")
	}
	f.add("sum="+sum+":", cells...)
}

func (f *fpuzzle) readSandwich(name, sum string) {
	row, col, ok := place(name)
	inward := func(at int) (first, step int) {
		if at < 0 {
			return 0, 1
		}
		return f.size - 1, -1
	}
	switch onRow, onCol := f.has(row, 0), f.has(0, col); {
	case !ok || onRow == onCol:
		f.lacks("a sandwich at %.20q, beside no row or column", name)
	case onRow:
		first, step := inward(col)
		f.add("sandwich="+sum+":", f.ray(row, first, 0, step)...)
	default:
		first, step := inward(row)
		f.add("sandwich="+sum+":", f.ray(first, col, step, 0)...)
	}
}

// readExtremes makes each marked cell less, or greater, than its side neighbours that are not marked alike.
func (f *fpuzzle) readExtremes(rule Value) {
	marked := make([]bool, f.size*f.size)
	for _, item := range rule.Items {
		for _, cell := range f.cells(item.member("cell")) {
			marked[cell] = true
			f.show([]int{cell}, "")
		}
	}
	for cell := range marked {
		for _, other := range []int{cell + 1, cell + f.size} {
			switch {
			case other >= len(marked) || other == cell+1 && other%f.size == 0 || marked[cell] == marked[other]:
			case marked[cell] == (rule.Key == "minimum"):
				f.add("thermo=", cell, other)
			default:
				f.add("thermo=", other, cell)
			}
		}
	}
}

// checkDrawing passes a drawing that only shows a rule which has been read.
func (f *fpuzzle) checkDrawing(key, value string, item Value) {
	for _, part := range append(item.member("lines").Items, item.member("cells")) {
		if cells := asSet(f.cells(part)); cells != nil && !f.shown[f.names(cells...)+value] {
			f.lacks("a %q at %s that shows none of its other rules", key, f.names(cells[0]))
		}
	}
}

// proseConflicts bounds the search of checkProse where no time does.
const proseConflicts = 200_000

// checkProse refuses a puzzle whose prose must hold a rule that its keys do not.
// It is cut short if its time or its budget ends before it can tell.
func checkProse(o Options, puzzle graph.Board, carried board) (cutShort bool, err error) {
	refuse := func(why string) error {
		return errors.New("its keys " + why + ", so a rule seems to stand in its prose alone, which is not read: add it with --variant")
	}
	if solution, err := puzzle.Graph().Board([]uint8(carried.digits)); err == nil && !solution.Solves(puzzle) {
		return false, refuse("contradict the solution that it carries")
	}
	ctx := o.ctx
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Timeout)
		defer cancel()
	}
	solver := exact.Open(puzzle.Graph())
	defer solver.Close()
	solver.Start(puzzle.Digits(), exact.Budget{Guesses: proseConflicts, Conflicts: proseConflicts})
	found, err := solver.Next(ctx)
	if !found && err == nil {
		return false, refuse("leave no solution")
	}
	if found {
		found, err = solver.Next(ctx)
	}
	if found {
		return false, refuse("leave several solutions")
	}
	return err != nil, nil
}
