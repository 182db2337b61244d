package plots

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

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
	size, whole := g.Size(), c.Size().X
	side := whole / vg.Length(size)
	corner := func(row, col int) vg.Point {
		return vg.Point{X: c.Min.X + side*vg.Length(col), Y: c.Max.Y - side*vg.Length(row)}
	}
	for cell := range g.Cells() {
		row, col := cell/size, cell%size
		tileOf(cell).draw(c, vg.Rectangle{Min: corner(row+1, col), Max: corner(row, col+1)}, labelShare*side)
	}

	lines := func(style draw.LineStyle, rowsApart, colsApart int) {
		for row := rowsApart; row < size; row += rowsApart {
			c.StrokeLines(style, []vg.Point{corner(row, 0), corner(row, size)})
		}
		for col := colsApart; col < size; col += colsApart {
			c.StrokeLines(style, []vg.Point{corner(0, col), corner(size, col)})
		}
	}
	boxRows, boxCols := g.Box()
	lines(draw.LineStyle{Color: rule, Width: 0.5}, 1, 1)
	lines(draw.LineStyle{Color: ink, Width: 1.4}, boxRows, boxCols)
	c.Stroke(vg.Rectangle{Min: corner(size, 0), Max: corner(0, size)}.Path())
	return draw.Crop(c, 0, 0, 0, -whole)
}

func (t tile) draw(c draw.Canvas, r vg.Rectangle, labelSize vg.Length) {
	fill(c, r, t.fill)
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
	t.draw(c, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}, noteSize)
	c.FillText(style, corner.Add(vg.Point{X: side + gap, Y: side / 2}), meaning)
	return draw.Crop(c, side+4*gap+style.Width(meaning), 0, 0, 0)
}
