package plots

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const curveWidth, curveHeight = vg.Length(440), vg.Length(360)

// Evaluation draws the share of puzzles solved against the round budget, and
// each cell's accuracy as a map of the board. An exact engine has no rounds, so
// it gets only the map, and problems get only the curve. Of several sizes of board, the map shows the commonest.
func Evaluation(report eval.Report) (Figure, error) {
	switch {
	case len(report.BySize) > 0:
	case len(report.ByRounds) > 0 && report.Puzzles > 0:
		return Figure{curveWidth + 2*margin, curveHeight, func(c draw.Canvas) { drawCurve(c, report) }}, nil
	default:
		return Figure{}, errors.New("no board was evaluated and no network ran, so there is nothing to plot")
	}
	commonest := slices.MaxFunc(report.BySize, func(a, b eval.SizeScore) int { return cmp.Compare(a.Puzzles, b.Puzzles) })
	cells := report.ByCell[slices.Index(report.BySize, commonest)]
	terms := ""
	if slices.ContainsFunc(report.ByVariant, func(s eval.VariantScore) bool {
		return strings.Contains(s.Variant, "jigsaw") || strings.Contains(s.Variant, "latin")
	}) {
		terms = "latin" // the puzzles have no boxes in common
	}
	g, err := graph.NewVariant(cells.Size, terms)
	if err != nil {
		return Figure{}, err
	}
	note := fmt.Sprintf("%s of %dx%d, engine %s", words.Count(commonest.Puzzles, "puzzle"), g.Size(), g.Size(), report.Engine)
	if report.Engine == infer.Hybrid {
		note += " with its exact search"
	}

	side, left := vg.Length(max(270, 17*g.Size())), vg.Length(0)
	if len(report.ByRounds) > 0 {
		left = curveWidth + 2*margin
	}
	return Figure{left + side + 2*margin, side + headingHeight + keyHeight + 2*margin, func(c draw.Canvas) {
		if left > 0 {
			drawCurve(draw.Crop(c, 0, -side-2*margin, 0, 0), report)
		}
		drawMap(heading(draw.Crop(c, left, 0, 0, 0), "Blanks filled correctly, by cell (%)", note), g, cells)
	}}, nil
}

func drawCurve(c draw.Canvas, report eval.Report) {
	last := report.ByRounds[len(report.ByRounds)-1]
	title := fmt.Sprintf("Solved by the network: %s within %s", percent(last.Accuracy), words.Count(last.Rounds, "round"))
	if report.Blind {
		title += ", blind"
	}
	note := fmt.Sprintf("%s of %s, %s model, engine %s; the band is the 95%% interval",
		words.Count(report.Puzzles, "puzzle"), report.Name, report.Model, report.Engine)
	roundsChart([]Curve{{Seeds: []Solved{{ByRounds: report.ByRounds}}}}).Draw(heading(c, title, note))
}

func drawMap(c draw.Canvas, g *graph.Graph, cells eval.CellMap) {
	low := scaleStart(cells)
	key := drawGrid(c, g, min(0.04*vg.Length(g.Size()), 0.42), func(cell int) tile {
		blank, correct := cells.Blank[cell], cells.Correct[cell]
		if blank == 0 {
			return tile{fill: grey, label: "–"}
		}
		// Rounding down keeps 100 for a cell that was never wrong.
		return tile{fill: shade((float64(correct)/float64(blank) - low) / (1 - low)), label: fmt.Sprint(100 * correct / blank)}
	})
	if slices.Contains(cells.Blank, 0) {
		key = drawSample(key, tile{fill: grey, label: "–"}, "never blank")
	}
	drawScale(key, "", low)
}

// scaleStart is the whole tenth at or below the worst cell, so that a good model's map is not all one shade.
func scaleStart(cells eval.CellMap) float64 {
	tenths := 9
	for cell, blank := range cells.Blank {
		if blank > 0 {
			tenths = min(tenths, 10*cells.Correct[cell]/blank)
		}
	}
	return float64(tenths) / 10
}
