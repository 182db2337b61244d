package graph

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const solved = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

func boardUnder(t *testing.T, terms string) Board {
	t.Helper()
	board, err := Parse(solved)
	if err != nil {
		t.Fatal(err)
	}
	g, err := NewVariant(board.Graph().Size(), terms)
	if err != nil {
		t.Fatal(err)
	}
	if board, err = g.Board(board.Digits()); err != nil {
		t.Fatal(err)
	}
	return board
}

// The first rows are 534678912, 672195348 and 198342567.
func TestEachRuleMeansWhatItsHelpSays(t *testing.T) {
	for holds, broken := range map[string]string{
		"odd=r1c1r1c2": "odd=r1c3", "even=r1c3": "even=r1c1", "only=135:r1c1": "only=135:r1c3",
		"distinct=r1c1r2c4": "distinct=r1c1r2c6", "sum=10:r1c1r2c6": "sum=10:r1c1r1c2",
		"white=r1c2r1c3": "white=r1c1r1c2", "black=r1c8r1c9": "black=r1c2r1c3",
		"thermo=r1c2r1c3r1c4": "thermo=r1c4r1c3", "whisper=5:r1c7r1c8": "whisper=5:r1c1r1c2",
		"renban=r1c1r1c2r1c3": "renban=r1c2r1c3r1c4", "palindrome=r1c1r1c2r2c6": "palindrome=r1c1r1c2r1c3",
		"between=r1c1r1c3r1c2": "between=r1c1r1c2r1c3", "arrow=r1c5r1c2r1c3": "arrow=r1c4r1c2r1c3",
		"regionsum=r1c2r1c3r1c5": "regionsum=r1c2r1c3r1c4", "quad=35:r1c1r1c2r2c1r2c2": "quad=33:r1c1r1c2r2c1r2c2",
		"sandwich=0:r1c1r1c2r1c3r1c4r1c5r1c6r1c7r1c8r1c9": "sandwich=9:r1c1r1c2r1c3r1c4r1c5r1c6r1c7r1c8r1c9",
	} {
		if err := boardUnder(t, holds).Check(); err != nil {
			t.Errorf("%s: %v", holds, err)
		}
		if err := boardUnder(t, broken).Check(); err == nil || !strings.Contains(err.Error(), strings.Split(broken, "=")[0]) {
			t.Errorf("%s: got %v, want an error that names the rule", broken, err)
		}
	}
	for _, name := range []string{"antiknight", "antiking", "nonconsecutive", "nonratio", "noxv"} {
		if err := boardUnder(t, name).Check(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAWrongTermIsNamed(t *testing.T) {
	for _, term := range []string{
		"thermo", "thermo=r1c1", "thermo=r1c1r1c1", "thermo=r1c1r0c2", "antiknight=r1c1", "sum=r1c1r1c2", "sum=19:r1c1r1c2", "only=0:r1c1",
		"whisper=9:r1c1r1c2", "between=r1c1r1c2", "quad=123:r1c1r1c2", "sandwich=3:r1c1r1c2", "regionsum=r1c1r1c4 latin",
	} {
		name := strings.FieldsFunc(term, func(r rune) bool { return r == '=' })[0]
		if _, err := NewVariant(9, term); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", term, err)
		}
	}
}

func TestPlantedTermsHoldAndAreDrawnNearTheBoard(t *testing.T) {
	random, full := rand.New(rand.NewPCG(1, 2)), boardUnder(t, "")
	for _, name := range Plantable() {
		terms := full.Plant(random, 0.4, name)
		board := boardUnder(t, terms)
		if err := board.Check(); terms == "" || err != nil {
			t.Errorf("%s gave %q: %v", name, terms, err)
		}
		for c := range board.Graph().Constraints() {
			again, err := NewVariant(9, c.String())
			if err != nil || again.Variant() != c.String() {
				t.Fatalf("%s is not read back: %v", c, err)
			}
			shapes := again.Shapes("")
			if len(shapes) == 0 != (len(c.cells) == 0) {
				t.Errorf("%s has %d shapes", c, len(shapes))
			}
			for _, shape := range shapes {
				for _, at := range shape.Points {
					if !(min(at[0], at[1]) >= -1 && max(at[0], at[1]) <= 10) {
						t.Errorf("%s reaches %v", c, at)
					}
				}
			}
		}
	}
}
