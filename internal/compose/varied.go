package compose

import (
	"context"
	"slices"
)

const (
	// A step of a varied climb tries sampledSwaps replacements for each of sampledClues
	// clues. Where many swaps lead up, that gets on sooner than trying them all.
	sampledClues, sampledSwaps = 3, 4
	// staleness is the share of its hardness with which a puzzle goes back in the queue.
	staleness = 0.97
	// mildCrowdingCost lets clues stand as close together as those of the hardest known puzzles.
	mildCrowdingCost = 0.94
	// variedOffset is refutedOffset for a climb that has fewer steps to spare.
	variedOffset = 7
)

// variedFamily climbs as extremeFamily does, but for Climbs quick steps, wherever
// they end. Half of the climbs start from a trap. A network learns more from many
// unrelated puzzles that nearly resist probing than from a few families that do.
func (s *swapClimb) variedFamily(ctx context.Context) (family []classicBoard, err error) {
	s.seekResistance(mildCrowdingCost, variedOffset)
	if s.random.IntN(2) == 0 {
		s.appeal = trapPurity
		s.plantTrap(ctx, s.search)
		for range s.random.IntN(3) {
			s.addClue()
		}
	}
	var hardest []foothold
	for step := 0; (step < s.Climbs || len(hardest) < s.FamilySize()) && ctx.Err() == nil; step++ {
		if step > s.Climbs && step%patience == 0 { // the family is too large for where the climb has led
			s.queue = s.queue[:0]
		}
		top, err := s.take(ctx, step > 0)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(hardest, func(kept foothold) bool { return kept.puzzle == top.puzzle }) {
			hardest = keepHardest(hardest, top, s.FamilySize())
		}
		s.sample(top)
	}
	for _, member := range hardest {
		family = append(family, *s.view(&member.puzzle)) // or every trap would be in the same cells
	}
	return family, ctx.Err()
}

// sample is expand for a few clues.
func (s *swapClimb) sample(from foothold) {
	for tried := 0; tried < sampledClues; {
		if cell := s.random.IntN(len(from.puzzle)); from.puzzle[cell] != 0 {
			s.swapAt(from, cell, sampledSwaps)
			tried++
		}
	}
	s.queue = keepHardest(s.queue, foothold{from.puzzle, from.hardness * staleness}, maxQueued)
}
