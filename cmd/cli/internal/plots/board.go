package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/outline"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Board draws the answer to a puzzle, which must not be the zero Board: its
// solution, or else the network's prediction, or else the puzzle itself. Each
// digit that is not a given is shaded by the network's belief in it.
func Board(result infer.Result) Figure {
	g := result.Puzzle.Graph()
	side, labelShare := vg.Length(max(396, 24*g.Size())), vg.Length(0.56)
	if g.Cages() > 0 { // the sums need room
		side, labelShare = max(side, vg.Length(36*g.Size())), 0.48
	}
	tiles, notes := boardTiles(result), noteLines(outline.Of(g), side)
	notesHeight := noteRow * vg.Length(len(notes))
	return Figure{side + 2*margin, side + headingHeight + notesHeight + keyHeight + 2*margin, func(c draw.Canvas) {
		title, note := describe(result)
		key := drawGrid(heading(c, title, note), g, labelShare, func(cell int) tile { return tiles[cell] })
		for i, line := range notes {
			c.FillText(regular(noteSize, muted), vg.Point{X: key.Min.X, Y: key.Max.Y - noteRow*vg.Length(i+1)}, line)
		}
		key = drawSample(key, tile{fill: grey, label: "5", bold: true}, "given")
		if fault := "clashes with a peer"; shown(result).Check() != nil {
			if g.Cages() > 0 {
				fault = "breaks a rule"
			}
			key = drawSample(key, tile{fill: white, label: "5", underlined: true}, fault)
		}
		if result.Beliefs != nil {
			drawScale(key, "confidence", 0)
		}
	}}
}

func shown(result infer.Result) graph.Board {
	return cmp.Or(result.Solution, result.Prediction, result.Puzzle)
}

func boardTiles(result infer.Result) []tile {
	board := shown(result)
	g, symbols := board.Graph(), board.String()
	tiles := make([]tile, g.Cells())
	for cell := range tiles {
		digit, given := board.At(cell), result.Puzzle.At(cell) != 0
		t := tile{fill: white, label: strings.Trim(symbols[cell:cell+1], "."), bold: given}
		if given {
			t.fill = grey
		} else if result.Beliefs != nil {
			t.fill = shade(float64(result.Beliefs[cell*g.Size()+int(digit)-1]))
		}
		for peer := range g.Peers(cell) {
			// A given is underlined only if it clashes with another given.
			t.underlined = t.underlined || digit != 0 && board.At(peer) == digit && (!given || result.Puzzle.At(peer) != 0)
		}
		if cage := g.CageOf(cell); cage >= 0 && digit != 0 && missesSum(board, cage) {
			t.underlined = t.underlined || !given || missesSum(result.Puzzle, cage)
		}
		tiles[cell] = t
	}
	return tiles
}

// missesSum reports whether a cage is full with the wrong sum, or has reached its sum with blanks to go.
func missesSum(board graph.Board, cage int) bool {
	left, full := board.Graph().CageSum(cage), true
	for cell := range board.Graph().Cage(cage) {
		left, full = left-int(board.At(cell)), full && board.At(cell) != 0
	}
	return left < 0 || full != (left == 0)
}

func describe(r infer.Result) (title, note string) {
	rounds := words.Count(r.Rounds, "round")
	switch {
	case r.Status == infer.Invalid:
		return "Invalid", r.Error
	case r.Status == infer.Unsolvable && r.Beliefs != nil:
		return "No solution exists", "The network's prediction is shown"
	case r.Status == infer.Unsolvable:
		return "No solution exists", "Proved by " + string(r.Engine)
	case r.Status == infer.GaveUp && r.Beliefs != nil:
		return "Not solved in " + rounds, "The network's last prediction without a guess"
	case r.Status == infer.GaveUp:
		return "Not solved", r.Error
	case r.Engine == infer.Rollout || r.Engine == infer.Branch:
		title, note = fmt.Sprintf("Solved by the network (%s) in %s", r.Engine, rounds), "Shaded by its belief in each digit at the end"
	case r.Beliefs != nil:
		title, note = fmt.Sprintf("Solved by %s, after the network's %s", r.Engine, rounds), "Shaded by the network's belief in each digit, before any guess"
	default:
		title, note = "Solved by "+string(r.Engine), "No network ran, so there is no confidence to shade"
	}
	if r.Status == infer.Multiple {
		note += "; other solutions exist"
	}
	return title, note
}

// houseTint marks diagonals and windows, and lets a cell's shade show through.
var houseTint = color.NRGBA{0xe6, 0x9f, 0x00, 0x90}

