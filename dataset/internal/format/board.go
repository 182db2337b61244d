package format

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

const (
	classicSize  = 9
	classicCells = classicSize * classicSize
)

// board is what a record has in the place of a board. The zero board is none.
type board struct {
	cells  string // as the file spells them: a symbol each or, on a large board, numbers and spaces
	count  int    // of those cells
	digits string // a byte for each cell, with 0 for a blank, unless err is set
	err    error
}

// boardOf reads a board with a symbol for each cell.
func boardOf(cells string) board {
	b := board{cells: cells, count: utf8.RuneCountInString(cells)}
	if size := sizeWith(b.count); size == 0 || size > graph.MaxSize {
		b.err = lengthFault(cells)
	} else if a, err := alphabetOf(cells, size); err != nil {
		b.err = err
	} else {
		b.digits, b.err = a.digits(cells, size)
	}
	return b
}

// boardOfCells reads tokens that hold a cell each.
func boardOfCells(tokens []string) board {
	if sizeWith(len(tokens)) > graph.MaxSize {
		return boardOfNumbers(tokens, false)
	}
	cells, err := symbolsOf(tokens)
	if err == nil {
		return boardOf(cells)
	}
	if arePencilMarks(tokens) {
		err = errPencilMarks
	}
	return board{cells: strings.Join(tokens, ""), count: len(tokens), err: err}
}

// symbolsOf spells each token as one symbol.
func symbolsOf(tokens []string) (string, error) {
	size, symbols := sizeWith(len(tokens)), make([]byte, 0, len(tokens))
	for i, token := range tokens {
		switch n, ok := numberOf(token); {
		case utf8.RuneCountInString(token) == 1:
			symbols = append(symbols, token...)
		case !ok || n > graph.MaxSize || n > classicSize && size > 5 && size <= classicSize:
			return "", &strayError{max(size, 1), i, token}
		default:
			symbols = append(symbols, (".0" + fromOne)[n+1])
		}
	}
	return string(symbols), nil
}

// boardOfNumbers reads a square of numbers. They count from 0 if the form says so, or if 0 is not the blank.
func boardOfNumbers(tokens []string, fromZero bool) board {
	b, size := board{cells: strings.Join(tokens, " "), count: len(tokens)}, sizeWith(len(tokens))
	var uses [graph.MaxLargeSize + 1]int
	digits, marks := make([]byte, len(tokens)), 0
	for cell, token := range tokens {
		n, ok := numberOf(token)
		if !ok || n > size || n == size && fromZero {
			b.err = &strayError{size, cell, token}
			return b
		}
		digits[cell] = byte(n + 1)
		if n < 0 {
			marks++
		} else {
			uses[n]++
		}
	}
	if !fromZero {
		fromZero, b.err = zeroIsDigit(size, uses[0], marks > 0, uses[size] > 0)
	}
	if b.err != nil {
		return b
	} else if !fromZero {
		for cell := range digits {
			digits[cell] = max(digits[cell], 1) - 1
		}
	}
	b.digits = string(digits)
	return b
}

// zeroIsDigit tells the first digit from a blank, by the zeros of a board, its other blanks, and whether it has the digit size.
func zeroIsDigit(size, zeros int, hasMarks, hasLast bool) (bool, error) {
	if zeros > 0 && hasMarks && (hasLast || size <= classicSize) {
		return false, errZero
	}
	return size > classicSize && (zeros > 0 && hasMarks || zeros == size && !hasLast), nil
}

// sizeWith returns the size of the board that has so many cells, or 0.
func sizeWith(cells int) int {
	if size := int(math.Sqrt(float64(cells))); size*size == cells && isSize(size) {
		return size
	}
	return 0
}

func isSize(n int) bool { return n >= graph.MinSize && n <= graph.MaxLargeSize }

// boxWidth returns the columns of the usual box, or 0 for a size without boxes.
func boxWidth(size int) (cols int) {
	if g, err := graph.OfSize(size); err == nil {
		_, cols = g.Box()
	}
	return cols
}

func (b board) exists() bool   { return b.digits != "" || b.err != nil }
func (b board) size() int      { return sizeWith(len(b.digits)) }
func (b board) clues() int     { return len(b.digits) - strings.Count(b.digits, "\x00") }
func (b board) hasBlank() bool { return strings.IndexByte(b.digits, 0) >= 0 }
func (b board) isFull() bool   { return b.digits != "" && !b.hasBlank() }

// on puts the board under terms.
func (b board) on(terms string) (graph.Board, error) {
	g, err := graph.NewVariant(b.size(), terms)
	if err != nil {
		return graph.Board{}, err
	}
	return g.Board([]uint8(b.digits))
}

