package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Side is a result under one seed or several, and its name in the legend.
type Side[Seed any] struct {
	Name  string
	Seeds []Seed
}

const seedsNote = "a band spans the seeds of a side"

// point is a value with the band around it.
type point struct{ x, y, low, high float64 }

func exactPoint(x, y float64) point { return point{x, y, y, y} }

// meanOf joins the curves of several seeds into their mean, in a band from the least to the greatest.
// It covers the stretch that all of them have, and between its points a curve keeps its last value.
func meanOf(seeds [][]point) (mean []point) {
	if len(seeds) == 1 {
		return seeds[0]
	}
	var places []float64
	for _, p := range slices.Concat(seeds...) {
		places = append(places, p.x)
	}
	slices.Sort(places)
places:
	for _, x := range slices.Compact(places) {
		joined := point{x, 0, math.Inf(1), math.Inf(-1)}
		for _, seed := range seeds {
			i, found := slices.BinarySearchFunc(seed, x, func(p point, x float64) int { return cmp.Compare(p.x, x) })
			if !found {
				if i == 0 || i == len(seed) {
					continue places
				}
				i--
			}
			y := seed[i].y
			joined = point{x, joined.y + y/float64(len(seeds)), min(joined.low, y), max(joined.high, y)}
		}
		mean = append(mean, joined)
	}
	return mean
}

// drawBanded adds curves to a chart, all bands under all lines, with about so many marks on each.
func drawBanded(chart *plot.Plot, curves [][]point, marks int) {
	for i, curve := range curves {
		band := make(plotter.XYs, 2*len(curve))
		for j, p := range curve {
			band[j], band[len(band)-1-j] = plotter.XY{X: p.x, Y: p.low}, plotter.XY{X: p.x, Y: p.high}
		}
		tint := newPen(i).line.Color.(color.NRGBA)
		tint.A = uint8(max(0x30/len(curves), 0x18))
		if slices.ContainsFunc(curve, func(p point) bool { return p.low < p.high }) {
			// The outline shows the interval of a single point, whose band has no width.
			chart.Add(&plotter.Polygon{XYs: []plotter.XYs{band}, Color: tint, LineStyle: draw.LineStyle{Color: tint, Width: 0.5}})
		}
	}
	for i, curve := range curves {
		var line plotter.XYs
		for _, p := range curve {
			line = append(line, plotter.XY{X: p.x, Y: p.y})
		}
		newPen(i).curve(chart, line, max(1, len(line)/marks))
	}
}
