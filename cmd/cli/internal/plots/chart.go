package plots

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// newChart returns empty axes, with faint lines across.
func newChart(xLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = regular(noteSize, muted).Font, muted
		axis.Tick.Label.Font, axis.Tick.Label.Color = regular(noteSize, muted).Font, muted
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = muted, muted, 3, 0
	}
	p.X.Label.Text, p.X.Label.Padding = xLabel, 4
	p.Y.Color, p.Y.Tick.Color = white, white
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: rule, Width: 0.5}})
	return p
}

// spanShares makes an axis run from 0% to 100%.
func spanShares(axis *plot.Axis) {
	var ticks plot.ConstantTicks
	for tick := 0; tick <= 100; tick += 20 {
		ticks = append(ticks, plot.Tick{Value: float64(tick) / 100, Label: fmt.Sprint(tick, "%")})
	}
	axis.Min, axis.Max, axis.Tick.Marker = 0, 1, ticks
}

// spanFromZero makes an axis run from 0 to a round number that holds its data,
// in steps of at least finest.
func spanFromZero(axis *plot.Axis, finest float64) {
	const mostSteps = 5
	top := max(axis.Max, finest)
	step := max(finest, math.Pow(10, math.Floor(math.Log10(top/mostSteps))))
	for _, factor := range []float64{2, 2.5, 2} { // 1, 2, 5, 10
		if top/step > mostSteps {
			step *= factor
		}
	}
	var ticks plot.ConstantTicks
	steps := math.Ceil(top / step)
	for i := 0.0; i <= steps; i++ {
		label := strconv.FormatFloat(i*step, 'g', 3, 64)
		if step >= 1 && top < 1e9 {
			label = grouped(int(i * step))
		}
		ticks = append(ticks, plot.Tick{Value: i * step, Label: label})
	}
	axis.Min, axis.Max, axis.Tick.Marker = 0, steps*step, ticks
}

// pen is the look of one curve.
type pen struct {
	line draw.LineStyle
	mark draw.GlyphStyle
}

// curve adds a line through points, with a mark on every so many of them, counted from the last.
func (pen pen) curve(p *plot.Plot, points plotter.XYs, markEvery int) {
	var marked plotter.XYs
	for i := len(points) - 1; i >= 0; i -= markEvery {
		marked = append(marked, points[i])
	}
	if len(points) > 0 {
		p.Add(&plotter.Line{XYs: points, LineStyle: pen.line}, &plotter.Scatter{XYs: marked, GlyphStyle: pen.mark})
	}
}

// sample draws a short piece of the curve, for a legend.
func (pen pen) sample(c draw.Canvas, from vg.Point, length vg.Length) {
	c.StrokeLine2(pen.line, from.X, from.Y, from.X+length, from.Y)
	c.DrawGlyphNoClip(pen.mark, vg.Point{X: from.X + length/2, Y: from.Y})
}

// newPen returns the look of the nth curve of a chart. The colours stay apart
// under colour blindness, and the marks in black and white.
func newPen(n int) pen {
	colours := []color.NRGBA{blue, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, ink}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{},
	}
	colour := colours[n%len(colours)]
	return pen{draw.LineStyle{Color: colour, Width: 1.4}, draw.GlyphStyle{Color: colour, Radius: 2.6, Shape: shapes[n%len(shapes)]}}
}

const (
	legendColumns = 3
	legendRow     = vg.Length(15)
)

// legend names the curves of a figure, in the order of their pens.
type legend []string

func (names legend) height() vg.Length {
	return margin + legendRow*vg.Length((len(names)+legendColumns-1)/legendColumns)
}

func (names legend) draw(c draw.Canvas) {
	const sampleLength, gap = 22, 6
	style, width := regular(noteSize+1, ink), vg.Length(0)
	for _, name := range names {
		width = max(width, style.Width(words.Printable(name))+sampleLength+5*gap)
	}
	width = min(width, c.Size().X/vg.Length(min(len(names), legendColumns)))
	for i, name := range names {
		at := vg.Point{X: c.Min.X + width*vg.Length(i%legendColumns), Y: c.Max.Y - legendRow*(vg.Length(i/legendColumns)+0.5)}
		newPen(i).sample(c, at, sampleLength)
		at.X += sampleLength + gap
		c.FillText(style, at, shorten(style, name, width-sampleLength-2*gap))
	}
}
