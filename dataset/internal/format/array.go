package format

import (
	"errors"
	"regexp"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// array turns an array, as programs print it or as source code has it, into
// plain lines: one for each innermost list of cells, and one for each string.
type array struct {
	depth    int
	line     int // where the array starts
	cells    []string
	cellLine int
	refused  bool // it has keys, so the rest of it is passed over
}

var (
	// arrayStart matches up to the first bracket, past such things as
	// "int[][] board = " and "np.array(", if a list or a string follows.
	arrayStart = regexp.MustCompile(`^\s*(?:[^=,]*=|[A-Za-z ]+\d*:)?\s*(?:(?:\[\d*\])*[A-Za-z_][\w.!]*(?:\[\d*\])*\s*\(?\s*)*` +
		`([\[{(])\s*(?:$|[\[{("'#/]|[A-Za-z][\w.]*[(!]|(?:(?:[-\d._*]+|None|null|nan)[,\s]+){3})`)
	numpyScalar = regexp.MustCompile(`np\.\w+\(([^()\[]*)\)`)
)

// startArray reports whether line begins an array, and reads it if so.
func (t *text) startArray(number int, line string) bool {
	if !strings.ContainsAny(line, "[{(") {
		return false
	}
	line = numpyScalar.ReplaceAllString(line, "$1")
	match := arrayStart.FindStringSubmatchIndex(line)
	if match == nil {
		return false
	}
	// A puzzle with its solution is one record, even in brackets; so is a Python dict.
	boards, _ := scanLine(tokensOf(line))
	paired := len(boards) == 2 && isFull(boards[0].board) != isFull(boards[1].board)
	if (paired || len(boards) == 1 && strings.Contains(line, "':")) && boards[0].board.Graph().Size() > 4 {
		return false
	}
	t.array = array{line: number}
	t.takeArray(number, line[match[2]:])
	return true
}

func (t *text) takeArray(number int, line string) {
	a := &t.array
	if strings.Contains(line, "np.") {
		line = numpyScalar.ReplaceAllString(line, "$1")
	}
	for line != "" && !t.stopped {
		item, rest := nextItem(line)
		if item == "" {
			return
		}
		switch last := item[len(item)-1]; {
		case last == '[' || last == '{' || last == '(':
			t.endList()
			a.depth++
		case a.depth == 0:
			// After the array come its type and such, unless it is another record.
			if count(line, isNumeral) > classicSize {
				t.takeLoose(number, line)
			}
			return
		case last == ']' || last == '}' || last == ')':
			if !t.endList() {
				t.takeGap()
			}
			a.depth--
		case item == ";":
			t.endList()
		case a.refused:
		case strings.HasPrefix(strings.TrimSpace(rest), ":"):
			// Its strings cannot be taken for puzzles: some are solutions.
			a.refused = true
			t.emitLine(fault(number, line, errors.New("this object cannot be read: JSON has double quotes, and nothing above it in its file")))
		case !strings.Contains(item, "="):
			t.takeItem(number, item)
		}
		line = rest
	}
}

// nextItem returns the first string, word or bracket of line, or "" at a comment.
// A word keeps the bracket that it opens, as in "array(".
func nextItem(line string) (item, rest string) {
	line = strings.TrimLeft(line, " \t,")
	end := strings.IndexAny(line, " \t,[]{}();")
	switch {
	case line == "", line[0] == '#', strings.HasPrefix(line, "//"):
		return "", ""
	case line[0] == '"' || line[0] == '\'':
		end = strings.IndexByte(line[1:], line[0]) + 2
		if end < 2 {
			end = len(line)
		}
	case end < 0:
		end = len(line)
	case end == 0, isLetter(rune(line[0])) && (line[end] == '(' || line[end] == '['):
		end++
	}
	return line[:end], line[end:]
}

func (t *text) takeItem(number int, item string) {
	a := &t.array
	quoted := item[0] == '"' || item[0] == '\''
	if quoted {
		item = strings.Trim(item, `"'`)
	}
	cell := strings.TrimSpace(item)
	if _, isCell := cellOf(cell); len(item) > 3 && (!isCell || quoted) || len(a.cells) > 2*graph.MaxSize*graph.MaxSize {
		t.endList()
		t.takeLoose(number, item)
		return
	}
	if len(a.cells) == 0 {
		a.cellLine = number
	}
	if cell == "" {
		cell = "."
	}
	a.cells = append(a.cells, strings.Clone(cell))
}

// endList passes on the cells of a list, and reports whether it had any.
func (t *text) endList() bool {
	cells := t.array.cells
	if len(cells) == 0 {
		return false
	}
	t.array.cells = cells[:0]
	line := strings.Join(cells, ",")
	if len(cells) > maxRowTokens {
		t.emitLine(readSpread(cells).at(t.array.cellLine, line))
	} else {
		t.takeLoose(t.array.cellLine, line)
	}
	return true
}

func (t *text) endArray() {
	if t.array.depth > 0 {
		t.grid = block{}
		t.emitLine(fault(t.array.line, strings.Join(t.array.cells, ","), errors.New("the input ends inside the array that starts here")))
	}
}

// plainList is the fast twin of the above for one 9x9 board, as a list of 81
// digits or of 9 rows. Data sets of lists hold little else.
func plainList(text string) (string, bool) {
	if !strings.HasPrefix(text, "[") {
		return "", false
	}
	cells := make([]byte, 0, classicCells)
	depth, previous := 0, byte(',')
	for i := range len(text) {
		b := text[i]
		afterValue := previous != ',' && previous != '['
		switch {
		case b == ' ' && !afterValue:
			continue
		case b == '[' && !afterValue && len(cells)%classicSize == 0 && (depth > 0 || i == 0):
			depth++
		case b == ']' && afterValue && depth > 0 && len(cells)%classicSize == 0:
			depth--
		case b == ',' && afterValue && depth > 0:
		case isNumeral(rune(b)) && !afterValue && depth > 0 && len(cells) < classicCells:
			cells = append(cells, b)
		default:
			return "", false
		}
		previous = b
	}
	lists := strings.Count(text, "[")
	whole := lists == 1 || lists == 2 && strings.HasPrefix(text, "[[") && strings.HasSuffix(text, "]]")
	inRows := lists == 1+classicSize && strings.HasPrefix(text, "[[") && strings.HasSuffix(text, "]]") &&
		strings.Count(text, "[[") == 1 && !strings.HasPrefix(text, "[[[") && strings.Count(text, "],") == classicSize-1
	return strings.ReplaceAll(string(cells), "0", "."), depth == 0 && len(cells) == classicCells && (whole || inRows)
}
