package format

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	// hodoku is a line of HoDoKu's library, where +4 is a digit that the player placed.
	hodoku = regexp.MustCompile(`^:\d{4}[^:]*:[^:]*:([^:]*):`)
	placed = regexp.MustCompile(`\+[1-9]`)
	// andoku is givens|regions|extra houses, and perhaps more.
	andoku       = regexp.MustCompile(`^([.\d]{25,}\|[\dA-Za-z]*)\|([A-Za-z])(\|.*)?$`)
	andokuHouses = map[string]string{"X": "diagonal", "H": "windoku", "C": "disjoint"}
	// coordinates starts a list of givens.
	coordinates = regexp.MustCompile(`(?i)^\W*(?:\w+~\w+\.~?)*(?:(?:r\d\d?c\d\d?|\d\d?, ?\d\d?\)) ?[=_:] ?\d\d?\W*){4}`)
	// killerPS is the PS form of a killer, with sum * 256 + cage for each cell.
	killerPS = regexp.MustCompile(`^(\d)x(\d):([a-z]*):([a-z]*):([\d:]*)`)
)

// readNotation reads the lines in which other programs keep more than givens.
func (t *text) readNotation(l line) bool {
	if !strings.ContainsAny(l.text, ":|=~") {
		return false
	}
	var d draft
	if match := hodoku.FindStringSubmatch(l.trimmed); match != nil {
		blank := "."
		if strings.Contains(match[1], "0") {
			blank = "0"
		}
		d.puzzle = boardOf(placed.ReplaceAllString(match[1], blank))
	} else if coordinates.MatchString(l.trimmed) {
		d = fault(errors.New("these are givens by their coordinates, as in r1c7=3 or Interactive Sudoku Solver's ~R1C7_3: write every cell, with . for a blank"))
	} else if match := killerPS.FindStringSubmatch(l.trimmed); match != nil {
		d = readKillerPS(match[1], match[2], match[3], match[4], strings.Split(strings.TrimSuffix(match[5], ":"), ":"))
	} else if match := andoku.FindStringSubmatch(l.trimmed); match != nil {
		d, _ = lineRecord(match[1] + match[3])
		if houses, ok := andokuHouses[strings.ToUpper(match[2])]; ok && d.puzzle.exists() {
			if houses == "disjoint" && d.terms != nil && len(d.puzzle.digits) == classicCells {
				houses = disjointHouses()
			}
			d.terms = append(d.terms, houses)
		} else {
			d.refuseRules("|" + match[2])
		}
	} else {
		return false
	}
	t.takeLine(l, d)
	return true
}

// disjointHouses spells out what disjoint means on a classic board, for one whose regions are not boxes.
func disjointHouses() (terms string) {
	for place := range classicSize {
		terms += " house="
		for box := range classicSize {
			terms += fmt.Sprintf("r%dc%d", box/3*3+place/3+1, box%3*3+place%3+1)
		}
	}
	return terms
}

func readKillerPS(boxRows, boxCols, extras, kind string, numbers []string) (d draft) {
	size := int(boxRows[0]-'0') * int(boxCols[0]-'0')
	if kind != "k" || extras != "" && extras != "d" {
		d.refuseRules(":" + extras + ":" + kind + ":")
	}
	if boxRows != boxCols || !isSize(size) || len(numbers) != size*size {
		d.refuse(fmt.Errorf("a killer in the PS form has square boxes and a number for each cell, but this has %sx%s and %d: "+
			"write its cages as cage= terms in a column named variant", boxRows, boxCols, len(numbers)))
		return d
	}
	cages := map[string]int{}
	for cell, number := range numbers {
		n, err := strconv.Atoi(number)
		if err != nil {
			d.refuse(fmt.Errorf("cell %d of the killer has %.20q for its cage", cell+1, number))
		}
		if n < 256 { // a sum of 0 is no cage
			continue
		}
		if _, seen := cages[number]; !seen {
			cages[number], d.terms = len(d.terms), append(d.terms, fmt.Sprintf("cage=%d:", n/256))
		}
		d.terms[cages[number]] += fmt.Sprintf("r%dc%d", cell/size+1, cell%size+1)
	}
	if extras == "d" {
		d.terms = append(d.terms, "diagonal")
	}
	d.puzzle.digits = strings.Repeat("\x00", size*size)
	return d
}
