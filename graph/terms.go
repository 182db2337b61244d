package graph

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxHouses is the most house= terms that a variant may have.
const MaxHouses = 100

// termReader gathers rules term by term.
type termReader struct {
	layout
	boxTerm string // the term that set the boxes or regions
	caged   [MaxSize * MaxSize]bool
	cells   []int // the memory of every list of cells
}

func parseTerms(size int, terms string) (*layout, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	r := termReader{layout: layout{size: size}, cells: make([]int, 0, size*size)}
	r.boxRows, r.boxCols = usualBox(size)
	for term := range strings.FieldsSeq(terms) {
		if err := r.read(term); err != nil {
			return nil, termError(term, err)
		}
	}
	// A prime size without any term may be a jigsaw that has lost its map. With dots or lines it is a Latin square.
	if r.boxTerm == "" && r.boxRows == 0 && len(r.constraints) == 0 {
		_, err := OfSize(size)
		return nil, err
	}
	r.simplify()
	for i, family := range families {
		if !r.named[i] {
			continue
		}
		if _, err := family.houses(&r.layout); err != nil {
			return nil, termError(family.name, err)
		}
	}
	return &r.layout, nil
}

func termError(term string, err error) error {
	return fmt.Errorf("variant term %s: %w", quoted(term), err)
}

// quoted keeps enough of a term to find it by.
func quoted(term string) string {
	const longest = 48
	if utf8.RuneCountInString(term) > longest {
		term = string([]rune(term)[:longest]) + "…"
	}
	return strconv.Quote(term)
}

func (r *termReader) read(term string) error {
	name, value, hasValue := strings.Cut(term, "=")
	name = strings.ToLower(name)
	if r.size > MaxSize && name != "classic" && name != "latin" && name != "boxes" {
		return fmt.Errorf("a %dx%[1]d board takes only the terms classic, boxes= and latin: other rules end at %dx%[2]d", r.size, MaxSize)
	}
	switch name {
	case "boxes", "regions":
		return r.readBoxes(term, name, value)
	case "house":
		return r.readHouse(strings.ToLower(value))
	case "cage":
		return r.readCage(strings.ToLower(value))
	case "jigsaw":
		return errors.New("it names a rule without its layout, which is written regions=111222…")
	case "killer":
		return errors.New("it names a rule without its layout, which is written cage=17:r1c1r1c2 for each cage")
	}
	if rule := ruleNamed(name); rule != nil {
		return r.readConstraint(&Constraint{rule: rule}, strings.ToLower(value), hasValue)
	}
	family := slices.IndexFunc(families[:], func(f family) bool { return f.name == name })
	switch {
	case family < 0 && name != "latin" && name != "classic":
		return errNoSuchRule()
	case hasValue:
		return fmt.Errorf("%s takes no value", name)
	case name == "latin":
		return r.readBoxes(term, name, "")
	case family >= 0:
		r.named[family] = true
	}
	return nil
}

// readBoxes reads one of the terms that take the place of the usual boxes.
func (r *termReader) readBoxes(term, name, value string) (err error) {
	if r.boxTerm != "" && r.boxTerm != term {
		return fmt.Errorf("it contradicts %s: a board has one of boxes=, latin and regions=", quoted(r.boxTerm))
	}
	r.boxTerm, r.boxRows, r.boxCols = term, 0, 0
	switch name {
	case "boxes":
		r.boxRows, r.boxCols, err = parseBox(strings.ToLower(value), r.size)
	case "regions":
		r.regions, err = parseRegions(value, r.size)
	}
	return err
}

func parseBox(value string, size int) (rows, cols int, err error) {
	rows, rest := cutNumber(value, "")
	cols, rest = cutNumber(rest, "x")
	switch {
	case rows < 0 || cols < 0 || rest != "":
		return 0, 0, errors.New("write the rows and columns of a box, as in boxes=3x2")
	case rows*cols != size || min(rows, cols) < 2:
		return 0, 0, fmt.Errorf("a box of a %dx%d board has %d cells, in at least 2 rows and 2 columns", size, size, size)
	}
	return rows, cols, nil
}

