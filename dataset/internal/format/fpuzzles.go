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

// The keys of f-puzzles that stand for no rule, in a puzzle and in a cell; those that only
// draw something; and those that are a term by themselves, or one for each of their lines.
var (
	fpuzzleNotes = strings.Fields("size grid title author ruleset solution disabledlogic truecandidatesoptions highlightConflicts")
	cellNotes    = strings.Fields("value given region givenPencilMarks c cArray highlight centerPencilMarks cornerPencilMarks candidates")
	drawnKeys    = strings.Fields("line circle rectangle cage text")
	switches     = map[string]string{"antiknight": "antiknight", "antiking": "antiking", "nonconsecutive": "nonconsecutive", "disjointgroups": "disjoint"}
	lineTerms    = map[string]string{
		"thermometer": "thermo=", "arrow": "arrow=", "renban": "renban=", "palindrome": "palindrome=",
		"betweenline": "between=", "regionsumline": "regionsum=", "whispers": "whisper=",
	}
)

// isFPuzzle reports whether v has a size, and a grid whose cells are objects.
func isFPuzzle(v Value) bool {
	grid := v.member("grid")
	return v.object && isInteger(v.member("size").Text) && grid.isList() && !slices.ContainsFunc(grid.Items, func(row Value) bool {
		return !row.isList() || slices.ContainsFunc(row.Items, func(cell Value) bool { return cell.Text != "" || cell.isList() })
	})
}

// fpuzzle is a puzzle of f-puzzles on its way to a draft.
type fpuzzle struct {
	draft
	size int
	// ruled has the cells of each rule, which a drawing may repeat.
	ruled [][]int
	caged []int
}

func readFPuzzle(v Value) draft {
	f := fpuzzle{draft: draft{named: true, terms: []string{"classic"}}}
	f.size, _ = strconv.Atoi(v.member("size").Text)
	rows := v.member("grid").Items
	if !isSize(f.size) || f.size > graph.MaxSize || len(rows) != f.size || slices.ContainsFunc(rows, func(row Value) bool { return len(row.Items) != f.size }) {
		return fault(fmt.Errorf("the f-puzzles grid must have as many rows and columns as its size, %d, which must be from %d to %d", f.size, graph.MinSize, graph.MaxSize))
	}
	f.readGrid(rows)
	if prose := strings.TrimSpace(v.member("ruleset").Text); !isAbsent(prose) {
		f.prose = prose
	}
	if solution := boardOfCells(v.member("solution").texts(nil)); solution.isFull() {
		f.solution = solution
	}
	for _, member := range v.Items {
		if !slices.Contains(fpuzzleNotes, member.Key) && !slices.Contains(drawnKeys, member.Key) && (member.Items != nil || !isOff(member.Text)) {
			f.readRule(member)
		}
	}
	for _, key := range drawnKeys {
		for _, item := range v.member(key).Items {
			f.checkDrawing(key, item)
		}
	}
	return f.draft
}

func (f *fpuzzle) lacks(what string) {
	f.refuse(fmt.Errorf("the f-puzzles puzzle has %s, which is a rule that sudokugnn lacks", what))
}

