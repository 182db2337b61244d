package plots

import (
	"cmp"
	"fmt"
	"strings"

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
	if g.Cages() > 0 || !g.HasOnlyUnitsAndCages() { // the sums need room
		side, labelShare = max(side, vg.Length(36*g.Size())), 0.48
	}
	if g.IsLarge() {
		side, labelShare = vg.Length(max(600, 15*g.Size())), 0.5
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
			if g.Cages() > 0 || !g.HasOnlyUnitsAndCages() {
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
	g := board.Graph()
	tiles := make([]tile, g.Cells())
	for cell := range tiles {
		digit, given := board.At(cell), result.Puzzle.At(cell) != 0
		t := tile{fill: white, label: strings.Trim(g.DigitName(digit), "."), bold: given}
		if given {
			t.fill = grey
		} else if result.Beliefs != nil && digit != 0 {
			t.fill = shade(float64(result.Beliefs[cell*g.Size()+int(digit)-1]))
		}
		tiles[cell] = t
	}
	// A given is underlined only if the givens break a rule by themselves.
	for _, cell := range board.Faults() {
		tiles[cell].underlined = result.Puzzle.At(cell) == 0
	}
	for _, cell := range result.Puzzle.Faults() {
		tiles[cell].underlined = true
	}
	return tiles
}

func describe(r infer.Result) (title, note string) {
	rounds := words.Count(r.Rounds, "round")
	switch {
	case r.Status == infer.Invalid:
		return "Invalid", r.Error
	case r.Status == infer.Unsolvable && r.Beliefs != nil:
		return "No solution exists", "The network's prediction is shown"
	case r.Status == infer.Unsolvable:
		return "No solution exists", cmp.Or(r.Error, "Proved by "+string(r.Engine))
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
	for _, rule := range rules.Rules {
		notes = append(notes, rule.Help)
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
