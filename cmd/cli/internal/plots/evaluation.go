package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const curveWidth = vg.Length(440)

// Evaluation draws the share of puzzles solved against the round budget, and
// each cell's accuracy as a map of the board. An exact engine has no rounds, so
// it gets only the map. Of several sizes of board, the map shows the commonest.
func Evaluation(report eval.Report) (Figure, error) {
	if len(report.BySize) == 0 {
		return Figure{}, errors.New("no puzzle was evaluated, so there is nothing to plot")
	}
	commonest := slices.MaxFunc(report.BySize, func(a, b eval.SizeScore) int { return cmp.Compare(a.Puzzles, b.Puzzles) })
	cells := report.ByCell[slices.Index(report.BySize, commonest)]
	g, err := graph.OfSize(cells.Size)
	if err != nil {
		return Figure{}, err
	}
	note := fmt.Sprintf("%s of %dx%d, engine %s", counted(commonest.Puzzles, "puzzle"), g.Size(), g.Size(), report.Engine)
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
	var curve, band plotter.XYs
	for _, score := range report.ByRounds {
		x := math.Log2(float64(score.Rounds))
		curve = append(curve, plotter.XY{X: x, Y: score.Accuracy})
		band = slices.Concat(plotter.XYs{{X: x, Y: score.High}}, band, plotter.XYs{{X: x, Y: score.Low}})
	}
	last, end := report.ByRounds[len(report.ByRounds)-1], curve[len(curve)-1]

	chart, tint := newChart("round budget (log scale)"), blue
	tint.A = 0x30
	// The outline shows the interval of a single point, whose band has no width.
	chart.Add(&plotter.Polygon{XYs: []plotter.XYs{band}, Color: tint, LineStyle: draw.LineStyle{Color: tint, Width: 0.5}})
	newPen(0).curve(chart, curve, 1)
	spanShares(&chart.Y)
	chart.X.Min, chart.X.Max, chart.X.Tick.Marker = -0.3, end.X+0.3, budgetTicks(last.Rounds)

	title := fmt.Sprintf("Solved by the network: %s within %s", percent(last.Accuracy), counted(last.Rounds, "round"))
	note := fmt.Sprintf("%s of %s, %s model, engine %s; the band is the 95%% interval",
		counted(report.Puzzles, "puzzle"), report.Name, report.Model, report.Engine)
	chart.Draw(heading(c, title, note))
}

// budgetTicks marks the powers of two up to a budget, and names those that there is room for.
func budgetTicks(budget int) (ticks plot.ConstantTicks) {
	const mostLabels = 9
	powers := int(math.Log2(float64(budget)))
	for power := range powers + 1 {
		tick := plot.Tick{Value: float64(power)}
		if (powers-power)%(powers/mostLabels+1) == 0 {
			tick.Label = grouped(1 << power)
		}
		ticks = append(ticks, tick)
	}
	return ticks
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
