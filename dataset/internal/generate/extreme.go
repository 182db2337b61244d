package generate

import (
	"context"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/bitboard"
)

const (
	// A puzzle resists probing if so many candidates are still open after it.
	resistingCandidates = 110
	// resistingHardness is below the hardness of every puzzle that resists, and above that of all others.
	resistingHardness = 4
	// stepsPerStart is how many steps may pass without a resisting puzzle before the climb starts afresh.
	stepsPerStart = 300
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
	var hardest []scored
	for passed, waited := 0, 0; passed/s.Climbs < s.FamilySize() && ctx.Err() == nil; {
		waited++
		if waited > stepsPerStart {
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
func (s *swapClimb) resistance(puzzle *classicBoard, grid *bitboard.Grid, needed float64) float64 {
	resists := func() bool { return s.prober.Resists(*grid, resistingCandidates) }
	if needed > resistingHardness {
		if tree := s.smallestTree(puzzle, 1, needed); tree > needed && resists() {
			return tree
		}
		return 0
	}
	// Many open candidates, few of them refutable, and clues that appeal.
	open, appeal := float64(grid.OpenCandidates())/200, s.appeal(puzzle, grid)
	nearness := open * open * appeal * appeal
	if nearness <= needed {
		return nearness
	}
	tooMany := min(bitboard.Cells*9, s.offset*(nearness/needed-1))
	nearness *= s.offset / (s.offset + float64(s.prober.Refutable(grid, int(tooMany)+1)))
	if nearness > needed && resists() {
		return s.smallestTree(puzzle, 1, 0)
	}
	return min(nearness, resistingHardness)
}

const (
	// A step of a varied climb tries sampledSwaps replacements for each of sampledClues
	// clues. Where many swaps lead up, that gets on sooner than trying them all.
	sampledClues, sampledSwaps = 3, 4
	// staleness scales the hardness of a puzzle that goes back in the queue.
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
		s.plantTrap(ctx, &s.search)
		for range s.random.IntN(3) {
			s.addClue()
		}
	}
	var hardest []scored
	for step := 0; (step < s.Climbs || len(hardest) < s.FamilySize()) && ctx.Err() == nil; step++ {
		if step > s.Climbs && step%stepsPerStart == 0 { // the family is too large for where the climb has led
			s.queue = s.queue[:0]
		}
		top, err := s.take(ctx, step > 0)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(hardest, func(kept scored) bool { return kept.puzzle == top.puzzle }) {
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
func (s *swapClimb) sample(from scored) {
	solution := s.solve(&from.puzzle)
	for tried := 0; tried < sampledClues; {
		if cell := s.random.IntN(len(from.puzzle)); from.puzzle[cell] != 0 {
			s.swapAt(from, &solution, cell, sampledSwaps)
			tried++
		}
	}
	s.queue = keepHardest(s.queue, scored{from.puzzle, from.hardness * staleness}, maxQueued)
}

// A trap is twelve cells that three digits cannot fill, though no probe shows it.
// There are three in each of four boxes, one in each row and column of the box, and
// they slant one way in the first box and the other way in the rest. Players call
// it a tridagon. Many of the hardest known puzzles have one, and a climb seldom
// finds one, so it is planted. Its digits are 1, 2 and 3 until a puzzle is relabelled.
var trap = [4][trapDigits]int{{2, 10, 18}, {3, 13, 23}, {27, 37, 47}, {30, 40, wayOut}}

const (
	trapDigits = 3
	// wayOut is the cell of the trap in which the solution has another digit.
	wayOut = 50
	// impurityCost is what is left of a trap's purity for each candidate too many or too few.
	impurityCost = 0.9
)

// trapPurity is 1 if the trap's cells have just its digits as candidates, and otherwise less.
func trapPurity(_ *classicBoard, grid *bitboard.Grid) float64 {
	purity := 1.0
	for _, box := range trap {
		for _, cell := range box {
			for range bits.OnesCount32(grid.Candidates(cell) ^ (1<<trapDigits - 1)) {
				purity *= impurityCost
			}
		}
	}
	return purity
}

// plantTrap makes the generator's puzzle a minimal one, whose clues leave the trap as pure as may be.
func (c *generator) plantTrap(ctx context.Context, search *bitboard.Search) {
	for filled := false; !filled; {
		filled = c.fillAroundTrap(search)
	}
	copy(c.puzzle, c.solution)
	turn := func(cell int) int {
		switch digit, row, column := c.solution[cell], cell/9, cell%9; {
		case digit <= trapDigits && min(row, column) < 6: // only the last box shares no unit with the trap
			return 0
		case cell == wayOut:
			return 1
		case digit == c.solution[wayOut]:
			return 2
		case max(row, column) >= 6:
			return 3
		}
		return 4 // a clue in the trap's boxes keeps other digits out of it
	}
	cells := c.shuffledClues()
	slices.SortStableFunc(cells, func(a, b int) int { return turn(a) - turn(b) })
	c.dig(ctx, cells, 0)
}

// fillAroundTrap tries to make the solution a full board with the trap's digits in all its cells but the way out.
func (c *generator) fillAroundTrap(search *bitboard.Search) bool {
	var board classicBoard
	for i, digit := range c.random.Perm(9) {
		board[60+i/3*9+i%3] = uint8(digit + 1)
	}
	for _, box := range trap {
		for i, digit := range c.random.Perm(trapDigits) {
			board[box[i]] = uint8(digit + 1)
		}
	}
	otherDigit := func() uint8 { return uint8(trapDigits + 1 + c.random.IntN(9-trapDigits)) }
	board[wayOut] = otherDigit()
	// A few more digits keep the search from always finding the same kind of board.
	for range 6 {
		if cell := c.random.IntN(len(board)); board[cell] == 0 {
			board[cell] = otherDigit()
		}
	}
	const guesses = 40 // to prove that there is no such board can take far longer than another try
	search.Start().Load(&board)
	if found, _ := search.Next(guesses); !found {
		return false
	}
	search.Grid().Read((*classicBoard)(c.solution))
	return true
}