func (f *fpuzzle) readGrid(rows []Value) {
	// A size without boxes has its rows for regions.
	boxCols := cmp.Or(boxWidth(f.size), f.size)
	boxRows, givens, regions, moved := f.size/boxCols, "", "", false
	for i := range f.size * f.size {
		row, col := i/f.size, i%f.size
		cell := rows[row].Items[col]
		for _, member := range cell.Items {
			if !slices.Contains(cellNotes, member.Key) && (member.Items != nil || !isOff(member.Text)) {
				f.lacks(fmt.Sprintf("%.40q in a cell", member.Key))
			}
		}
		given := "."
		if value := cell.member("value").Text; isOn(cell.member("given").Text) && !isAbsent(value) {
			given = f.digits(value)
		}
		region := row/boxRows*boxRows + col/boxCols
		if own := cell.member("region"); own.Key != "" {
			number, err := strconv.Atoi(own.Text)
			if region, moved = number, true; err != nil || region < 0 || region >= f.size {
				f.lacks("a cell outside the regions")
			}
		}
		givens, regions = givens+given, regions+string(rune('a'+max(region, 0)%26))
		if marks := cell.member("givenPencilMarks"); marks.Items != nil {
			f.terms = append(f.terms, "only="+f.digits(marks.texts(nil)...)+":"+f.names(i))
		}
	}
	f.puzzle.digits = boardOf(givens).digits
	if moved {
		f.terms = append(f.terms, "regions="+regions)
	} else if boxRows == 1 {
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
	_, err := fmt.Sscanf(strings.ToUpper(name), "R%dC%d", &row, &col)
	return row - 1, col - 1, err == nil
}

func (f *fpuzzle) cells(list Value) (cells []int) {
	for _, name := range list.texts(nil) {
		if row, col, ok := place(name); ok && min(row, col) >= 0 && max(row, col) < f.size {
			cells = append(cells, row*f.size+col)
		} else if name != "" {
			f.lacks(fmt.Sprintf("a clue at %.20q, off the board", name))
		}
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

func (f *fpuzzle) add(start string, cells ...int) {
	if f.ruled = append(f.ruled, asSet(cells)); len(f.terms) > 2*graph.MaxConstraints {
		f.refuse(fmt.Errorf("a variant may have at most %d lines, dots and sums", graph.MaxConstraints))
	} else if len(cells) > 0 {
		f.terms = append(f.terms, start+f.names(cells...))
	}
}

// straight returns the cells from one on, by equal steps.
func (f *fpuzzle) straight(first, step int) (cells []int) {
	for i := range f.size {
		cells = append(cells, first+i*step)
	}
	return cells
}

func (f *fpuzzle) readRule(rule Value) {
	switch key := rule.Key; {
	case switches[key] != "" && isOn(rule.Text):
		f.terms = append(f.terms, switches[key])
	case key == "diagonal+" && isOn(rule.Text):
		f.add("house=", f.straight(f.size-1, f.size-1)...)
	case key == "diagonal-" && isOn(rule.Text):
		f.add("house=", f.straight(0, f.size+1)...)
	case key == "minimum" || key == "maximum":
		f.readExtremes(rule)
	case !rule.isList():
		f.lacks(fmt.Sprintf("%.40q", key))
	default:
		for _, item := range rule.Items {
			if lineTerms[key] != "" {
				f.readLines(key, item)
			} else {
				f.readClue(key, item)
			}
		}
	}
}

func (f *fpuzzle) readLines(key string, item Value) {
	start, circle := lineTerms[key], f.cells(item.member("cells"))
	switch value := item.member("value").Text; {
	case key == "whispers":
		start += cmp.Or(value, strconv.Itoa((f.size+1)/2)) + ":"
	case value != "":
		f.lacks(fmt.Sprintf("%q with the value %.20q", key, value))
	case key == "arrow" && len(circle) != 1:
		f.lacks("an arrow with a pill of several cells")
	}
	f.ruled = append(f.ruled, circle)
	for _, line := range item.member("lines").Items {
		cells := f.cells(line)
		if key == "arrow" && len(circle) == 1 && len(cells) > 0 && cells[0] != circle[0] {
			f.lacks("an arrow that does not start at its circle")
		}
		switch loops := len(asSet(cells)) < len(cells); {
		case len(cells) < 2 || key == "betweenline" && len(cells) < 3: // it says nothing
		case loops && key == "renban":
			f.add(start, asSet(cells)...)
		case loops && key == "whispers":
			f.ruled = append(f.ruled, asSet(cells))
			for i := range len(cells) - 1 {
				f.add(start, cells[i:i+2]...)
			}
		default:
			f.add(start, cells...)
		}
	}
}

func (f *fpuzzle) readClue(key string, item Value) {
	value, cells := strings.TrimSpace(item.member("value").Text), f.cells(item.member("cells"))
	if isAbsent(value) {
		value = ""
	}
	switch {
	case key == "negative" && item.Text == "ratio":
		f.terms = append(f.terms, "nonratio")
	case key == "negative" && item.Text == "xv":
		f.terms = append(f.terms, "noxv")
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
		f.add("sum="+value+":", cells...)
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
	case value == "" && slices.Contains([]string{"littlekillersum", "sandwichsum", "quadruple", "xv"}, key): // left blank, it says nothing
	case value != "" || item.Text != "":
		f.lacks(fmt.Sprintf("%.40q with the value %.20q", key, value+item.Text))
	default:
		f.lacks(fmt.Sprintf("%.40q", key))
	}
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

func (f *fpuzzle) readSandwich(name, sum string) {
	row, col, ok := place(name)
	switch onRow, onCol := row >= 0 && row < f.size, col >= 0 && col < f.size; {
	case !ok || onRow == onCol:
		f.lacks(fmt.Sprintf("a sandwich at %.20q, beside no row or column", name))
	case onRow:
		f.add("sandwich="+sum+":", f.straight(row*f.size, 1)...)
	default:
		f.add("sandwich="+sum+":", f.straight(col, f.size)...)
	}
}

// readExtremes makes each marked cell less, or greater, than its side neighbours that are not marked alike.
func (f *fpuzzle) readExtremes(rule Value) {
	marked := make([]bool, f.size*f.size)
	for _, item := range rule.Items {
		for _, cell := range f.cells(item.member("cell")) {
			marked[cell], f.ruled = true, append(f.ruled, []int{cell})
		}
	}
	for cell := range marked {
		for _, other := range []int{cell + 1, cell + f.size} {
			if other >= len(marked) || other == cell+1 && other%f.size == 0 || marked[cell] == marked[other] {
				continue
			}
			if marked[cell] == (rule.Key == "minimum") {
				f.add("thermo=", cell, other)
			} else {
				f.add("thermo=", other, cell)
			}
		}
	}
}

// checkDrawing passes a drawing that only shows a rule which has been read.
func (f *fpuzzle) checkDrawing(key string, item Value) {
	parts := item.member("lines").Items
	if parts == nil {
		parts = []Value{item.member("cells")}
	}
	for _, part := range parts {
		cells := asSet(f.cells(part))
		if len(cells) == 0 { // SudokuPad keeps titles and prose in cages without cells
			if prose := item.member("value").Text; strings.HasPrefix(prose, "rules") {
				f.prose += prose
			}
		} else if !slices.ContainsFunc(f.ruled, func(ruled []int) bool { return slices.Equal(ruled, cells) }) {
			f.lacks(fmt.Sprintf("a %q at %s that shows none of its other rules", key, f.names(cells[0])))
		}
	}
}

// proseConflicts bounds the search of checkProse to some seconds.
const proseConflicts = 200_000

// checkProse refuses a puzzle whose prose must hold a rule that its keys do not.
func checkProse(ctx context.Context, puzzle, solution graph.Board) error {
	refuse := func(why string) error {
		return errors.New("its keys " + why + ", so a rule seems to stand in its prose alone, which is not read")
	}
	if !solution.IsZero() && !solution.Solves(puzzle) {
		return refuse("contradict the solution that it carries")
	}
	solver := exact.Open(puzzle.Graph())
	defer solver.Close()
	solver.Start(puzzle.Digits(), exact.Budget{Guesses: proseConflicts, Conflicts: proseConflicts})
	if found, err := solver.Next(ctx); !found && err == nil {
		return refuse("leave no solution")
	} else if found, _ := solver.Next(ctx); found && err == nil {
		return refuse("leave several solutions")
	}
	return nil
}
