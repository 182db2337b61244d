package plots

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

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
