package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

var xmlDocument = regexp.MustCompile(`(?i)^\s*<(?:\?xml|!doctype|!--|opensudoku|html|table|svg)`)

// readXML reads OpenSudoku's collections: <game data="..."/> for each puzzle.
func readXML(in io.Reader, yield func(Entry) bool) error {
	source := &meteredReader{r: in}
	// Puzzles are ASCII, so any other encoding need only be made harmless.
	decoder := xml.NewDecoder(charmap.ISO8859_1.NewDecoder().Reader(source))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Strict = false
	const deepest = 32
	for depth := 0; ; {
		line, _ := decoder.InputPos()
		tok, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		source.lineAt(source.offset + int64(len(source.ahead)))
		switch element := tok.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			name := strings.ToLower(element.Name.Local)
			if depth++; depth == 1 && name != "opensudoku" || depth > deepest {
				return foreignMarkup(name)
			}
			if name == "game" && !yield(readGame(element, line)) {
				return nil
			}
		}
	}
}

func readGame(game xml.StartElement, line int) Entry {
	data := ""
	for _, attribute := range game.Attr {
		if attribute.Name.Local == "data" {
			data = attribute.Value
		}
	}
	return readFields(data, "", "").at(line, data)
}

func foreignMarkup(root string) error {
	switch root {
	case "html", "table":
		return errors.New("this is a web page (HTML), not a puzzle file: download the raw file, or paste the grid as text")
	case "svg":
		return errors.New("this is an SVG image, not a puzzle file: " + typeItIn)
	case "workbook":
		return errors.New("this is a workbook, not a puzzle file: " + saveAsCSV)
	}
	return fmt.Errorf("this is XML with the element <%.40s>, and only OpenSudoku's XML is read: export the puzzles as text", root)
}
