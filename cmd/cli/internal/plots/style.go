package plots

import (
	"fmt"
	"image/color"
	"strconv"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// The colours are those of the page that serve shows.
var (
	ink   = color.NRGBA{0x1b, 0x20, 0x28, 0xff}
	muted = color.NRGBA{0x5a, 0x63, 0x70, 0xff}
	rule  = color.NRGBA{0xd9, 0xda, 0xd8, 0xff}
	grey  = color.NRGBA{0xee, 0xed, 0xe8, 0xff}
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	blue  = color.NRGBA{0x1d, 0x5f, 0xb4, 0xff}
	sky   = color.NRGBA{0x82, 0xb6, 0xff, 0xff}
	red   = color.NRGBA{0xb3, 0x26, 0x1e, 0xff}
)

const (
	titleSize     = vg.Length(12)
	noteSize      = vg.Length(9)
	headingHeight = vg.Length(38)
)

func regular(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: text.YCenter, Handler: plot.DefaultTextHandler,
	}
}

func bold(size vg.Length, c color.Color) text.Style {
	style := regular(size, c)
	style.Font.Weight = stdfont.WeightBold
	return style
}

func centred(style text.Style) text.Style {
	style.XAlign = text.XCenter
	return style
}

// heading writes a title and a note at the top of c, and returns the rest of it.
func heading(c draw.Canvas, title, note string) draw.Canvas {
	write := func(style text.Style, below vg.Length, line string) {
		c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y - below}, shorten(style, line, c.Size().X))
	}
	write(bold(titleSize, ink), 6, title)
	write(regular(noteSize, muted), 21, note)
	return draw.Crop(c, 0, 0, 0, -headingHeight)
}

// shorten makes a line, such as one with a path, printable, and cuts its middle out until it fits.
func shorten(style text.Style, line string, width vg.Length) string {
	line = words.Printable(line)
	runes := []rune(line)
	for half := len(runes) / 2; half > 0 && style.Width(line) > width; half-- {
		line = string(runes[:half-1]) + "…" + string(runes[len(runes)-half:])
	}
	return line
}

func fill(c draw.Canvas, r vg.Rectangle, with color.Color) {
	c.SetColor(with)
	c.Fill(r.Path())
}

// percent says 100% only for all, and 0% only for none.
func percent(share float64) string {
	switch {
	case share == 0 || share == 1:
		return fmt.Sprintf("%.0f%%", 100*share)
	case share < 0.001:
		return "<0.1%"
	case share > 0.999:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// grouped writes a count with commas between the thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
