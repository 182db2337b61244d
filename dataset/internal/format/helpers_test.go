package format

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	// sparse starts with a blank, and its last three rows are nearly empty.
	sparse = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
)

var sizes = []int{9, 16, 6, 4, 8, 10, 12, 25}

func graphOf(size int) *graph.Graph {
	g, _ := graph.OfSize(size)
	return g
}

// pairOf returns a puzzle of a size, with about half of its cells given, and a solution.
func pairOf(size int, seed uint64) (puzzle, solution graph.Board) {
	g, random := graphOf(size), rand.New(rand.NewPCG(seed, 0))
	boxRows, boxCols := g.Box()
	names := random.Perm(size)
	givens, digits := make([]uint8, g.Cells()), make([]uint8, g.Cells())
	for cell := range g.Cells() {
		row, col := cell/size, cell%size
		digits[cell] = uint8(names[(row%boxRows*boxCols+row/boxRows+col)%size] + 1)
		if random.IntN(2) == 0 {
			givens[cell] = digits[cell]
		}
	}
	puzzle, _ = g.Board(givens)
	solution, _ = g.Board(digits)
	return puzzle, solution
}

func linesOf(size int, seed uint64) (string, string) {
	puzzle, solution := pairOf(size, seed)
	return puzzle.String(), solution.String()
}

func blanks(board, blank string) string { return strings.ReplaceAll(board, ".", blank) }

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

// drawing says how to lay a board out in rows.
type drawing struct {
	blank                  string // "." if empty; "none" for an empty field
	open, cell, box, close string // before a row, between cells, between boxes, after it
	top, band, row         string // lines around the grid, between bands, between the other rows
	digit                  func(int) string
}

func (d drawing) rows(board string) (rows []string) {
	size := sizeWith(len(board))
	boxRows, boxCols := graphOf(size).Box()
	rule := func(line string) {
		if line != "" {
			rows = append(rows, strings.TrimSuffix(line, "\n"))
		}
	}
	rule(d.top)
	for r := range size {
		if r > 0 && r%boxRows == 0 && d.band != "" {
			rule(d.band)
		} else if r > 0 {
			rule(d.row)
		}
		text := strings.ReplaceAll(d.open, "#", fmt.Sprint(r+1))
		for c := range size {
			if c > 0 && c%boxCols == 0 && d.box != "" {
				text += d.box
			} else if c > 0 {
				text += d.cell
			}
			symbol := board[r*size+c : r*size+c+1]
			switch {
			case symbol == "." && d.blank == "none":
			case symbol == "." && d.blank != "":
				text += d.blank
			case symbol != "." && d.digit != nil:
				text += d.digit(strings.Index(string(fromOne), symbol) + 1)
			default:
				text += symbol
			}
		}
		rows = append(rows, text+d.close)
	}
	rule(d.top)
	return rows
}

func (d drawing) of(board string) string { return lines(d.rows(board)...) }

func spelled(a alphabet) func(int) string {
	return func(digit int) string { return string(a[digit-1]) }
}

func printed(format string) func(int) string {
	return func(digit int) string { return fmt.Sprintf(format, digit) }
}

func spread(board, separator, blank string) string {
	return strings.ReplaceAll(strings.Join(strings.Split(board, ""), separator), ".", blank)
}

// describe spells an entry as the tests' expectations do.
func describe(e Entry) string {
	if e.Err != nil {
		return fmt.Sprintf("!%d: %v", e.Line, e.Err)
	}
	if e.Problem != nil {
		return asJSON(e.Problem)
	}
	text := e.Puzzle.String()
	if !e.Solution.IsZero() {
		text += " " + e.Solution.String()
	}
	if terms := e.Puzzle.Graph().Variant(); terms != "" {
		text += " " + terms
	}
	if e.SolutionErr != nil {
		text += " unreadable"
	}
	if e.Rated {
		text += fmt.Sprint(" ", e.Rating)
	}
	return text
}

// readAll gives each bad record, even if nothing reads.
func readAll(t testing.TB, r io.Reader) (got []string) {
	t.Helper()
	err := Options{ctx: t.Context()}.read(r, sectionOf(r), func(e Entry) bool {
		got = append(got, describe(e))
		return true
	})
	if err != nil {
		got = append(got, "!fatal: "+err.Error())
	}
	return got
}

// matches compares entries. A fault is wanted as "!LINE: words in its message".
func matches(got, want string) bool {
	where, words, _ := strings.Cut(want, ": ")
	return got == want || want[0] == '!' && strings.HasPrefix(got, where+": ") && strings.Contains(got, words)
}

func expect(t *testing.T, input string, want ...string) {
	t.Helper()
	if got := readAll(t, strings.NewReader(input)); !slices.EqualFunc(got, want, matches) {
		t.Errorf("input: %.300q\ngot:\n%.600s\nwant:\n%.300s", input, lines(got...), lines(want...))
	}
}

// sample is an input and what it reads as.
type sample struct {
	name, input string
	want        []string
}

func reads(name, input string, want ...string) sample { return sample{name, input, want} }

func check(t *testing.T, samples []sample) {
	t.Helper()
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) { expect(t, s.input, s.want...) })
	}
}
