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
			// A given is at fault only against another given.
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
