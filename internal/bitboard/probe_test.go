package bitboard

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestProbingAgreesWithTryingEachDigit(t *testing.T) {
	random, total := rand.New(rand.NewPCG(3, 3)), 0
	for range 100 {
		puzzle, solution := randomPuzzle(random, 30)
		grid, want := Simplified(&puzzle), 0
		probed := grid.Probed()
		for cell, p := range placeOf {
			for d := range 9 {
				var tried Grid
				with := puzzle
				with[cell] = uint8(d + 1)
				tried.Load(&with)
				if grid.candidates(p)>>d&1 == 1 && !tried.propagatePlain() {
					want++
				}
			}
			if probed.candidates(p)>>(solution[cell]-1)&1 == 0 {
				t.Fatalf("probing removed the solution's digit from cell %d", cell)
			}
		}
		if got := grid.Refutable(math.MaxInt); got != want || probed.Refutable(1) != 0 || probed.OpenCandidates() > grid.OpenCandidates()-want {
			t.Fatalf("%d refutable candidates, want %d; %d of %d are left", got, want, probed.OpenCandidates(), grid.OpenCandidates())
		}
		total += want
	}
	if total == 0 {
		t.Error("no puzzle had a refutable candidate")
	}
}
