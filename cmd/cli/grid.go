package cli

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/outline"
	"github.com/sudokugnn/sudokugnn/graph"
)

// gridStyle holds what stands on either side of a given, and of a digit that was filled in.
type gridStyle struct{ given, filled [2]string }

var (
	plainGrid  = gridStyle{given: [2]string{"[", "]"}, filled: [2]string{" ", " "}}
	colourGrid = gridStyle{given: [2]string{" \x1b[1m", "\x1b[0m "}, filled: [2]string{" \x1b[36m", "\x1b[0m "}}
)

// gridStyleFor picks colour on a terminal, unless the user's settings forbid it.
func gridStyleFor(out io.Writer) gridStyle {
	if os.Getenv("NO_COLOR") == "" && takesEscapes(out) {
		return colourGrid
	}
	return plainGrid
}

// appendGrid draws a board, with the givens of its puzzle set apart.
func (s gridStyle) appendGrid(text []byte, puzzle, board graph.Board) []byte {
	g := board.Graph()
	frame, width := frameOf(g), digitWidth(g)
	for cell := range g.Cells() {
		digit, sides := g.DigitName(board.At(cell)), s.filled
		if puzzle.At(cell) != 0 {
			sides = s.given
		}
		for _, part := range [...]string{frame[cell], strings.Repeat(" ", width-len(digit)), sides[0], digit, sides[1]} {
			text = append(text, part...)
		}
	}
	return append(text, frame[g.Cells()]...)
}

// digitWidth is the number of columns that the highest digit takes.
func digitWidth(g *graph.Graph) int { return len(g.DigitName(uint8(g.Size()))) }

// wall is what stands between two cells.
type wall int

const (
	noWall wall = iota
	lightWall
	heavyWall
	// brokenWall is a heavy one that a cage passes through.
	brokenWall
)

var (
	uprightWalls = [...]string{" ", "│", "┃", "╏"}
	levelWalls   = [...]string{" ", "─", "━", "╍"}
	// joints is indexed by the walls above, to the right, below and to the left, as digits in base 3.
	joints = []rune(" ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋")
)

// frameOf returns a board's drawing without its digits: the text before each cell, and after the last.
var frameOf = graph.Derived(func(g *graph.Graph) []string {
	return strings.Split(gridFrame{outline.Of(g), g}.String(), digitPlace)
})

// digitPlace stands for a digit and the column on either side of it.
const digitPlace = "\x00"

// gridFrame draws the rules of a board in text.
type gridFrame struct {
	outline.Outline
	g *graph.Graph
}

func (f gridFrame) String() string {
	// A line between rows or columns takes room only if it has a wall somewhere.
	size := f.g.Size()
	rowLines, colLines := make([]bool, size+1), make([]bool, size+1)
	for line := range size + 1 {
		for along := range size {
			rowLines[line] = rowLines[line] || f.above(line, along) != noWall
			colLines[line] = colLines[line] || f.leftOf(along, line) != noWall
		}
	}
	var text strings.Builder
	write := func(row int, onLine, between func(row, col int) string) {
		for col, hasLine := range colLines {
			if hasLine {
				text.WriteString(onLine(row, col))
			}
			if col < size {
				text.WriteString(between(row, col))
			}
		}
		text.WriteByte('\n')
	}
	for row, hasLine := range rowLines {
		if hasLine {
			write(row, f.joint, f.top)
		}
		if row < size {
			write(row, func(row, col int) string { return uprightWalls[f.leftOf(row, col)] }, f.cell)
		}
	}
	return text.String() + f.key()
}

func (f gridFrame) above(row, col int) wall  { return f.between(row-1, col, row, col) }
func (f gridFrame) leftOf(row, col int) wall { return f.between(row, col-1, row, col) }

// between gives light walls to cages if there are any, and otherwise to regions.
func (f gridFrame) between(rowA, colA, rowB, colB int) wall {
	newRegion, cageA, cageB := f.Region(rowA, colA) != f.Region(rowB, colB), f.Cage(rowA, colA), f.Cage(rowB, colB)
	switch {
	case !newRegion && cageA == cageB:
		return noWall
	case !newRegion || f.g.Cages() == 0:
		return lightWall
	case cageA == cageB && cageA != outline.None:
		return brokenWall
	}
	return heavyWall
}

// joint is the top left corner of a cell.
func (f gridFrame) joint(row, col int) string {
	index := 0
	for _, w := range []wall{f.leftOf(row-1, col), f.above(row, col), f.leftOf(row, col), f.above(row, col-1)} {
		index = 3*index + int(min(w, heavyWall))
	}
	return string(joints[index])
}

// top is the wall above a cell, on which a cage's sum is written.
func (f gridFrame) top(row, col int) string {
	width, sum := digitWidth(f.g)+2, f.Sums[row*f.g.Size()+col]
	if f.hasMarks() {
		width += 2
	}
	return sum + strings.Repeat(levelWalls[f.above(row, col)], width-len(sum))
}

func (f gridFrame) hasMarks() bool { return f.Diagonal || f.Windoku || len(f.Houses) > 0 }

// cell is the place of a digit, between the marks of its houses.
func (f gridFrame) cell(row, col int) string {
	if !f.hasMarks() {
		return digitPlace
	}
	var diagonal, window string
	switch falling, rising := row == col, row+col == f.g.Size()-1; {
	case !f.Diagonal:
	case falling && rising:
		diagonal = "╳"
	case falling:
		diagonal = "╲"
	case rising:
		diagonal = "╱"
	}
	if f.Window(row, col) != outline.None {
		window = "░"
	}
	return cmp.Or(diagonal, window, " ") + digitPlace + cmp.Or(f.Houses[row*f.g.Size()+col], window, diagonal, " ")
}

func (f gridFrame) key() (text string) {
	if f.g.Cages() > 0 {
		text += "cages have their sums at the top left, and go on through broken walls (╏ ╍)\n"
	}
	if f.Diagonal {
		text += "each diagonal (╲ ╱) holds every digit\n"
	}
	if f.Windoku {
		text += "each window (░) holds every digit\n"
	}
	for _, note := range f.Notes {
		text += note + "\n"
	}
	for _, rule := range f.Rules {
		text += rule.Name + ": " + rule.Help + "\n"
		const width = 80
		line := ""
		for i, place := range rule.Places {
			line += "  " + place
			if i+1 == len(rule.Places) || len(line)+len("  "+rule.Places[i+1]) > width {
				text, line = text+line+"\n", ""
			}
		}
	}
	return text
}
