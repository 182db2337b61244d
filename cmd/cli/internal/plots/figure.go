// Package plots draws training runs, solved boards and evaluations, with gonum/plot.
//
// Each function returns a [Figure], which is saved as PNG or SVG by the
// extension of its path. Nothing in a figure is told by colour alone.
package plots

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

const (
	margin = vg.Length(14)
	// dotsPerInch keeps a PNG sharp on a dense screen.
	dotsPerInch = 144
)

// Figure is a picture that is ready to be saved.
type Figure struct {
	width, height vg.Length
	draw          func(draw.Canvas)
}

// CheckExtension returns an error unless path names a format that [Figure.Save] writes.
func CheckExtension(path string) error {
	if ext := extension(path); ext != ".png" && ext != ".svg" {
		return errors.New("want a file name that ends in .png or .svg")
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Save writes the figure to path, whole or not at all.
func (f Figure) Save(path string) error {
	if err := CheckExtension(path); err != nil {
		return err
	}
	encode := f.encodePNG
	if extension(path) == ".svg" {
		encode = f.encodeSVG
	}
	return atomicfile.Write(path, encode)
}

func (f Figure) encodePNG(w io.Writer) error {
	canvas := vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(f.width, f.height), vgimg.UseDPI(dotsPerInch))}
	f.paint(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

func (f Figure) encodeSVG(w io.Writer) error {
	canvas := vgsvg.New(f.width, f.height)
	f.paint(draw.New(canvas))
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Few machines have the font that the text was measured in. These have its widths.
	const family = "font-family:Liberation Sans"
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")))
	return err
}

func (f Figure) paint(c draw.Canvas) {
	fill(c, c.Rectangle, color.White)
	f.draw(draw.Crop(c, margin, -margin, margin, -margin))
}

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
