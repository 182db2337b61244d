package bitboard

import (
	"math"
	"math/rand/v2"
	"testing"
)

// refutedPlain lists the candidates of a simplified grid that a probe refutes, by trying each.
func refutedPlain(g Grid) (refuted []Clue) {
	for cell, p := range placeOf {
		for d := range 9 {
			tried := g
			tried.set(p, d)
			if g.candidates(p)>>d&1 == 1 && !tried.propagatePlain() {
				refuted = append(refuted, Clue{uint8(cell), uint8(d + 1)})
			}
		}
	}
	return refuted
}

func TestProbingAgreesWithTryingEachDigit(t *testing.T) {
	random, total := rand.New(rand.NewPCG(3, 3)), 0
	var prober Prober
	for range 100 {
		puzzle, _ := randomPuzzle(random, 30)
		grid := Simplified(&puzzle)
		probed, refuted := grid, refutedPlain(grid)
		if got := prober.Refutable(&grid, math.MaxInt); got != len(refuted) || prober.Refutable(&grid, 2) != min(got, 2) {
			t.Fatalf("%d refutable candidates, want %d", got, len(refuted))
		}
		total += len(refuted)
		for ; len(refuted) > 0; refuted = refutedPlain(probed) {
			probed.Exclude(int(refuted[0].Cell), refuted[0].Digit)
			probed.propagatePlain()
		}
		if left := probed.OpenCandidates(); !prober.Resists(grid, left) || prober.Resists(grid, left+1) {
			t.Fatalf("%v: probing does not leave %d candidates", puzzle, left)
		}
	}
	if total == 0 {
		t.Error("no puzzle had a refutable candidate")
	}
}
