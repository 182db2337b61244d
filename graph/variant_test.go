package graph_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/sudokugnn/sudokugnn/graph"
)

func variant(t *testing.T, size int, terms string) *graph.Graph {
	t.Helper()
	g, err := graph.NewVariant(size, terms)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEqualVariantsAreOneGraph(t *testing.T) {
	plain := regexp.MustCompile(`^([a-z][a-zA-Z0-9 =:]*)?$`)
	for _, c := range []struct {
		size                   int
		terms, canonical, kind string
		units                  int
	}{
		{9, " classic ", "", "classic", 27},
		{6, "boxes=2x3", "", "classic", 18},
		{6, "Boxes=3X2", "boxes=3x2", "classic", 18},
		{4, "regions=aabbaabbccddccdd", "", "classic", 12},
		{4, `regions===="=,""-,,"---,`, "regions=1112132243324443", "jigsaw", 12},
		{7, "diagonal\tlatin diagonal", "latin diagonal", "latin+diagonal", 16},
		{9, "disjoint windoku", "windoku disjoint", "windoku+disjoint", 40},
		{4, "house=r1c1r1c2r1c3r1c4", "", "classic", 12},
		{4, "house=r4c4r3c3r2c2r1c1 house=r1c4r2c3r3c2r4c1", "diagonal", "diagonal", 14},
		{4, "house=r4c4r3c3r2c2r1c1 house=r1c1r2c2r3c3r4c4", "house=r1c1r2c2r3c3r4c4", "house", 13},
		{12, "cage=23:R12C12R10C1 diagonal cage=05:r1c1", "diagonal cage=5:r1c1 cage=23:r10c1r12c12", "diagonal+killer", 38},
	} {
		g := variant(t, c.size, c.terms)
		if g.Variant() != c.canonical || g.Kind() != c.kind || g.Units() != c.units || g.IsClassic() != (c.kind == "classic") {
			t.Errorf("%s: got %q of kind %s, with %d units", c.terms, g.Variant(), g.Kind(), g.Units())
		}
		if g.Empty() != variant(t, c.size, c.canonical).Empty() || !plain.MatchString(g.Variant()) {
			t.Errorf("%s is not %s", c.terms, g.Variant())
		}
	}
}

func TestBadVariantsNameTheTerm(t *testing.T) {
	for _, c := range []struct {
		size        int
		terms, want string
	}{
		{3, "latin", "no board of size 3"},
		{5, "diagonal", "needs the term latin or regions="},
		{9, "diagonal thermo=r1c1", `"thermo=r1c1": it needs at least 2 cells`},
		{9, "jigsaw", `"jigsaw": it names a rule without its layout`},
		{9, "diagonal=no", `"diagonal=no": diagonal takes no value`},
		{6, "windoku", `"windoku": only a 9x9`},
		{6, "disjoint latin", `"disjoint": it needs boxes`},
		{6, "latin boxes=3x2", `"boxes=3x2": it contradicts "latin"`},
		{6, "boxes=1x6", `"boxes=1x6": a box of a 6x6`},
		{6, "boxes=3", `"boxes=3": write the rows`},
		{4, "regions=1122", "16 labels, not 4"},
		{4, "regions=1111122233334444", "region '1' must have 4 cells, not 5"},
		{4, "regions=1111222233334445", "'5' at r4c4"},
		{4, "house=r1c1r2c2", `"house=r1c1r2c2": a house of a 4x4 board has 4 cells, not 2`},
		{4, strings.Repeat("house=r1c1r2c2r3c3r4c4 ", graph.MaxHouses+1), "at most 100 houses"},
		{9, "cage=3:r1c1r1c2 cage=4:r1c2r1c3", `"cage=4:r1c2r1c3": r1c2 is in two cages`},
		{9, "cage=18:r1c1r1c2", "between 3 and 17"},
		{9, "cage=3:r1c1r1c10", "r1c10 is off the 9x9 board"},
		{9, "cage=3:r0c1", "r0c1 is off"},
		{9, "cage=3:r1c1r1c1", "r1c1 is there twice"},
		{9, "cage=3:", "cells are written"},
		{9, "cage=3:r1c1,r1c2", `not ",r1c2"`},
		{9, "cage=18446744073709551619:r1c1", "write the sum"},
		{4, "cage=15:r1c1r1c2r1c3r1c4r2c1", "5 cells cannot"},
		{25, "cage=78:r1c1r1c2r1c3r1c4r1c5r1c6", "more than 2000 sets"},
	} {
		if _, err := graph.NewVariant(c.size, c.terms); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.terms, err, c.want)
		}
	}
}

