package plots

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// Solved is what one evaluation solved: within each round budget, or else in what times, in rising order.
type Solved struct {
	Puzzles  int
	ByRounds []eval.RoundsScore
	Seconds  []float64
}

// Curve is what an evaluation solved.
type Curve = Side[Solved]

// Evaluations draws curves, which must not be empty, on one chart: against [Seconds], or else the round budget.
func Evaluations(curves []Curve, x Axis) Figure {
	const width, height = 640, 400
	title, chart, bands := "Solved by the network", roundsChart, "; each band is a 95% interval"
	if x == Seconds {
		title, chart, bands = "Solved", timeChart, ""
	}
	var names legend
	puzzles := curves[0].Seeds[0].Puzzles
	note := words.Count(puzzles, "puzzle")
	for _, curve := range curves {
		names = append(names, curve.Name)
		if slices.ContainsFunc(curve.Seeds, func(s Solved) bool { return s.Puzzles != puzzles }) {
			note = "The sets of puzzles differ in size"
		}
		if len(curve.Seeds) > 1 {
			bands = "; " + seedsNote
		}
	}
	return Figure{width, height + names.height(), func(c draw.Canvas) {
		c = heading(c, title, note+bands)
		names.draw(c)
		chart(curves).Draw(draw.Crop(c, 0, 0, 0, -names.height()))
	}}
}

// sharesChart draws the points of each curve's seeds as their mean.
func sharesChart(label string, curves []Curve, pointsOf func(Solved) []point) *plot.Plot {
	chart, means := newChart(label), make([][]point, len(curves))
	for i, curve := range curves {
		var seeds [][]point
		for _, seed := range curve.Seeds {
			seeds = append(seeds, pointsOf(seed))
		}
		means[i] = meanOf(seeds)
	}
	drawBanded(chart, means, marksPerCurve)
	spanShares(&chart.Y)
	return chart
}

func roundsChart(curves []Curve) *plot.Plot {
	budget := 1
	chart := sharesChart("round budget (log scale)", curves, func(s Solved) (points []point) {
		for _, score := range s.ByRounds {
			points, budget = append(points, point{math.Log2(float64(score.Rounds)), score.Accuracy, score.Low, score.High}), max(budget, score.Rounds)
		}
		return points
	})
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

// timeChart spans whole powers of ten, from a microsecond at least.
func timeChart(curves []Curve) *plot.Plot {
	const pointsPerPower, shortest, longest = 12, 1e-6, 1e6
	first, last := math.Inf(1), math.Log10(shortest)
	for _, curve := range curves {
		for _, seed := range curve.Seeds {
			for _, seconds := range seed.Seconds {
				power := math.Log10(min(max(seconds, shortest), longest))
				first, last = min(first, math.Floor(power)), max(last, math.Ceil(power))
			}
		}
	}
	first = min(first, last-1)
	chart := sharesChart("time allowed for a puzzle (log scale)", curves, func(s Solved) (points []point) {
		for i := first * pointsPerPower; i <= last*pointsPerPower; i++ {
			solved, _ := slices.BinarySearch(s.Seconds, math.Nextafter(math.Pow(10, i/pointsPerPower), math.Inf(1)))
			points = append(points, exactPoint(i/pointsPerPower, float64(solved)/float64(s.Puzzles)))
		}
		return points
	})
	var ticks plot.ConstantTicks
	for power := first; power <= last; power++ {
		ticks = append(ticks, plot.Tick{Value: power, Label: time.Duration(math.Round(math.Pow(10, power+9))).String()})
	}
	chart.X.Min, chart.X.Max, chart.X.Tick.Marker = first-0.1, last+0.1, ticks
	return chart
}
