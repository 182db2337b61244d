package bitboard

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPuzzle keeps about clues cells of a random full board.
func randomPuzzle(random *rand.Rand, clues int) (puzzle, solution [Cells]uint8) {
	for box := range 3 {
		for i, d := range random.Perm(9) {
			puzzle[30*box+i/3*9+i%3] = uint8(d + 1)
		}
	}
	var s Search
	s.Start().Load(&puzzle)
	s.Next(math.MaxInt)
	s.Grid().Read(&solution)
	for cell, digit := range solution {
		puzzle[cell] = digit
		if random.IntN(Cells) >= clues {
			puzzle[cell] = 0
		}
	}
	return puzzle, solution
}

// Generated puzzles depend on the sizes of searches, so the twins must agree on every bit.
func TestPropagateAgreesWithPlain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	alive, dead := 0, 0
	for range 3000 {
		puzzle, _ := randomPuzzle(random, 10+random.IntN(25))
		var fast Grid
		fast.Load(&puzzle)
		for {
			// Taking candidates at random reaches every kind of dead end.
			for range 1 + random.IntN(30) {
				fast.Exclude(random.IntN(Cells), uint8(1+random.IntN(9)))
			}
			before, plain := fast, fast
			ok, want := fast.propagate(), plain.propagatePlain()
			if ok != want || ok && fast != plain {
				t.Fatalf("from %x:\ngot  %v %x\nwant %v %x", before, ok, fast, want, plain)
			}
			if !ok {
				dead++
				break
			}
			alive++
		}
	}
	if alive < dead {
		t.Errorf("only %d live grids were compared, and %d dead ones", alive, dead)
	}
}

func TestPropagateKeepsTheSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		puzzle, solution := randomPuzzle(random, 30)
		g := Simplified(&puzzle)
		for cell, digit := range solution {
			if g.candidates(placeOf[cell])>>(digit-1)&1 == 0 {
				t.Fatalf("%v lost the digit %d of cell %d", puzzle, digit, cell)
			}
		}
	}
}

func count(s *Search, puzzle [Cells]uint8, limit int) (n int) {
	s.Start().Load(&puzzle)
	for found, _ := s.Next(math.MaxInt); found && n < limit; found, _ = s.Next(math.MaxInt) {
		n++
	}
	return n
}

func TestPausingLosesNothing(t *testing.T) {
	puzzle, _ := randomPuzzle(rand.New(rand.NewPCG(3, 3)), 26)
	var s Search
	want := count(&s, puzzle, math.MaxInt)
	s.Start().Load(&puzzle)
	solutions, pauses := 0, 0
	for found, paused := s.Next(1); found || paused; found, paused = s.Next(s.Guesses + 1) {
		if found {
			solutions++
		} else {
			pauses++
		}
	}
	if solutions != want || pauses == 0 {
		t.Errorf("found %d of %d solutions with %d pauses", solutions, want, pauses)
	}
}

func TestReplacementsAreAllThatLeaveOneSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var s Search
	for tried := 0; tried < 20; {
		puzzle, _ := randomPuzzle(random, 32)
		if puzzle[0] == 0 || count(&s, puzzle, 2) != 1 {
			continue
		}
		tried++
		var want []Clue
		for digit := uint8(1); digit <= 9; digit++ {
			for cell := range uint8(Cells) {
				swapped := puzzle
				swapped[0] = 0
				if swapped[cell] != 0 {
					continue
				}
				swapped[cell] = digit
				if swapped != puzzle && count(&s, swapped, 2) == 1 {
					want = append(want, Clue{cell, digit})
				}
			}
		}
		s.Start().Load(&puzzle)
		s.Next(math.MaxInt)
		solution := *s.Grid()
		if got := s.Replacements(nil, puzzle, &solution, 0, math.MaxInt); !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", puzzle, got, want)
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	puzzle, _ := randomPuzzle(rand.New(rand.NewPCG(5, 5)), 24)
	s := new(Search)
	if allocations := testing.AllocsPerRun(10, func() { count(s, puzzle, 100) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
