package cover_test

import (
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/cover"
)

// covers reports whether a full board, with the set that each cage holds, is an exact cover.
func covers(board graph.Board) bool {
	g := board.Graph()
	c := cover.Of(g)
	sets, held := make([]uint32, g.Cages()), make([]int, c.Units)
	for cell, digit := range board.Digits() {
		if cage := g.CageOf(cell); cage >= 0 {
			sets[cage] |= 1 << (digit - 1)
		}
	}
	for node := range c.Nodes() {
		v := c.VariableOf(node)
		if v < c.Cells && int(board.At(v)) == node%c.Size+1 || v >= c.Cells && c.Sets[node-c.Cells*c.Size] == sets[v-c.Cells] {
			for _, unit := range c.UnitsOf(node) {
				held[unit]++
			}
		}
	}
	return slices.Min(held) == 1 && slices.Max(held) == 1
}

func TestExactCoversAreTheSolutions(t *testing.T) {
	const full = "1234341221434321"
	for terms, want := range map[string]bool{
		"": true, "latin": true, "diagonal": false, "regions=1112132243324443": false,
		"house=r1c1r2c2r3c1r4c2 cage=5:r1c1r1c4 cage=7:r2c2r2c3r3c1": true,
		"cage=5:r1c1r1c2": false, "cage=6:r1c3r2c1": false, "cage=4:r1c4": true,
	} {
		board, err := graph.ParseVariant(full, terms)
		if err != nil {
			t.Fatal(err)
		}
		if covers(board) != want || (board.Check() == nil) != want {
			t.Errorf("%q: want %t", terms, want)
		}
	}
}
