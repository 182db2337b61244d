package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
)

// token is a stretch of a line between delimiters.
type token struct {
	text   string
	column int // how many field separators come before it
}

func tokensOf(line string) []token {
	var tokens []token
	start, column := 0, 0
	for i := 0; i <= len(line); i++ {
		b := byte(' ')
		if i < len(line) {
			b = line[i]
		}
		separates := false
		switch b {
		case ',', ';', '\t', '|', ':':
			separates = true
		case ' ', '"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '=', '/', '#', '&':
		default:
			continue
		}
		if i > start {
			tokens = append(tokens, token{line[start:i], column})
		}
		if start = i + 1; separates {
			column++
		}
	}
	return tokens
}

// mostlyCells reports whether text is made of cells, but for a slip or two.
func mostlyCells(text string) bool {
	marks := count(text, isCellMark)
	if len(text) > 12*12-classicSize && len(text) < 2*graph.MaxSize*graph.MaxSize && marks*4 > len(text) {
		// A large board has letters too.
		marks += count(text, func(r rune) bool { return isLetter(r) && !isCellMark(r) })
	}
	return marks*100 >= utf8.RuneCountInString(text)*85
}

// isRuledLine reports whether text is drawn with the marks of blanks, as in
// ------ or .---.---. An empty board keeps to one mark.
func isRuledLine(text string) bool {
	return strings.Trim(text, "-_*") == "" || all(text, isBlankMark) && !repeatsOneBlank(text)
}

// candidate is a board found on a line.
type candidate struct {
	token
	board graph.Board
}

// scanLine returns the largest boards among tokens, and the longest token that
// seems meant for a board but is none.
func scanLine(tokens []token) (boards []candidate, broken token) {
	for _, tok := range joinGroups(tokens) {
		const fewestCells = 4 * 4
		if len(tok.text) < fewestCells-2 {
			if broken.text == "" && isScientific(tok.text) {
				broken = tok
			}
			continue
		}
		board, err := decode(tok.text)
		switch {
		case err != nil:
			if len(tok.text) > len(broken.text) && (mostlyCells(tok.text) || utf8.RuneCountInString(tok.text) == classicCells) {
				broken = tok
			}
		case len(tokens) > 1 && len(tok.text) < classicCells && isRuledLine(tok.text):
		case len(boards) == 0 || len(tok.text) > len(boards[0].text):
			boards = []candidate{{tok, board}}
		case len(tok.text) == len(boards[0].text):
			boards = append(boards, candidate{tok, board})
		}
	}
	return boards, broken
}

// joinGroups makes one token of a board that is written in rows or in boxes'
// rows. The groups must be equal, or an id could make up for a missing cell.
func joinGroups(tokens []token) []token {
	var joined []token
	for len(tokens) > 0 {
		width, run := len(tokens[0].text), 0
		for run < len(tokens) && len(tokens[run].text) == width && (width > classicSize || count(tokens[run].text, isCellMark) > 0 || width > 3) {
			run++
		}
		run = max(run, 1)
		groups := groupsPerBoard(width, run)
		for part := range slices.Chunk(tokens[:run], groups) {
			whole := part[0]
			for _, group := range part[1:] {
				whole.text += group.text
			}
			joined = append(joined, whole)
		}
		tokens = tokens[run:]
	}
	return joined
}

// groupsPerBoard returns how many of a run of groups make a board, if the run
// is one board or two, and otherwise 1.
func groupsPerBoard(width, run int) int {
	for _, size := range sizes {
		if run < 3 || size == 4 {
			continue
		}
		boxRows, boxCols := graphOf(size).Box()
		if width == size || width == boxCols && size >= classicSize || size == classicSize && width == size*boxRows {
			if groups := size * size / width; run == groups || run == 2*groups {
				return groups
			}
		}
	}
	return 1
}
