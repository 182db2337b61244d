package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A one-line record is a puzzle, perhaps its solution, and anything else around
// them: an id, a rating, a comment. A table without a header is read this way too.

// maxRowTokens is more tokens than any row of a grid has, labels included.
const maxRowTokens = graph.MaxSize + 5

// pairing remembers where the last line with both had its puzzle and its
// solution, so that a line that has lost one of them is noticed.
type pairing struct{ puzzle, solution int }

func (p pairing) known() bool { return p.puzzle != p.solution }

func isFull(board graph.Board) bool { return board.Clues() == board.Graph().Cells() }

// plainLine is the fast twin of readLine, for "puzzle" and "puzzle,solution".
func (p *pairing) plainLine(line string) (e Entry, ok bool) {
	puzzle, solution, paired := strings.Cut(line, ",")
	if len(puzzle) < classicCells {
		return e, false
	}
	if e.Puzzle, ok = decodePlain(puzzle); !ok || !paired {
		return e, ok && (!p.known() || p.solution != 0)
	}
	e.Solution, ok = decodePlain(solution)
	if ok = ok && len(solution) == len(puzzle) && isFull(e.Solution) && !isRounded(puzzle); ok {
		*p = pairing{0, 1}
	}
	return e, ok
}

var (
	// hodoku is a line of HoDoKu's library, where +4 is a digit that the player placed.
	hodoku = regexp.MustCompile(`^\s*:\d{4}[^:]*:[^:]*:([^:]*):`)
	placed = regexp.MustCompile(`\+[1-9]`)

	errNoPuzzleField = errors.New("the row has a solution but no puzzle")
)

// readLine reads a one-line record. It reports false for a line that is not
// meant for one.
func (p *pairing) readLine(line string) (Entry, bool) {
	if strings.Contains(line, "+") {
		if match := hodoku.FindStringSubmatch(line); match != nil {
			return decodePair(placed.ReplaceAllString(match[1], "."), ""), true
		}
	}
	if isSpacedOut(line) {
		return decodePair(strings.ReplaceAll(line, " ", "."), ""), true
	}
	tokens := tokensOf(strings.ReplaceAll(line, `\n`, " "))
	boards, broken := scanLine(tokens)
	if len(boards) == 0 {
		return readBoardless(line, tokens, broken)
	}
	cells := len(boards[0].text)
	if cells < classicCells && len(broken.text) > cells+2 {
		return decodePair(broken.text, ""), true // the small board was only an id
	}
	if len(broken.text) < cells*3/4 && !isScientific(broken.text) {
		broken = token{}
	}
	if len(boards) == 1 {
		return p.readLone(boards[0], broken, tokens), true
	}
	return p.readPair(boards), true
}

// isSpacedOut reports whether line is a 9x9 board with spaces for blanks.
func isSpacedOut(line string) bool {
	return len(line) == classicCells && strings.Contains(line, "  ") && len(strings.Fields(line)) > classicSize &&
		all(line, func(r rune) bool { return r == ' ' || r >= '1' && r <= '9' }) && !arePencilMarks(strings.Fields(line))
}

func (p *pairing) readLone(only candidate, broken token, tokens []token) Entry {
	if isFull(only.board) {
		// It may well be the solution of a puzzle that is damaged or gone.
		if broken.text != "" {
			return decodePair(broken.text, "")
		}
		if p.known() && only.column == p.solution {
			return Entry{Err: errNoPuzzleField}
		}
	}
	if broken.text == "" && p.known() && only.column == p.puzzle {
		if at := slices.IndexFunc(tokens, func(tok token) bool { return tok.column == p.solution }); at >= 0 {
			broken = tokens[at]
		}
	}
	if broken.text == "" {
		return Entry{Puzzle: only.board}
	}
	return decodeFields(only.text, broken.text)
}

func (p *pairing) readPair(boards []candidate) Entry {
	puzzle, solution := boards[0], boards[1]
	if !isFull(solution.board) && solution.board.Clues() > 0 && (isFull(puzzle.board) || extends(puzzle.board, solution.board)) {
		puzzle, solution = solution, puzzle
	}
	// Further boards can only be further solutions, or an attempt at one.
	for _, other := range append(boards[2:], solution) {
		if !isFull(other.board) && other.board.Clues() > 0 && !extends(other.board, puzzle.board) {
			return Entry{Err: fmt.Errorf("%d boards on one line, and they are not a puzzle and its solution: "+
				"give each puzzle a line, or name the columns in a header", len(boards))}
		}
	}
	*p = pairing{puzzle.column, solution.column}
	return decodeFields(puzzle.text, solution.text)
}

// extends reports whether board has every given of puzzle, and more.
func extends(board, puzzle graph.Board) bool {
	for cell := range puzzle.Graph().Cells() {
		if given := puzzle.At(cell); given != 0 && given != board.At(cell) {
			return false
		}
	}
	return board.Clues() > puzzle.Clues()
}

// readBoardless reads a line on which no token is a board: it has a token for
// each cell, or is a broken record, or is no record at all.
func readBoardless(line string, tokens []token, broken token) (Entry, bool) {
	if utf8.RuneCountInString(broken.text) > graph.MaxSize || isScientific(broken.text) {
		// A stray delimiter may have split a board of the right length.
		if trimmed := strings.TrimSpace(line); sizeWith(utf8.RuneCountInString(trimmed)) > 0 {
			broken.text = trimmed
		}
		return decodePair(broken.text, ""), true
	}
	fields := splitFields(line, firstOf(line, ",\t;"))
	if len(tokens) <= maxRowTokens && len(fields) < 6*6 {
		return Entry{}, false
	}
	var cells []string
	for _, tok := range tokens {
		_, isCell := cellOf(tok.text)
		if isCell || all(tok.text, isCellMark) || len(cells) > 0 {
			cells = append(cells, tok.text)
		}
	}
	isCell := func(text string) bool { _, ok := cellOf(text); return ok || all(text, isCellMark) }
	for len(cells) > 0 && !isCell(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	marked := slices.ContainsFunc(cells, func(cell string) bool { return cell == "0" || all(cell, isBlankMark) })
	if len(fields) >= 6*6 && (!marked || sizeWith(len(fields)) > 0) && sizeWith(len(cells)) < classicSize {
		cells = fields // with empty fields for blanks
	}
	if len(cells) <= maxRowTokens || len(slices.DeleteFunc(slices.Clone(cells), isCell)) > len(cells)/4 {
		return Entry{}, false
	}
	return readSpread(cells), true
}

// readSpread reads a board, or two, with a token for each cell.
func readSpread(tokens []string) Entry {
	boards := [][]string{tokens}
	if half := len(tokens) / 2; sizeWith(half) > 0 && len(tokens)%2 == 0 {
		boards = [][]string{tokens[:half], tokens[half:]}
	} else if sizeWith(len(tokens)) == 0 {
		return Entry{Err: fmt.Errorf("%w; if some fields are not cells, name all the columns in a header", cellCountFault(len(tokens)))}
	}
	var found []candidate
	for _, tokens := range boards {
		cells, err := cellsOf(tokens)
		entry := Entry{Err: err}
		if err == nil {
			entry = decodePair(cells, "")
		}
		if entry.Err != nil && len(found) == 1 && !isFull(found[0].board) {
			return Entry{Puzzle: found[0].board, SolutionErr: entry.Err}
		}
		if entry.Err != nil || len(boards) == 1 {
			return entry
		}
		found = append(found, candidate{token{text: cells}, entry.Puzzle})
	}
	return new(pairing).readPair(found)
}
