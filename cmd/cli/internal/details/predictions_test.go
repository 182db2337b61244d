package details

import (
	"strings"
	"testing"
)

func TestPlainBoardAgreesWithTheReader(t *testing.T) {
	plain := 0
	for _, text := range []string{
		"1..4.4.......3.1", "1004040000000301", "10.4.4.......3.1", "1..4", "12345" + strings.Repeat(".", 20),
		"0123456789ABCDEF" + strings.Repeat(".", 240), "123456789ABCDEFG" + strings.Repeat(".", 240), "ABCDEFG" + strings.Repeat(".", 249),
	} {
		for _, variant := range []string{"", "latin", "classic"} {
			r := row{"puzzle": fieldAsJSON(text)}
			if variant != "" {
				r["variant"] = fieldAsJSON(variant)
			}
			got, isPlain := plainBoard(r, "diagonal")
			if !isPlain {
				continue
			}
			plain++
			r["note"] = fieldAsJSON("no plain row")
			if want, err := readPuzzle(t.Context(), r, "diagonal"); got != want.Puzzle {
				t.Errorf("%s as %q: got %v, want %v, %v", text, variant, got, want, err)
			}
		}
	}
	if plain < 8 {
		t.Errorf("only %d rows were plain", plain)
	}
}
