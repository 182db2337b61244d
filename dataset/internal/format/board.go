package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

// board is what a record has in the place of a board. The zero board is none.
type board struct {
	cells string // a character for each cell, as the file spells it
	plain string // as [graph.Board.String] spells it, unless err is set
	err   error
	// hasProse is set for a puzzle of f-puzzles with rules in words, and claimed is the solution that it carries.
	hasProse bool
	claimed  string
}

func boardOf(cells string) board {
	size := sizeWith(utf8.RuneCountInString(cells))
	if size == 0 {
		return board{cells: cells, err: lengthFault(cells)}
	}
	a, err := alphabetOf(cells, size)
	if err != nil {
		return board{cells: cells, err: err}
	}
	plain, err := a.respell(cells, size)
	return board{cells: cells, plain: plain, err: err}
}

// boardOfCells reads tokens that hold a cell each.
func boardOfCells(tokens []string) board {
	cells, err := cellsOf(tokens)
	if err == nil {
		return boardOf(cells)
	}
	if arePencilMarks(tokens) {
		err = errPencilMarks
	}
	return board{cells: strings.Join(tokens, ""), err: err}
}

func cellsOf(tokens []string) (string, error) {
	cells := make([]byte, 0, len(tokens))
	for i, token := range tokens {
		cell, ok := cellOf(token)
		if !ok || len(tokens) <= classicCells && sizeWith(len(tokens)) > 5 && len(token) > 1 && isLetter(cell) {
			return "", &strayError{max(sizeWith(len(tokens)), 1), i, token}
		}
		cells = utf8.AppendRune(cells, cell)
	}
	return string(cells), nil
}

func (b board) exists() bool   { return b.plain != "" || b.err != nil }
func (b board) isFull() bool   { return b.plain != "" && !b.hasBlank() }
func (b board) hasBlank() bool { return strings.Contains(b.plain, ".") }
func (b board) clues() int     { return len(b.plain) - strings.Count(b.plain, ".") }

// isMeant reports whether b is a board or a damaged one, rather than an id or words.
func (b board) isMeant() bool {
	return b.plain != "" || isScientific(b.cells) ||
		len(b.cells) > graph.MaxSize && mostlyCells(b.cells) && strings.Count(b.cells, "-") != 4 // as a UUID has
}

// keeps reports whether b has every given of puzzle.
func (b board) keeps(puzzle board) bool {
	if len(b.plain) != len(puzzle.plain) {
		return false
	}
	for cell := range len(b.plain) {
		if given := puzzle.plain[cell]; given != '.' && given != b.plain[cell] {
			return false
		}
	}
	return true
}

// isMask reports whether b only says, in 0 and 1, which cells of another board are given.
func (b board) isMask() bool {
	return b.clues() > sizeWith(len(b.plain)) && strings.Trim(b.plain, ".1") == ""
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
	return len(cells) == classicCells && cells[0] != '0' && strings.Count(cells[15:], "0") == classicCells-15 &&
		len(strings.TrimRight(cells, "0")) > classicSize && all(cells, isNumeral)
}

// arePencilMarks reports whether several tokens list candidates in rising order.
func arePencilMarks(tokens []string) bool {
	lists := 0
	for _, token := range tokens {
		if len(token) > 1 && token[0] != '0' && all(token, isNumeral) && slices.IsSorted([]byte(token)) && !repeats(token) {
			lists++
		}
	}
	return lists > 1 && (len(tokens) == classicSize || len(tokens) == classicCells)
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
	return cellCountFault(n)
}

func cellCountFault(n int) error {
	return fmt.Errorf("%s, but a 9x9 board has 81 (and other sizes the square of %d to %d)", words.Count(n, "cell"), graph.MinSize, graph.MaxSize)
}
