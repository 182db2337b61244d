package format

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
)

// sizes are the sizes of board, the likeliest first.
var sizes = [...]int{9, 16, 6, 4, 12, 25}

const (
	classicSize  = 9
	classicCells = classicSize * classicSize
	// blankMarks stand for a blank. So does 0, except where it is a digit.
	blankMarks = "._-*xX"
)

func isBlankMark(r rune) bool {
	return r == '.' || r == '_' || r == '-' || r == '*' || r == 'x' || r == 'X'
}
func isNumeral(r rune) bool { return r >= '0' && r <= '9' }
func isLetter(r rune) bool  { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

// repeatsOneBlank reports whether text, which is not empty, is one mark for a blank over and over.
func repeatsOneBlank(text string) bool {
	return isBlankMark(rune(text[0])) && strings.Trim(text, text[:1]) == ""
}

// isCellMark reports whether r can be a cell of a 9x9 board.
func isCellMark(r rune) bool { return isNumeral(r) || isBlankMark(r) }

func count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}

func all(text string, is func(rune) bool) bool { return count(text, is) == len(text) }

// sizeWith returns the size of the board that has so many cells, or 0.
func sizeWith(cells int) int {
	for _, size := range sizes {
		if size*size == cells {
			return size
		}
	}
	return 0
}

// graphOf returns the usual graph for one of sizes.
func graphOf(size int) *graph.Graph {
	g, _ := graph.OfSize(size)
	return g
}

// An alphabet lists the symbols of the digits from 1 on.
type alphabet string

