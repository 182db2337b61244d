package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/nn/train"
)

// Run is the metrics of a training run.
type Run = Side[[]train.Metric]

// Axis is what curves are drawn against.
type Axis string

// The axes.
const (
	Step    Axis = "step"
	Seconds Axis = "seconds"
)

// panel is one of the charts of a training figure.
type panel struct {
	title, note string
	isShare     bool
	// validation panels have a point only where a metric has a validation.
	validation bool
	// cells panels have no point for nbp, which sees no solutions.
	cells bool
	value func(train.Metric) float64
}

// panelsFor returns the four charts. Where every run is of nbp, its own figures replace those of cells.
func panelsFor(runs []Run) []panel {
	const training, heldOut = "On training batches", "On held-out puzzles"
	panels := []panel{
		{title: "Loss", note: training, value: func(m train.Metric) float64 { return m.Loss }},
		{title: "Blank cells right", note: training, isShare: true, cells: true, value: func(m train.Metric) float64 { return m.CellAccuracy }},
		{title: "Puzzles solved", note: heldOut, isShare: true, validation: true, value: func(m train.Metric) float64 { return m.Validation.PuzzleAccuracy }},
		{title: "Blank cells right", note: heldOut, isShare: true, validation: true, cells: true, value: func(m train.Metric) float64 { return m.Validation.CellAccuracy }},
	}
	for _, run := range runs {
		if slices.ContainsFunc(slices.Concat(run.Seeds...), func(m train.Metric) bool { return m.Solved == nil }) {
			return panels
		}
	}
	panels[1] = panel{title: "Attempts solved", note: training, isShare: true, value: func(m train.Metric) float64 { return *m.Solved }}
	panels[3] = panel{title: "Mean rounds", note: heldOut, validation: true, value: func(m train.Metric) float64 { return m.Validation.MeanRounds }}
	return panels
}

const (
	trainingWidth, panelsHeight = vg.Length(720), vg.Length(470)
	// marksPerCurve is enough to tell the runs apart.
	marksPerCurve = 10
)

// Training draws the loss and accuracy of runs, all runs on each chart.
func Training(runs []Run, x Axis) Figure {
	var names legend
	for _, run := range runs {
		names = append(names, run.Name)
	}
	legendHeight := names.height()
	return Figure{trainingWidth, panelsHeight + legendHeight, func(c draw.Canvas) {
		names.draw(c)
		tiles := draw.Tiles{Rows: 2, Cols: 2, PadTop: legendHeight, PadX: 2 * margin, PadY: margin}
		for i, panel := range panelsFor(runs) {
			panel.draw(tiles.At(c, i%2, i/2), runs, x)
		}
	}}
}

func (p panel) draw(c draw.Canvas, runs []Run, x Axis) {
	chart, note := newChart(string(x)), "No run has been validated yet"
	var curves [][]point
	for _, run := range runs {
		seeds := make([][]point, len(run.Seeds))
		for i, metrics := range run.Seeds {
			for _, metric := range metrics {
				// Every panel spans the same time, whichever points it has.
				at := x.of(metric)
				chart.X.Max = max(chart.X.Max, at)
				if (!p.validation || metric.Validation != nil) && (!p.cells || metric.Solved == nil) {
					seeds[i], note = append(seeds[i], exactPoint(at, p.value(metric))), p.note
				}
			}
		}
		curves = append(curves, meanOf(seeds))
	}
	if slices.ContainsFunc(runs, func(run Run) bool { return len(run.Seeds) > 1 }) {
		note += "; " + seedsNote
	}
	drawBanded(chart, curves, marksPerCurve)
	spanFromZero(&chart.X, 1)
	if p.isShare {
		spanShares(&chart.Y)
	} else {
		spanFromZero(&chart.Y, 1e-6)
	}
	chart.Draw(heading(c, p.title, note))
}

func (x Axis) of(metric train.Metric) float64 {
	if x == Seconds {
		return metric.Seconds
	}
	return float64(metric.Step)
}
