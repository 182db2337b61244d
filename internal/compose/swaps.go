package compose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/bitboard"
)

const (
	// climbingClues is the fewest clues to climb with. A sparser puzzle has
	// hardly a swap that leaves one solution.
	climbingClues = 24
	// maxCompared is the most solutions that the search for swaps looks through.
	maxCompared = 300
	// swapsPerClue is how many replacements are tried for one clue.
	swapsPerClue = 8
	// maxQueued and maxVisited bound the memory of a climb.
	maxQueued, maxVisited = 100, 50_000
	// deepestStep is the least share of its parent's hardness that is worth queueing.
	deepestStep = 0.55
	// guessOffset keeps the noise in small searches from looking like progress.
	guessOffset = 6
	// crowdingCost is the share of hardness left by two clues in one row or
	// column of a box. Hard puzzles have their clues spread out, and this leads
	// toward them while the searches are still too small to tell.
	crowdingCost = 0.88
	// views is how many symmetries a climb draws from, and ratedViews how many
	// must agree before a rating is believed.
	views, ratedViews = 32, 5
)

// swapClimb is a best-first search for a hard 9x9 puzzle. Its move swaps one
// clue for another that leaves one solution, which need not be the old one.
type swapClimb struct {
	*composer
	search *bitboard.Search
	queue  []foothold // hardest last
	// visited holds simplified puzzles, since many swaps only trade a clue for its consequence.
	visited map[bitboard.Grid]bool
	swaps   []bitboard.Clue
	views   []symmetry
	viewed  classicBoard
}

type foothold struct {
	puzzle   classicBoard
	hardness float64
}

// climbBySwaps makes a 9x9 puzzle harder.
func (c *composer) climbBySwaps(ctx context.Context, search *bitboard.Search) error {
	s := swapClimb{composer: c, search: search, visited: map[bitboard.Grid]bool{}}
	for range views {
		s.views = append(s.views, randomSymmetry(c.Graph, c.random))
	}
	hardest, err := s.run(ctx)
	if err != nil {
		return err
	}
	copy(c.puzzle, hardest[:])
	search.Start().Load(&hardest)
	search.Next(math.MaxInt)
	search.Grid().Read((*classicBoard)(c.solution))
	if !c.boundsClues() {
		c.dig(ctx, c.shuffledClues(), 0)
	}
	return nil
}

// run returns the hardest puzzle that the climb passes. It ends early at a
// random goal, because most of the effort goes into finding a hard region at
// all: within one, the rating would soon leave any natural range.
func (s *swapClimb) run(ctx context.Context) (hardest classicBoard, err error) {
	goal := s.Climbs - s.random.IntN(s.Climbs-s.Climbs/10)
	best := -1
	for step := 0; step <= s.Climbs && best < goal && ctx.Err() == nil; step++ {
		if len(s.queue) == 0 {
			if err := s.setOut(ctx, step > 0); err != nil {
				return hardest, err
			}
		}
		top := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		if rating := s.lowestRating(ctx, &top.puzzle, best); rating > best {
			best, hardest = rating, top.puzzle
		}
		if step < s.Climbs && best < goal {
			s.expand(top)
		}
	}
	return hardest, ctx.Err()
}

// setOut queues the composer's puzzle, or a fresh one.
func (s *swapClimb) setOut(ctx context.Context, fresh bool) error {
	if fresh {
		if err := s.carve(ctx); err != nil {
			return err
		}
	}
	for !s.boundsClues() && countClues(s.puzzle) < climbingClues {
		s.addClue()
	}
	s.queue = append(s.queue, foothold{puzzle: classicBoard(s.puzzle)})
	return nil
}

// expand queues the puzzles that are one swap away.
func (s *swapClimb) expand(from foothold) {
	for cell, digit := range from.puzzle {
		if digit == 0 {
			continue
		}
		s.swaps = s.search.Replacements(s.swaps[:0], from.puzzle, cell, maxCompared)
		s.random.Shuffle(len(s.swaps), func(i, j int) { s.swaps[i], s.swaps[j] = s.swaps[j], s.swaps[i] })
		for _, swap := range s.swaps[:min(len(s.swaps), swapsPerClue)] {
			next := from.puzzle
			next[cell] = 0
			next[swap.Cell] = swap.Digit
			s.offer(&next, from.hardness*deepestStep)
		}
	}
}

// offer queues a puzzle if it is new, harder than needed, and among the hardest in the queue.
func (s *swapClimb) offer(puzzle *classicBoard, needed float64) {
	simplified := bitboard.Simplified(puzzle)
	if s.visited[simplified] {
		return
	}
	if len(s.visited) == maxVisited {
		clear(s.visited)
	}
	s.visited[simplified] = true
	if len(s.queue) == maxQueued {
		needed = max(needed, s.queue[0].hardness)
	}
	hardness := s.hardness(puzzle, needed)
	if hardness <= needed {
		return
	}
	if len(s.queue) == maxQueued {
		s.queue = slices.Delete(s.queue, 0, 1)
	}
	at, _ := slices.BinarySearchFunc(s.queue, hardness, func(f foothold, h float64) int { return cmp.Compare(f.hardness, h) })
	s.queue = slices.Insert(s.queue, at, foothold{*puzzle, hardness})
}

// hardness is a quick stand-in for the rating: the smallest of three whole
// search trees. They differ in view and in how they guess, or the climb would
// only learn to mislead one of them. It stops once the result is at most needed.
func (s *swapClimb) hardness(puzzle *classicBoard, needed float64) float64 {
	weight, hardness := spread(puzzle), math.Inf(1)
	for i := 0; i < 3 && hardness > needed; i++ {
		s.search.Start().Load(s.view(puzzle))
		s.search.InOrder = i > 0
		s.search.Next(math.MaxInt) // to the solution
		s.search.Next(math.MaxInt) // to the end
		hardness = min(hardness, weight*float64(s.search.Guesses+guessOffset))
	}
	return hardness
}

// spread is 1 times crowdingCost for each two clues in a row or column of one box.
func spread(puzzle *classicBoard) float64 {
	var across, down [27]int
	weight := 1.0
	for cell, digit := range puzzle {
		if digit != 0 {
			row, column := &across[cell/3], &down[cell/27*9+cell%9]
			for range *row + *column {
				weight *= crowdingCost
			}
			*row++
			*column++
		}
	}
	return weight
}

// lowestRating is the lowest rating among several views. It stops once that is at most toBeat.
func (s *swapClimb) lowestRating(ctx context.Context, puzzle *classicBoard, toBeat int) int {
	lowest := math.MaxInt
	for i := 0; i < ratedViews && lowest > toBeat; i++ {
		lowest = s.prover.rating(ctx, s.view(puzzle)[:], lowest)
	}
	return lowest
}

// view returns the puzzle under a random symmetry, until the next call.
func (s *swapClimb) view(puzzle *classicBoard) *classicBoard {
	s.views[s.random.IntN(views)].apply(s.viewed[:], puzzle[:])
	return &s.viewed
}
