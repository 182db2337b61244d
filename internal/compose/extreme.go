package compose

import (
	"context"

	"github.com/sudokugnn/sudokugnn/internal/bitboard"
)

const (
	// A puzzle resists probing if so many candidates are still open after it.
	resistingCandidates = 110
	// resistingHardness is below the hardness of every puzzle that resists, and above that of all others.
	resistingHardness = 4
	// patience is how many steps may pass without a resisting puzzle before the climb starts afresh.
	patience = 300
	// refutedOffset keeps the last few refutable candidates from outweighing all else.
	refutedOffset = 15
)

// extremeFamily climbs among puzzles that probing cannot solve. It passes Climbs
// of them for each member of the family, and returns the hardest.
//
// A high rating alone does not do this. Nearly all puzzles climbed for their
// rating fall to probing, and a network finds them easy. The hardest known do not.
func (s *swapClimb) extremeFamily(ctx context.Context) (family []classicBoard, err error) {
	s.seekResistance(crowdingCost, refutedOffset)
	var hardest []foothold
	for passed, waited := 0, 0; passed/s.Climbs < s.FamilySize() && ctx.Err() == nil; {
		if waited++; waited > patience {
			s.queue, waited = s.queue[:0], 0
		}
		top, err := s.take(ctx, true)
		if err != nil {
			return nil, err
		}
		if top.hardness > resistingHardness {
			passed, waited, hardest = passed+1, 0, keepHardest(hardest, top, s.FamilySize())
		}
		s.expand(top)
	}
	for _, member := range hardest {
		family = append(family, member.puzzle)
	}
	return family, ctx.Err()
}

// seekResistance has the climb judge puzzles by resistance, with that cost of crowded clues and that offset.
func (s *swapClimb) seekResistance(crowding, offset float64) {
	s.judge, s.deepestStep, s.maxCompared, s.offset = s.resistance, 0.8, 100, offset
	s.appeal = func(puzzle *classicBoard, _ *bitboard.Grid) float64 { return spread(puzzle, crowding) }
	s.clues += s.random.IntN(3) // more clues lead to other kinds of puzzle
}

// resistance is the size of a puzzle's search tree if it resists probing, and
// otherwise how near it comes. It stops once the result is at most needed.
func (s *swapClimb) resistance(puzzle *classicBoard, needed float64) float64 {
	grid := bitboard.Simplified(puzzle)
	resists := func() bool {
		probed := grid.Probed()
		return probed.OpenCandidates() >= resistingCandidates
	}
	if needed > resistingHardness {
		if tree := s.smallestTree(puzzle, 1, needed); tree > needed && resists() {
			return tree
		}
		return 0
	}
	// Many open candidates, few of them refutable, and clues that appeal.
	open, appeal := float64(grid.OpenCandidates())/200, s.appeal(puzzle, &grid)
	nearness := open * open * appeal * appeal
	if nearness <= needed {
		return nearness
	}
	tooMany := min(bitboard.Cells*9, s.offset*(nearness/needed-1))
	nearness *= s.offset / (s.offset + float64(grid.Refutable(int(tooMany)+1)))
	if nearness > needed && resists() {
		return s.smallestTree(puzzle, 1, 0)
	}
	return min(nearness, resistingHardness)
}
