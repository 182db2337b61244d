package plots

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/outline"
	"github.com/sudokugnn/sudokugnn/graph"
)

// tile is the look of one cell.
type tile struct {
	fill  color.NRGBA
	label string
	// bold marks a given, and underlined a digit that is at fault.
	bold, underlined bool
}

// drawGrid draws a square board at the top left of c, with labels that are
// labelShare of a cell high. It returns the strip of c that is left below.
func drawGrid(c draw.Canvas, g *graph.Graph, labelShare vg.Length, tileOf func(cell int) tile) draw.Canvas {
	size, whole, rules := g.Size(), c.Size().X, outline.Of(g)
	l := lattice{c, size, whole / vg.Length(size)}
	if hasOutsideClues(rules.Shapes, size) {
		l.side = whole / vg.Length(size+2)
		l.Canvas = draw.Crop(c, l.side, 0, 0, -l.side)
	}
	square := func(cell int) vg.Rectangle {
		row, col := float64(cell/size), float64(cell%size)
		return vg.Rectangle{Min: l.at(row+1, col), Max: l.at(row, col+1)}
	}
	for cell := range g.Cells() {
		fill(c, square(cell), tileOf(cell).fill)
	}
	l.drawRules(rules)
	for cell := range g.Cells() {
		l.drawCorners(rules, cell, tileOf(cell).fill)
		tileOf(cell).drawLabel(c, square(cell), labelShare*l.side)
	}
	return draw.Crop(c, 0, 0, 0, -whole)
}

func (t tile) drawLabel(c draw.Canvas, r vg.Rectangle, labelSize vg.Length) {
	style := regular(labelSize, ink)
	if t.bold {
		style = bold(labelSize, ink)
	}
	middle := r.Min.Add(r.Size().Scale(0.5))
	// gonum centres a whole line of text, in which digits sit low.
	c.FillText(centred(style), middle.Add(vg.Point{Y: 0.12 * labelSize}), t.label)
	if t.underlined {
		reach, y := 0.35*labelSize, middle.Y-0.55*labelSize
		c.StrokeLine2(draw.LineStyle{Color: red, Width: labelSize / 10}, middle.X-reach, y, middle.X+reach, y)
	}
}

// shade runs from white at 0 to sky blue at 1.
func shade(share float64) color.NRGBA {
	mix := func(to uint8) uint8 { return uint8(255 - share*float64(255-to) + 0.5) }
	return color.NRGBA{mix(sky.R), mix(sky.G), mix(sky.B), 0xff}
}

// keyHeight is the room under a grid for its key.
const keyHeight = vg.Length(30)

// drawScale draws the key to shade, for shares from low to 1, at the bottom right of c.
func drawScale(c draw.Canvas, name string, low float64) {
	const steps, step, height, gap, endWidth = 20, 5, 10, 5, 24
	style, y := regular(noteSize, muted), c.Min.Y+height/2
	left := c.Max.X - endWidth - gap - steps*step
	for i := range steps {
		// Each step overlaps the next, so that no seam shows.
		r := vg.Rectangle{Min: vg.Point{X: left + step*vg.Length(i), Y: c.Min.Y}, Max: vg.Point{X: left + steps*step, Y: c.Min.Y + height}}
		fill(c, r, shade(float64(i)/(steps-1)))
	}
	c.SetLineStyle(draw.LineStyle{Color: rule, Width: 0.5})
	c.Stroke(vg.Rectangle{Min: vg.Point{X: left, Y: c.Min.Y}, Max: vg.Point{X: left + steps*step, Y: c.Min.Y + height}}.Path())
	style.XAlign = text.XRight
	c.FillText(style, vg.Point{X: left - gap, Y: y}, fmt.Sprintf("%s   %.0f%%", name, 100*low))
	c.FillText(style, vg.Point{X: c.Max.X, Y: y}, "100%")
}

// drawSample draws one tile and its meaning at the bottom left of c, and returns the rest of c.
func drawSample(c draw.Canvas, t tile, meaning string) draw.Canvas {
	const side, gap = 16, 5
	style, corner := regular(noteSize, muted), c.Min.Sub(vg.Point{Y: 3})
	square := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}
	fill(c, square, t.fill)
	t.drawLabel(c, square, noteSize)
	c.FillText(style, corner.Add(vg.Point{X: side + gap, Y: side / 2}), meaning)
	return draw.Crop(c, side+4*gap+style.Width(meaning), 0, 0, 0)
}
