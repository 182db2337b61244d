package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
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
	roundsChart(Curve{ByRounds: report.ByRounds}).Draw(heading(c, title, note))
}

// Curve is what one evaluation solved within each round budget, and its name in the legend.
type Curve struct {
	Name     string
	Puzzles  int
	ByRounds []eval.RoundsScore
}

// Evaluations draws curves, which must not be empty, on one chart.
func Evaluations(curves []Curve) Figure {
	const width, height = 640, 400
	var names legend
	note := words.Count(curves[0].Puzzles, "puzzle")
	for _, curve := range curves {
		if names = append(names, curve.Name); curve.Puzzles != curves[0].Puzzles {
			note = "The sets of puzzles differ in size"
		}
	}
	return Figure{width, height + names.height(), func(c draw.Canvas) {
		c = heading(c, "Solved by the network", note+"; each band is a 95% interval")
		names.draw(c)
		roundsChart(curves...).Draw(draw.Crop(c, 0, 0, 0, -names.height()))
	}}
}

func roundsChart(curves ...Curve) *plot.Plot {
	chart, budget := newChart("round budget (log scale)"), 1
	lines := make([]plotter.XYs, len(curves))
	for i, curve := range curves {
		var band plotter.XYs
		for _, score := range curve.ByRounds {
			x := math.Log2(float64(score.Rounds))
			lines[i], budget = append(lines[i], plotter.XY{X: x, Y: score.Accuracy}), max(budget, score.Rounds)
			band = slices.Concat(plotter.XYs{{X: x, Y: score.High}}, band, plotter.XYs{{X: x, Y: score.Low}})
		}
		tint := newPen(i).line.Color.(color.NRGBA)
		tint.A = uint8(max(0x30/len(curves), 0x18))
		// The outline shows the interval of a single point, whose band has no width.
		chart.Add(&plotter.Polygon{XYs: []plotter.XYs{band}, Color: tint, LineStyle: draw.LineStyle{Color: tint, Width: 0.5}})
	}
	for i, line := range lines {
		newPen(i).curve(chart, line, 1)
	}
	spanShares(&chart.Y)
	chart.X.Min, chart.X.Max, chart.X.Tick.Marker = -0.3, math.Log2(float64(budget))+0.3, budgetTicks(budget)
	return chart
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