func parseRegions(value string, size int) ([]uint8, error) {
	if count := utf8.RuneCountInString(value); count != size*size {
		return nil, fmt.Errorf("a %dx%[1]d board needs %d labels, not %d", size, size*size, count)
	}
	regions, labels := make([]uint8, 0, size*size), make([]rune, 0, MaxSize)
	var counts [MaxSize]int
	for _, label := range value {
		region := slices.Index(labels, label)
		if region < 0 {
			region = len(labels)
			if region == size {
				return nil, fmt.Errorf("%q at %s is one label too many: a %dx%d board has %d regions",
					label, cellName(len(regions), size), size, size, size)
			}
			labels = append(labels, label)
		}
		regions = append(regions, uint8(region))
		counts[region]++
	}
	for region, label := range labels {
		if counts[region] != size {
			return nil, fmt.Errorf("region %q must have %d cells, not %d", label, size, counts[region])
		}
	}
	return regions, nil
}

func (r *termReader) readHouse(value string) error {
	cells, err := r.readCells(value)
	switch {
	case err != nil:
		return err
	case len(cells) != r.size:
		return fmt.Errorf("a house of a %dx%[1]d board has %[1]d cells, not %d", r.size, len(cells))
	case len(r.houses) == MaxHouses:
		return fmt.Errorf("a variant may have at most %d houses", MaxHouses)
	}
	slices.Sort(cells)
	r.houses = append(r.houses, cells)
	return nil
}

func (r *termReader) readCage(value string) error {
	sum, rest := cutNumber(value, "")
	rest, ok := strings.CutPrefix(rest, ":")
	if sum < 0 || !ok {
		return errors.New("write the sum, a colon and the cells, as in cage=17:r1c1r1c2")
	}
	cells, err := r.readCells(rest)
	if err != nil {
		return err
	}
	for _, cell := range cells {
		if r.caged[cell] {
			return fmt.Errorf("%s is in two cages", cellName(cell, r.size))
		}
		r.caged[cell] = true
	}
	slices.Sort(cells)
	c := cage{sum, cells}
	r.cages = append(r.cages, c)
	return c.check(r.size)
}

// readCells returns one or more different cells.
func (r *termReader) readCells(text string) ([]int, error) {
	start := len(r.cells)
	for text != "" || len(r.cells) == start {
		row, rest := cutNumber(text, "r")
		col, rest := cutNumber(rest, "c")
		if row < 0 || col < 0 {
			return nil, fmt.Errorf("cells are written as in r1c1r1c2, with nothing between them, and not %s", quoted(text))
		}
		name := text[:len(text)-len(rest)]
		if min(row, col) < 1 || max(row, col) > r.size {
			return nil, fmt.Errorf("%s is off the %dx%d board", name, r.size, r.size)
		}
		cell := (row-1)*r.size + col - 1
		if slices.Contains(r.cells[start:], cell) {
			return nil, fmt.Errorf("%s is there twice", name)
		}
		r.cells, text = append(r.cells, cell), rest
	}
	return slices.Clip(r.cells[start:]), nil
}

// cutNumber reads prefix and then a number of up to four digits, or returns -1.
func cutNumber(text, prefix string) (number int, rest string) {
	rest, ok := strings.CutPrefix(text, prefix)
	length := 0
	for ; length < min(4, len(rest)) && rest[length]-'0' <= 9; length++ {
		number = 10*number + int(rest[length]-'0')
	}
	if !ok || length == 0 {
		return -1, text
	}
	return number, rest[length:]
}

func errNoSuchRule() error {
	names := "boxes=, latin, regions=, diagonal, windoku, disjoint, house=, cage="
	for _, rule := range rules {
		names += ", " + rule.name
		if rule.fewest > 0 {
			names += "="
		}
	}
	return fmt.Errorf("no such rule; the terms are %s, with spaces between them", names)
}
