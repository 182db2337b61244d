package plots

import (
	"bytes"
	"errors"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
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
