package bitboard

import "math"

// Clue is a digit in a cell.
type Clue struct{ Cell, Digit uint8 }

// Replacements appends to list each other clue that could stand in for the one
// in a cell of a proper puzzle, whose solution is given: with it, there is again
// exactly one solution, though perhaps another. It finds none if there would be
// more than limit solutions to compare.
func (s *Search) Replacements(list []Clue, puzzle [Cells]uint8, solution *Grid, cell, limit int) []Clue {
	digit := puzzle[cell]
	puzzle[cell] = 0
	s.Start().Load(&puzzle)
	s.stack[0].Exclude(cell, digit) // the solution with that digit is known, and slow to prove the only one
	once, twice := solution.digits, [9]cellSet{}
	for found, _ := s.Next(math.MaxInt); found; found, _ = s.Next(math.MaxInt) {
		limit--
		if limit == 0 {
			return list
		}
		for d := range once {
			for band, word := range s.Grid().digits[d][:3] {
				twice[d][band] |= once[d][band] & word
				once[d][band] |= word
			}
		}
	}
	for d := range once {
		for band, word := range once[d][:3] {
			for word &^= twice[d][band]; word != 0; word &= word - 1 {
				clue := Clue{cellAt[lowestPlace(band, word)], uint8(d + 1)}
				if puzzle[clue.Cell] == 0 && clue != (Clue{uint8(cell), digit}) {
					list = append(list, clue)
				}
			}
		}
	}
	return list
}