const (
	fromOne  alphabet = "123456789ABCDEFGHIJKLMNOP"
	fromZero alphabet = "0123456789ABCDEFGHIJKLMNO"
	fromA    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

// alphabetOf tells from the symbols that a large board uses how it is written.
func alphabetOf(cells string, size int) (alphabet, error) {
	if size <= classicSize {
		return fromOne, nil
	}
	cells = strings.ToUpper(cells)
	last := fromOne[size-1]
	zeros, hasLast := strings.Count(cells, "0"), strings.IndexByte(cells, last) >= 0
	lateLetters := strings.ReplaceAll(string(fromA[size-classicSize:size]), "X", "") // those that fromOne lacks
	marked := strings.ContainsAny(cells, blankMarks)
	switch {
	case !strings.ContainsAny(cells, "123456789") && strings.ContainsAny(cells, lateLetters):
		return fromA, nil
	case zeros > 0 && marked && hasLast:
		return "", fmt.Errorf("the board has 0, %c and another blank, so 0 may be a digit or a blank: write 1-%c, with . for a blank", last, last)
	case zeros > 0 && marked, zeros == size && !hasLast:
		return fromZero, nil
	}
	return fromOne, nil
}

// strayError reports a cell that holds neither a digit nor a blank.
type strayError struct {
	graph *graph.Graph
	cell  int
	stray rune
}

func (e *strayError) Error() string {
	return fmt.Sprintf("%s (character %d) is %q, which is neither a blank nor a digit of a %dx%[4]d board",
		e.graph.CellName(e.cell), e.cell+1, e.stray, e.graph.Size())
}

// board reads cells, of which there are as many as g has.
func (a alphabet) board(cells string, g *graph.Graph) (graph.Board, error) {
	symbols := string(a[:g.Size()])
	if strings.Contains(symbols, "X") && !strings.ContainsAny(cells, "._-*0") && strings.Count(strings.ToUpper(cells), "X") > g.Size() {
		return graph.Board{}, errors.New("the letter X may be a digit or a blank: write . for a blank")
	}
	digits := make([]uint8, 0, g.Cells())
	for _, r := range cells {
		symbol := r
		if r >= 'a' && r <= 'z' {
			symbol += 'A' - 'a'
		}
		digit := strings.IndexRune(symbols, symbol) + 1
		if digit == 0 && r != '0' && !isBlankMark(r) {
			return graph.Board{}, &strayError{g, len(digits), r}
		}
		digits = append(digits, uint8(digit))
	}
	return g.Board(digits)
}

// decode reads a board from its cells.
func decode(cells string) (graph.Board, error) {
	size := sizeWith(utf8.RuneCountInString(cells))
	if size == 0 {
		return graph.Board{}, lengthFault(cells)
	}
	a, err := alphabetOf(cells, size)
	if err != nil {
		return graph.Board{}, err
	}
	board, err := a.board(cells, graphOf(size))
	if err == nil && size == classicSize && mayCountFromZero(cells) {
		return graph.Board{}, errors.New("the board has 0 and another blank but no 9, so its digits may be 0-8: write 1-9, with one kind of blank")
	}
	return board, err
}

// mayCountFromZero reports whether a 9x9 board makes sense with the digits 0 to 8.
func mayCountFromZero(cells string) bool {
	if strings.Count(cells, "0") < 2 || strings.Contains(cells, "9") || !strings.ContainsAny(cells, blankMarks) {
		return false
	}
	board, err := fromZero.board(cells, graph.Classic())
	return err == nil && board.Check() == nil
}

// decodePlain is the fast twin of decode, for the spelling of [graph.Parse].
// It declines every board in which 0 might be a digit.
func decodePlain(cells string) (graph.Board, bool) {
	size := sizeWith(len(cells))
	if size == 0 || strings.IndexByte(cells, '0') >= 0 && (size > classicSize || strings.IndexByte(cells, '.') >= 0) {
		return graph.Board{}, false
	}
	board, err := graph.Parse(cells)
	return board, err == nil
}

// decodePair reads a puzzle and its solution, which may be empty.
func decodePair(puzzle, solution string) (e Entry) {
	if e.Puzzle, e.Err = decode(puzzle); e.Err != nil || solution == "" {
		return e
	}
	e.Solution, e.SolutionErr = decode(solution)
	if g := e.Puzzle.Graph(); g.Size() > classicSize && e.Solution.Graph() == g && !e.Solution.Solves(e.Puzzle) {
		// A puzzle may lack the very symbols that tell its alphabet.
		a, _ := alphabetOf(solution, g.Size())
		if respelled, err := a.board(puzzle, g); err == nil && e.Solution.Solves(respelled) {
			e.Puzzle = respelled
		}
	}
	return e
}

var (
	errSpreadsheet = errors.New("leading zeros or digits were probably lost when a spreadsheet took it for a number: " +
		"import the original with the column formatted as text, and export it again")
	errPencilMarks = errors.New("these are pencil marks, in which a lone candidate cannot be told from a given: " +
		"export the givens alone, with . for a blank")
	formatted  = regexp.MustCompile(`^(?:\d+\.0+|\d\.\d+[eE]\+?\d\d|\d{1,3}(?:\.\d{3})+)$`)
	scientific = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+?(1[0-5]|[2-8]\d)$`)
)

func isScientific(text string) bool {
	return len(text) > 3 && len(text) < 32 && isNumeral(rune(text[0])) && strings.ContainsAny(text, "eE") && scientific.MatchString(text)
}

// isRounded reports whether a 9x9 board is a number of which only the 15 or so
// leading digits were kept, as a spreadsheet does.
func isRounded(cells string) bool {
	kept := len(strings.TrimRight(cells, "0"))
	return len(cells) == classicCells && kept > classicSize && kept <= 15 && cells[0] != '0' && all(cells, isNumeral)
}

// lengthFault explains cells that are too many or too few for any board.
func lengthFault(cells string) error {
	const pencilMarkCells = classicCells * classicSize
	n := utf8.RuneCountInString(cells)
	whole := strings.TrimSuffix(cells, ".0")
	switch {
	case isScientific(cells), n > classicCells && formatted.MatchString(cells):
		return fmt.Errorf("%.24s is a number, not a board; %w", cells, errSpreadsheet)
	case n > classicCells/2 && len(whole) < classicCells && cells[0] != '0' && all(whole, isNumeral):
		return fmt.Errorf("%d digits, but a 9x9 board has 81; %w", len(whole), errSpreadsheet)
	case n == pencilMarkCells:
		return errPencilMarks
	}
	err := cellCountFault(n)
	if at := strings.IndexFunc(cells, func(r rune) bool { return !isCellMark(r) }); at >= 0 && n > classicCells/2 && n < 12*12-classicSize {
		stray, _ := utf8.DecodeRuneInString(cells[at:])
		return fmt.Errorf("%w, and character %d is %q", err, at+1, stray)
	}
	return err
}

func cellCountFault(n int) error {
	return fmt.Errorf("%s, but a 9x9 board has 81 (other sizes have 16, 36, 144, 256 or 625)", plural(n, "cell"))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// cellOf reads a cell that stands by itself: a symbol, a number of any width
// such as 12, 05 or 5.0, or a program's word for nothing.
func cellOf(token string) (rune, bool) {
	if r, n := utf8.DecodeRuneInString(token); n == len(token) && n > 0 {
		return r, true
	}
	switch token {
	case "", "..", "__", "--", "**", "-1", "None", "null", "nil", "nan", "NaN", "NA":
		return '.', true
	}
	if !isNumeral(rune(token[0])) || len(token) > 2 && !strings.Contains(token, ".") {
		return 0, false
	}
	number, err := strconv.ParseFloat(token, 64)
	if err != nil || number > graph.MaxSize || number != float64(int(number)) {
		return 0, false
	}
	return rune(("0" + fromOne)[int(number)]), true
}

// cellsOf reads tokens that hold a cell each.
func cellsOf(tokens []string) (string, error) {
	var cells strings.Builder
	cells.Grow(len(tokens))
	for i, token := range tokens {
		cell, ok := cellOf(token)
		small := len(tokens) <= classicSize || len(tokens) == classicCells
		if !ok || small && len(token) > 1 && isLetter(cell) {
			if arePencilMarks(tokens) {
				return "", errPencilMarks
			}
			return "", fmt.Errorf("cell %d is %.20q, which is neither a blank nor a digit", i+1, token)
		}
		cells.WriteRune(cell)
	}
	return cells.String(), nil
}

// arePencilMarks reports whether several tokens list candidates in rising order.
func arePencilMarks(tokens []string) bool {
	lists := 0
	for _, token := range tokens {
		rising := len(token) > 1 && all(token, isNumeral)
		for i := 1; rising && i < len(token); i++ {
			rising = token[i] > token[i-1]
		}
		if rising && token[0] != '0' {
			lists++
		}
	}
	return lists > 1 && len(tokens)%classicSize == 0
}
