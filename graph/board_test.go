package graph_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

func parse(t *testing.T, line string) graph.Board {
	t.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestBoardsAreImmutableValues(t *testing.T) {
	digits := parse(t, puzzle).Digits()
	board, err := graph.Classic().Board(digits)
	digits[0], board.Digits()[1] = 9, 9
	changed := board.With(2, 4)
	if err != nil || board != parse(t, puzzle) || board.Clues() != 30 {
		t.Errorf("got %v with %d clues, %v", board, board.Clues(), err)
	}
	if changed.At(2) != 4 || changed == board || changed.With(2, 0) != board {
		t.Errorf("With gave %v", changed)
	}
}

func TestBoardRefusesWhatDoesNotFit(t *testing.T) {
	for want, digits := range map[string][]uint8{"80 cells": make([]uint8, 80), "r9c9 holds 10": append(make([]uint8, 80), 10)} {
		if _, err := graph.Classic().Board(digits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWithPanicsOutOfRange(t *testing.T) {
	for _, change := range [][2]int{{-1, 1}, {81, 1}, {0, 10}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%v did not panic", change)
				}
			}()
			graph.Classic().Empty().With(change[0], uint8(change[1]))
		}()
	}
}

func TestZeroBoard(t *testing.T) {
	var none graph.Board
	if !none.IsZero() || none.String() != "" || none.Clues() != 0 || none.Check() == nil || none.Solves(none) || graph.Classic().Empty().IsZero() {
		t.Error("the zero Board passes for a board")
	}
}

func TestCheckFindsTheFirstClash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range everyGraph(t) {
		board := g.Empty()
		for board.Check() == nil {
			cell, digit := random.IntN(g.Cells()), uint8(1+random.IntN(g.Size()))
			peers := slices.Collect(g.Peers(cell))
			clashes := slices.ContainsFunc(peers, func(peer int) bool { return board.At(peer) == digit })
			board = board.With(cell, digit)
			clash, found := errors.AsType[*graph.ClashError](board.Check())
			if found != clashes {
				t.Fatalf("%v: got %v", board, board.Check())
			}
			if found && (clash.First >= clash.Second || board.At(clash.First) != digit || board.At(clash.Second) != digit ||
				!slices.Contains(slices.Collect(g.Peers(clash.First)), clash.Second)) {
				t.Fatalf("%v: %v", board, clash)
			}
		}
	}
}

func TestSolves(t *testing.T) {
	full, start := parse(t, solution), parse(t, puzzle)
	if !full.Solves(start) || !full.Solves(full) || !full.Solves(graph.Classic().Empty()) {
		t.Error("a solution was refused")
	}
	for name, board := range map[string]graph.Board{
		"a blank":         full.With(2, 0),
		"a clash":         full.With(2, 1),
		"other givens":    parse(t, strings.NewReplacer("1", "2", "2", "1").Replace(solution)),
		"another size":    parse(t, "1234341221434321"),
		"no board at all": {},
	} {
		if board.Solves(start) {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for line, want := range map[string]string{
		"":                "0 characters",
		puzzle[1:]:        "80 characters",
		puzzle + ".":      "82 characters",
		puzzle[:65]:       "65 characters",
		puzzle[:80] + "A": `character 81 (r9c9) is 'A'`,
		"5é" + puzzle[2:]: `character 2 (r1c2) is 'é'`,
		"5" + puzzle[66:]: "4x4",
	} {
		if _, err := graph.Parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestBoardsAreJSONStrings(t *testing.T) {
	boards := []graph.Board{parse(t, puzzle), {}}
	data, err := json.Marshal(boards)
	if want := `["` + puzzle + `",""]`; err != nil || string(data) != want {
		t.Fatalf("got %s, %v", data, err)
	}
	var back []graph.Board
	if err := json.Unmarshal(data, &back); err != nil || !slices.Equal(back, boards) {
		t.Errorf("got %v, %v", back, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range []string{puzzle, solution, "0321003004002100", "é" + puzzle[1:], strings.Repeat("P0.1A", 125), strings.Repeat("C.", 72)} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		board, err := graph.Parse(line)
		if board.IsZero() != (err != nil) {
			t.Fatalf("got %v and %v", board, err)
		}
		if err != nil {
			return
		}
		if want := strings.ReplaceAll(line, "0", "."); board.String() != want || parse(t, want) != board {
			t.Errorf("%q was read as %v", line, board)
		}
		if err := board.Check(); err != nil && !strings.Contains(err.Error(), "clash") {
			t.Errorf("%v: %v", board, err)
		}
	})
}

// FuzzTerms has any terms that are taken compile, and keep their one spelling.
func FuzzTerms(f *testing.F) {
	for _, terms := range []string{
		"boxes=2x2 diagonal antiking noxv sum=5:r1c1r1c2", "regions=aabbaabbccddccdd regionsum=r1c2r1c3 house=r1c1r2c3r3c2r4c4",
		"latin cage=3:r1c1r1c2 thermo=r2c1r2c2r2c3 arrow=r3c1r3c2r3c3 only=12:r4c4", "quad=112:r1c2r1c3r2c2r2c3 sandwich=2:r1c1r1c2r1c3r1c4",
		"whisper=2:r1c1r2c1 renban=r1c2r2c2 palindrome=r1c3r2c2r3c1 between=r4c1r4c2r4c3 white=r1c4r2c4 nonconsecutive",
	} {
		f.Add(terms)
	}
	f.Fuzz(func(t *testing.T, terms string) {
		g, err := graph.NewVariant(4, terms)
		if err != nil {
			return
		}
		again, err := graph.NewVariant(4, g.Variant())
		if err != nil || again.Variant() != g.Variant() || again.Empty().Problem().Hash() != g.Empty().Problem().Hash() {
			t.Errorf("%q is spelt %q, which is another variant: %v", terms, g.Variant(), err)
		}
	})
}
