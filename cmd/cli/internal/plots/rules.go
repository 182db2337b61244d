package plots

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/outline"
	"github.com/sudokugnn/sudokugnn/graph"
)

// houseTint marks diagonals and windows, and lets a cell's shade show through.
var houseTint = color.NRGBA{0xe6, 0x9f, 0x00, 0x90}

// lattice is where the cells of a board are on a canvas.
type lattice struct {
	draw.Canvas
	size int
	side vg.Length
}

// at returns a point by its distance, in cells, from the top and from the left.
func (l lattice) at(row, col float64) vg.Point {
	return vg.Point{X: l.Min.X + l.side*vg.Length(col), Y: l.Max.Y - l.side*vg.Length(row)}
}

// drawRules draws all that goes between the cells' shades and their digits.
func (l lattice) drawRules(rules outline.Outline) {
	end, thin := float64(l.size), draw.LineStyle{Color: rule, Width: 0.5}
	l.drawShapes(rules.Shapes, false)
	defer l.drawShapes(rules.Shapes, true)
	for line := 1.0; line < end; line++ {
		l.StrokeLines(thin, []vg.Point{l.at(line, 0), l.at(line, end)}, []vg.Point{l.at(0, line), l.at(end, line)})
	}
	if house := (draw.LineStyle{Color: houseTint, Width: l.side / 16}); rules.Diagonal {
		l.StrokeLines(house, []vg.Point{l.at(0, 0), l.at(end, end)}, []vg.Point{l.at(0, end), l.at(end, 0)})
	}
	l.drawBorder(rules.Window, 0.035, draw.LineStyle{Color: houseTint, Width: l.side * 0.07})
	l.drawBorder(rules.Cage, 0.1, draw.LineStyle{Color: muted, Width: 0.7, Dashes: []vg.Length{2, 1.5}})
	l.drawBorder(rules.Region, 0, draw.LineStyle{Color: ink, Width: 1.4})
	l.Stroke(vg.Rectangle{Min: l.at(end, 0), Max: l.at(0, end)}.Path())
}

// drawBorder draws round each area, inset by a share of a cell.
func (l lattice) drawBorder(area outline.Area, inset float64, style draw.LineStyle) {
	l.SetLineStyle(style)
	for cell := range l.size * l.size {
		row, col := cell/l.size, cell%l.size
		inside := func(down, right int) bool { return area(row+down, col+right) == area(row, col) }
		for _, out := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if area(row, col) == outline.None || inside(out[0], out[1]) {
				continue
			}
			// A side stops short at an outer corner, and reaches into the next cell at an inner one.
			end := func(down, right int) vg.Point {
				reach, overlap := 0.5, float64(style.Width/l.side)/2
				if !inside(down, right) {
					reach += overlap - inset
				} else if inside(down+out[0], right+out[1]) {
					reach += overlap + inset
				}
				return l.at(float64(row)+0.5+float64(out[0])*(0.5-inset)+float64(down)*reach, float64(col)+0.5+float64(out[1])*(0.5-inset)+float64(right)*reach)
			}
			l.StrokeLines(style, []vg.Point{end(out[1], out[0]), end(-out[1], -out[0])})
		}
	}
}

// drawCorners writes a cage's sum at the top left of a cell, and a house's letter at the bottom right.
func (l lattice) drawCorners(rules outline.Outline, cell int, background color.Color) {
	row, col := float64(cell/l.size), float64(cell%l.size)
	style := regular(0.24*l.side, ink)
	if sum := rules.Sums[cell]; sum != "" {
		from := l.at(row+0.29, col+0.075)
		fill(l.Canvas, vg.Rectangle{Min: from, Max: from.Add(vg.Point{X: style.Width(sum) + 1, Y: 0.215 * l.side})}, background)
		l.FillText(style, l.at(row+0.15, col+0.08), sum)
	}
	if letter := rules.Houses[cell]; letter != "" {
		style.Color, style.XAlign = blue, text.XRight
		l.FillText(style, l.at(row+0.72, col+0.87), letter)
	}
}

// drawShapes draws the lines, dots and sums that go over the grid, or those that go under it.
func (l lattice) drawShapes(shapes []graph.Shape, over bool) {
	for _, s := range shapes {
		if s.Over != over {
			continue
		}
		var path vg.Path
		first, width := l.at(s.Points[0][1], s.Points[0][0]), l.side*vg.Length(s.Width)
		if s.Text != "" {
			style := regular(l.side*vg.Length(s.Height), colourOf(s.Fill))
			style.XAlign, style.YAlign = text.XCenter, text.YCenter
			l.FillText(style, first, s.Text)
			continue
		}
		path.Move(first)
		for _, point := range s.Points[1:] {
			path.Line(l.at(point[1], point[0]))
		}
		if s.Radius > 0 {
			path = circle(first, l.side*vg.Length(s.Radius))
		}
		if s.Fill != "" {
			l.SetColor(colourOf(s.Fill))
			l.Fill(path)
		}
		if s.Stroke == "" {
			continue
		}
		style := draw.LineStyle{Color: colourOf(s.Stroke), Width: width}
		if s.Dashed {
			style.Dashes = []vg.Length{2, 1.5}
		}
		l.SetLineStyle(style)
		if s.Radius > 0 {
			l.Stroke(path)
			continue
		}
		// A canvas has no round ends or corners, so each stretch is drawn by itself, with a disc at both ends.
		for i, part := range path {
			l.Fill(circle(part.Pos, width/2))
			if i > 0 {
				l.StrokeLine2(style, path[i-1].Pos.X, path[i-1].Pos.Y, part.Pos.X, part.Pos.Y)
			}
		}
	}
}

func circle(centre vg.Point, radius vg.Length) (path vg.Path) {
	path.Move(centre.Add(vg.Point{X: radius}))
	path.Arc(centre, radius, 0, 2*math.Pi)
	path.Close()
	return path
}

// colourOf reads "#rrggbb".
func colourOf(hex string) color.Color {
	rgb, _ := strconv.ParseUint(hex[1:], 16, 32) // package graph writes only such colours
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// hasOutsideClues reports whether something is drawn beside the board.
func hasOutsideClues(shapes []graph.Shape, size int) bool {
	return slices.ContainsFunc(shapes, func(s graph.Shape) bool {
		return slices.Min(s.Points[0][:]) < 0 || slices.Max(s.Points[0][:]) > float64(size)
	})
}