func TestCagesThatAreSaidToFitDo(t *testing.T) {
	for size, longest := range map[int]int{18: 18, 25: 5} {
		cells := ""
		for count := 1; count <= longest; count++ {
			cells += fmt.Sprintf("r1c%d", count)
			g := variant(t, size, fmt.Sprintf("cage=%d:%s", count*(size+1)/2, cells)) // the sum with the most sets
			if sets := len(slices.Collect(g.CageSets(0))); sets < 1 || sets > graph.MaxCageSets {
				t.Errorf("%s has %d sets", g.Variant(), sets)
			}
		}
	}
}

func TestHousesAndCagesMakePeers(t *testing.T) {
	g := variant(t, 5, "latin diagonal cage=8:r1c1r2c3r3c2")
	if got, want := slices.Collect(g.Peers(0)), []int{1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 15, 18, 20, 24}; !slices.Equal(got, want) {
		t.Errorf("peers %v, want %v", got, want)
	}
	if got := slices.Collect(g.AllUnitsOf(12)); !slices.Equal(got, []int{2, 7, 10, 11}) || g.RegionOf(12) != -1 {
		t.Errorf("the centre is in %v and %v", got, g.RegionOf(12))
	}
	if got := maps.Collect(g.Houses()); !maps.Equal(got, map[int]string{10: "diagonal", 11: "diagonal"}) {
		t.Errorf("the houses are %v", got)
	}
	if got := slices.Collect(g.CageSets(g.CageOf(7))); !slices.Equal(got, []uint32{0b01101, 0b10011}) || g.CageOf(1) != -1 {
		t.Errorf("sets %b", got)
	}
}

func TestCheckObeysEveryRule(t *testing.T) {
	const full = "1234341221434321"
	for _, c := range []struct{ cells, terms, want string }{
		{full, "cage=7:r1c1r1c2r2c2", ""},
		{full, "diagonal", "r2c3 and r3c2 clash: both hold 1"},
		{full, "cage=5:r1c3r2c1", "r1c3 and r2c1 clash: both hold 3"},
		{full, "cage=4:r1c1r1c2", "the cage at r1c1 must add up to 4, but its digits make 3"},
		{"3...............", "cage=4:r1c1r1c2", ""},
		{"4...............", "cage=4:r1c1r1c2", "the cage at r1c1 must add up to 4, but its digits make 4 before it is full"},
		{"1234234134124123", "latin", ""},
		{"1234234134124123", "regions=1112132243324443", "r1c2 and r2c1 clash: both hold 2"},
	} {
		board, err := graph.ParseVariant(c.cells, c.terms)
		if err != nil {
			t.Fatal(err)
		}
		err = board.Check()
		if got := fmt.Sprint(err); c.want == "" && err != nil || c.want != "" && got != c.want {
			t.Errorf("%s: got %v, want %q", c.terms, err, c.want)
		}
		if _, is := errors.AsType[*graph.SumError](err); is != strings.Contains(c.want, "cage") {
			t.Errorf("%s: got a %T", c.terms, err)
		}
		if board.Solves(board.Graph().Empty()) != (err == nil && board.Clues() == 16) {
			t.Errorf("%s: Solves disagrees with Check", c.terms)
		}
	}
}

func TestAGraphIsFreedWithWhatIsDerivedFromIt(t *testing.T) {
	empty := graph.Derived(func(g *graph.Graph) *graph.Board { return new(g.Empty()) })
	g := variant(t, 9, "cage=9:r5c5r5c6")
	first := empty(g)
	if empty(g) != first || empty(graph.Classic()) == first {
		t.Error("want one result for each graph")
	}
	gone := weak.Make(g)
	runtime.GC()
	if gone.Value() != nil {
		t.Error("the graph is still held")
	}
}