// lattice is where the cells of a board are on a canvas.
type lattice struct {
	draw.Canvas
	size int
	side vg.Length
}

// at returns a point by its distance, in cells, from the top and from the left.
func (l lattice) at(row, col float64) vg.Point {
	return vg.Point{X: l.Min.X + l.side*vg.Length(col), Y: l.Max.Y - l.side*vg.Length(row)}
}

// drawRules draws all that goes between the cells' shades and their digits.
func (l lattice) drawRules(rules outline.Outline) {
	end, thin := float64(l.size), draw.LineStyle{Color: rule, Width: 0.5}
	for line := 1.0; line < end; line++ {
		l.StrokeLines(thin, []vg.Point{l.at(line, 0), l.at(line, end)}, []vg.Point{l.at(0, line), l.at(end, line)})
	}
	if house := (draw.LineStyle{Color: houseTint, Width: l.side / 16}); rules.Diagonal {
		l.StrokeLines(house, []vg.Point{l.at(0, 0), l.at(end, end)}, []vg.Point{l.at(0, end), l.at(end, 0)})
	}
	l.drawBorder(rules.Window, 0.035, draw.LineStyle{Color: houseTint, Width: l.side * 0.07})
	l.drawBorder(rules.Cage, 0.1, draw.LineStyle{Color: muted, Width: 0.7, Dashes: []vg.Length{2, 1.5}})
	l.drawBorder(rules.Region, 0, draw.LineStyle{Color: ink, Width: 1.4})
	l.Stroke(vg.Rectangle{Min: l.at(end, 0), Max: l.at(0, end)}.Path())
}

// drawBorder draws round each area, inset by a share of a cell.
func (l lattice) drawBorder(area outline.Area, inset float64, style draw.LineStyle) {
	l.SetLineStyle(style)
	for cell := range l.size * l.size {
		row, col := cell/l.size, cell%l.size
		inside := func(down, right int) bool { return area(row+down, col+right) == area(row, col) }
		for _, out := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if area(row, col) == outline.None || inside(out[0], out[1]) {
				continue
			}
			// A side stops short at an outer corner, and reaches into the next cell at an inner one.
			end := func(down, right int) vg.Point {
				reach, overlap := 0.5, float64(style.Width/l.side)/2
				if !inside(down, right) {
					reach += overlap - inset
				} else if inside(down+out[0], right+out[1]) {
					reach += overlap + inset
				}
				return l.at(float64(row)+0.5+float64(out[0])*(0.5-inset)+float64(down)*reach, float64(col)+0.5+float64(out[1])*(0.5-inset)+float64(right)*reach)
			}
			l.StrokeLines(style, []vg.Point{end(out[1], out[0]), end(-out[1], -out[0])})
		}
	}
}

// drawCorners writes a cage's sum at the top left of a cell, and a house's letter at the bottom right.
func (l lattice) drawCorners(rules outline.Outline, cell int, background color.Color) {
	row, col := float64(cell/l.size), float64(cell%l.size)
	style := regular(0.24*l.side, ink)
	if sum := rules.Sums[cell]; sum != "" {
		from := l.at(row+0.29, col+0.075)
		fill(l.Canvas, vg.Rectangle{Min: from, Max: from.Add(vg.Point{X: style.Width(sum) + 1, Y: 0.215 * l.side})}, background)
		l.FillText(style, l.at(row+0.15, col+0.08), sum)
	}
	if letter := rules.Houses[cell]; letter != "" {
		style.Color, style.XAlign = blue, text.XRight
		l.FillText(style, l.at(row+0.72, col+0.87), letter)
	}
}

const noteRow = vg.Length(12)

// noteLines says what the marks of a variant mean, in lines that fit a width.
func noteLines(rules outline.Outline, width vg.Length) (lines []string) {
	var notes []string
	if len(rules.Sums) > 0 {
		notes = append(notes, "the digits of a dashed cage differ, and have the sum in its corner")
	}
	if rules.Diagonal {
		notes = append(notes, "each diagonal holds every digit")
	}
	if rules.Windoku {
		notes = append(notes, "each framed window holds every digit")
	}
	for _, note := range append(notes, rules.Notes...) {
		line := ""
		for word := range strings.FieldsSeq(note) {
			if regular(noteSize, muted).Width(line+word) > width {
				lines, line = append(lines, line), "    "
			}
			line += word + " "
		}
		lines = append(lines, line)
	}
	return lines
}
