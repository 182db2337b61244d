package state

import (
	"iter"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// boardCandidate is graph.Candidate, spelt out so that this package imports no Sudoku.
type boardCandidate = struct {
	Cell   int16
	Digit  uint8
	Digits uint32
}

// Nodes is [State.Candidates] in the cells and digits of a board: it yields values of
// graph.Candidate. For any other puzzle it yields nothing.
func (s *State) Nodes() iter.Seq2[int, boardCandidate] {
	return func(yield func(int, boardCandidate) bool) {
		board, isBoard := s.puzzle.(interface {
			CandidateOf(cover.Candidate) boardCandidate
		})
		for node, c := range s.Candidates() {
			if !isBoard || !yield(node, board.CandidateOf(c)) {
				return
			}
		}
	}
}