// isClashFree reports whether b keeps the classic rules.
func (b board) isClashFree() bool {
	classic, err := b.on("")
	return err == nil && classic.Check() == nil
}

// isMeant reports whether b is a board or a damaged one, rather than an id or words.
func (b board) isMeant() bool {
	return b.digits != "" || isScientific(b.cells) || b.count > graph.MaxSize &&
		mostlyCells(strings.ReplaceAll(b.cells, " ", "")) && strings.Count(b.cells, "-") != 4 // as a UUID has
}

// keeps reports whether b has every given of puzzle.
func (b board) keeps(puzzle board) bool {
	if len(b.digits) != len(puzzle.digits) {
		return false
	}
	for cell := range len(b.digits) {
		if given := puzzle.digits[cell]; given != 0 && given != b.digits[cell] {
			return false
		}
	}
	return true
}

// isMask reports whether b only says, in 0 and 1, which cells of another board are given.
func (b board) isMask() bool { return b.clues() > b.size() && strings.Trim(b.digits, "\x00\x01") == "" }

// An alphabet lists the symbols of the digits from 1 on.
type alphabet string

const (
	fromOne  alphabet = "123456789ABCDEFGHIJKLMNOP"
	fromZero alphabet = "0123456789ABCDEFGHIJKLMNO"
	fromA    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

// alphabetOf tells from the symbols that a board uses how it is written.
func alphabetOf(cells string, size int) (alphabet, error) {
	zeros := strings.Count(cells, "0")
	if size > classicSize {
		cells = strings.ToUpper(cells)
		lateLetters := strings.ReplaceAll(string(fromA[size-classicSize:size]), "X", "") // those that fromOne lacks
		if !strings.ContainsAny(cells, "123456789") && strings.ContainsAny(cells, lateLetters) {
			_, err := zeroIsDigit(size, zeros, strings.ContainsAny(cells, "._-*?"), true)
			return fromA, err
		}
	}
	isDigit, err := zeroIsDigit(size, zeros, zeros > 0 && strings.ContainsAny(cells, blankMarks), strings.IndexByte(cells, fromOne[size-1]) >= 0)
	if isDigit {
		return fromZero, nil
	}
	return fromOne, err
}

// digits reads the symbols of a board.
func (a alphabet) digits(cells string, size int) (string, error) {
	symbols := string(a[:size])
	if strings.Contains(symbols, "X") && !strings.ContainsAny(cells, "._-*?0") && strings.Count(strings.ToUpper(cells), "X") > size {
		return "", errors.New("the letter X may be a digit or a blank: write . for a blank")
	}
	var digitOf [utf8.RuneSelf]byte
	for i, symbol := range symbols {
		digitOf[symbol], digitOf[unicode.ToLower(symbol)] = byte(i+1), byte(i+1)
	}
	digits := make([]byte, 0, len(cells))
	for _, r := range cells {
		if r >= utf8.RuneSelf || digitOf[r] == 0 && r != '0' && !isBlankMark(r) {
			return "", &strayError{size, len(digits), string(r)}
		}
		digits = append(digits, digitOf[r])
	}
	return string(digits), nil
}

// strayError reports a cell that holds neither a digit nor a blank.
type strayError struct {
	size, cell int
	stray      string
}

func (e *strayError) Error() string {
	return fmt.Sprintf("r%dc%d (cell %d) is %.20q, which is neither a blank nor a digit of a %dx%[5]d board",
		e.cell/e.size+1, e.cell%e.size+1, e.cell+1, e.stray, e.size)
}

var (
	errZero        = errors.New("the board has 0 and another blank, so 0 may be a digit or a blank: write the digits from 1, with one kind of blank")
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
	return len(cells) == classicCells && cells[0] != '0' && strings.Count(cells[15:], "0") == classicCells-15 &&
		len(strings.TrimRight(cells, "0")) > classicSize && all(cells, isNumeral)
}

// arePencilMarks reports whether several tokens list candidates in rising order.
func arePencilMarks(tokens []string) bool {
	lists := countOf(tokens, func(token string) bool {
		return len(token) > 1 && token[0] != '0' && all(token, isNumeral) && slices.IsSorted([]byte(token)) && !repeats(token)
	})
	return lists > 1 && (len(tokens) == classicSize || len(tokens) == classicCells)
}

// lengthFault explains symbols that are too many or too few for any board.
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
	case sizeWith(n) > 0:
		return fmt.Errorf("%d cells with a symbol each, but a board above %dx%[2]d is written as numbers with spaces between", n, graph.MaxSize)
	}
	return cellCountFault(n)
}

func cellCountFault(n int) error {
	return fmt.Errorf("%s, but a 9x9 board has 81 (and other sizes the square of %d to %d)", words.Count(n, "cell"), graph.MinSize, graph.MaxLargeSize)
}
