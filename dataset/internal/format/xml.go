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

var (
	xmlStart      = regexp.MustCompile(`(?i)^<(?:\?xml|!doctype|!--|opensudoku|html|table|svg)`)
	exportVersion = regexp.MustCompile(`^version: \d+`)
)

// readXML reads OpenSudoku's collections, with <game data="..."/> for each puzzle.
func (t *text) readXML(l line) bool {
	if !strings.HasPrefix(l.trimmed, "<") || !xmlStart.MatchString(l.trimmed) {
		return false
	}
	// Puzzles are ASCII, so an encoding that takes any byte will do, whichever is declared.
	source := &io.LimitedReader{R: charmap.ISO8859_1.NewDecoder().Reader(&t.scanner), N: MaxRecord} // for each token
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Strict = false
	for started, depth := false, 0; !t.stopped; source.N = MaxRecord {
		number, _ := decoder.InputPos()
		token, err := decoder.Token()
		if _, closes := token.(xml.EndElement); closes {
			depth--
		}
		switch element, opens := token.(xml.StartElement); {
		case source.N == 0:
			t.fail(fmt.Errorf("line %d: %w", number, errTooLong))
		case errors.Is(err, io.EOF):
			return true
		case err != nil:
			t.fail(fmt.Errorf("line %d: %w", number, err))
		case opens && !started && element.Name.Local != "opensudoku":
			t.fail(notPuzzles(fmt.Sprintf("a web page, a picture or other markup (<%.40s>)", element.Name.Local),
				"only OpenSudoku's XML is read, so download the raw file, or paste the grid as text"))
		case opens && depth == maxDepth:
			t.fail(fmt.Errorf("line %d: elements are nested more than %d deep", number, maxDepth))
		case opens:
			started, depth = true, depth+1
			if element.Name.Local == "game" {
				t.emit(gameOf(element.Attr).at(l.number+number-1, ""), manyLines)
			}
		}
	}
	return true
}

func gameOf(attributes []xml.Attr) (d draft) {
	var others Value
	for _, attribute := range attributes {
		if name := attribute.Name.Local; name == "data" || name == "cells_data" {
			d.puzzle = gameBoard(strings.TrimSpace(exportVersion.ReplaceAllString(attribute.Value, "")))
		} else {
			others.Items, others.object = append(others.Items, Value{Key: name, Text: attribute.Value}), true
		}
	}
	d.named = true
	if !d.puzzle.exists() {
		d.refuse(errors.New("the game has no attribute data or cells_data"))
	}
	d.addField("", other, others)
	return d
}

func gameBoard(data string) board {
	// The app's own export has a value, notes and "editable" for each cell. A given is not editable.
	fields := strings.Split(strings.TrimSuffix(data, "|"), "|")
	each, cells := len(fields)/classicCells, make([]string, classicCells)
	if each < 3 || len(fields) != each*classicCells {
		return boardOf(data)
	}
	for cell := range cells {
		if fields[(cell+1)*each-1] == "0" && fields[cell*each] != "0" {
			cells[cell] = fields[cell*each]
		}
	}
	return boardOfCells(cells)
}
