package graph

import (
	"runtime"
	"sync"
	"weak"
)

// NewVariant returns the graph for a board of size by size cells under terms,
// which are separated by spaces:
//
//	boxes=3x2          boxes of 3 rows by 2 columns, in place of the usual ones
//	latin              no boxes
//	regions=111222…    a label for each cell in row order, in place of boxes
//	diagonal           both long diagonals hold every digit
//	windoku            so do the four windows of a 9x9 board
//	disjoint           so do the cells at the same place in each box
//	house=r1c1r2c2…    so do these cells; may be repeated
//	cage=17:r1c1r1c2   these cells hold different digits that add up to 17; may be repeated
//
// and the lines, dots and sums that the manual lists, such as antiknight and
// thermo=r1c1r1c2. Without terms, or with the word classic, it is [OfSize]. An error names the
// term at fault. Above [MaxSize], the only terms are boxes= and latin. Equal variants give
// the same pointer, however they are written, and a graph is freed once nothing refers to it.
func NewVariant(size int, terms string) (*Graph, error) {
	if terms == "" {
		return OfSize(size)
	}
	if g := (variantKey{size, terms}).find(); g != nil {
		return g, nil
	}
	r, err := parseTerms(size, terms)
	if err != nil {
		return nil, err
	}
	if r.isClassic() {
		return shaped(r.boxRows, r.boxCols), nil
	}
	key := variantKey{size, r.String()}
	if g := key.find(); g != nil {
		return g, nil
	}
	g := r.build(key.terms)
	if err := g.addConstraints(r.constraints); err != nil {
		return nil, err
	}
	return key.add(g), nil
}

// Variant returns the terms of g in their one canonical spelling, which is
// empty for a classic board with the usual boxes. It starts with a letter, and
// holds only letters, digits, spaces, "=" and ":".
func (g *Graph) Variant() string { return g.variant }

// Kind names the rules of g without their layout, for reports. It is "classic",
// or those of latin, jigsaw, diagonal, windoku, disjoint, house, killer and the
// rules of its [Graph.Constraints] that apply, in that order and joined by "+".
func (g *Graph) Kind() string { return g.kind }

// IsClassic reports whether g has rows, columns and boxes of some shape, and no other rule.
func (g *Graph) IsClassic() bool { return g.classic }

// HasOnlyUnitsAndCages reports whether g has no [Graph.Constraints]. A solver that reads
// only [Graph.Unit] and [Graph.Cage] must refuse any other graph.
func (g *Graph) HasOnlyUnitsAndCages() bool { return len(g.constraints) == 0 }

// WithVariant returns the digits of b under terms, in place of the rules that
// it has. The digits may clash; see [Board.Check].
func (b Board) WithVariant(terms string) (Board, error) {
	if b.IsZero() {
		return Board{}, errNoBoard
	}
	g, err := NewVariant(b.graph.size, terms)
	if err != nil {
		return Board{}, err
	}
	return Board{g, b.digits}, nil
}

type variantKey struct {
	size  int
	terms string
}

// variants has a weak pointer for each key, so it finds the graphs that are in use without keeping them so.
var variants sync.Map

func (key variantKey) find() *Graph {
	stored, _ := variants.Load(key)
	pointer, _ := stored.(weak.Pointer[Graph])
	return pointer.Value()
}

// add returns g, or its equal if another goroutine was first.
func (key variantKey) add(g *Graph) *Graph {
	for pointer := weak.Make(g); ; {
		stored, taken := variants.LoadOrStore(key, pointer)
		if !taken {
			runtime.AddCleanup(g, func(gone any) { variants.CompareAndDelete(key, gone) }, stored)
			return g
		}
		if first := stored.(weak.Pointer[Graph]).Value(); first != nil {
			return first
		}
		variants.CompareAndDelete(key, stored) // it was freed, and its cleanup has yet to run
	}
}
