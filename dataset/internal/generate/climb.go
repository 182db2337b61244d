package generate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/bitboard"
	"github.com/sudokugnn/sudokugnn/internal/exact"
)

// climb makes a puzzle of any size harder: it keeps each shake unless the
// rating falls by more than a tenth, and ends on the hardest puzzle that it saw.
func (c *generator) climb(ctx context.Context) {
	fewest, most := 0, len(c.puzzle)
	if c.boundsClues() {
		fewest = countClues(c.puzzle)
		most = c.MaxClues
	}
	limit := MaxRating(c.graph)
	now := c.rating(ctx, c.puzzle, limit)
	best, hardest := now, slices.Clone(c.puzzle)
	for step := 0; step < c.Climbs && best < limit && ctx.Err() == nil; step++ {
		before, rating := slices.Clone(c.puzzle), -1
		if c.shake(ctx, fewest) <= most {
			rating = c.rating(ctx, c.puzzle, limit)
		}
		if rating < now-now/10 {
			c.puzzle = before
			continue
		}
		now = rating
		if now > best {
			best, hardest = now, slices.Clone(c.puzzle)
		}
	}
	c.puzzle = hardest
}

const (
	// climbingClues is the fewest clues to climb with. A sparser puzzle has
	// hardly a swap that leaves one solution.
	climbingClues = 24
	// swapsPerClue is how many replacements are tried for one clue.
	swapsPerClue = 8
	// maxQueued and maxVisited bound the memory of a climb.
	maxQueued, maxVisited = 100, 50_000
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
	*generator
	// judge gives a puzzle's hardness, and may stop once that is at most needed.
	judge func(puzzle *classicBoard, simplified *bitboard.Grid, needed float64) float64
	// deepestStep is the least share of its parent's hardness that is worth queueing.
	deepestStep float64
	// maxCompared is the most solutions that the search for swaps looks through.
	maxCompared int
	clues       int
	// appeal, up to 1, leads toward a kind of puzzle while the searches are still too
	// small to tell, and offset stands for refutedOffset. Only resistance reads them.
	appeal func(*classicBoard, *bitboard.Grid) float64
	offset float64

	search bitboard.Search
	prober bitboard.Prober
	queue  []scored // hardest last
	// visited holds simplified puzzles, since many swaps only trade a clue for its consequence.
	visited map[bitboard.Grid]bool
	offered bitboard.Grid // the last of them, kept here so that it needs no allocation
	swaps   []bitboard.Clue
	views   [][]int // for each cell, the one that moves there
	viewed  classicBoard
}

type classicBoard = [bitboard.Cells]uint8

// scored is a puzzle that a climb has judged.
type scored struct {
	puzzle   classicBoard
	hardness float64
}

// climbBySwaps returns harder 9x9 puzzles than the generator's: one, or a family.
func (c *generator) climbBySwaps(ctx context.Context) ([]classicBoard, error) {
	s := &swapClimb{generator: c, visited: map[bitboard.Grid]bool{}, clues: climbingClues}
	for range views {
		view := c.Graph.RandomArrangement(c.random)
		if view.Transposed { // the puzzles of a seed depend on this order
			view.Rows, view.Columns = view.Columns, view.Rows
		}
		s.views = append(s.views, view.Sources())
	}
	if c.Varied {
		return s.variedFamily(ctx)
	}
	if c.Extreme {
		return s.extremeFamily(ctx)
	}
	hardest, err := s.hardest(ctx)
	return []classicBoard{hardest}, err
}

// adopt makes a climbed puzzle the generator's, without the clues that it does not need.
func (c *generator) adopt(ctx context.Context, puzzle *classicBoard) {
	copy(c.puzzle, puzzle[:])
	c.solver.Start(c.puzzle, exact.Budget{Guesses: math.MaxInt})
	if found, _ := c.solver.Read(ctx, c.solution); !found {
		return // ctx has ended
	}
	if !c.boundsClues() {
		c.dig(ctx, c.shuffledClues(), 0)
	}
}

// hardest returns the hardest puzzle that the climb passes. It ends early at a
// random goal, because most of the effort goes into finding a hard region at
// all: within one, the rating would soon leave any natural range.
func (s *swapClimb) hardest(ctx context.Context) (hardest classicBoard, err error) {
	s.judge, s.deepestStep, s.maxCompared = s.hardness, 0.55, 300
	goal := s.Climbs - s.random.IntN(s.Climbs-s.Climbs/10)
	best := -1
	for step := 0; step <= s.Climbs && best < goal && ctx.Err() == nil; step++ {
		top, err := s.take(ctx, step > 0)
		if err != nil {
			return hardest, err
		}
		if rating := s.lowestRating(ctx, &top.puzzle, best); rating > best {
			best, hardest = rating, top.puzzle
		}
		if step < s.Climbs && best < goal {
			s.expand(top)
		}
	}
	return hardest, ctx.Err()
}

// take returns the hardest puzzle in the queue. If there is none, it returns the
// generator's puzzle, or a fresh one.
func (s *swapClimb) take(ctx context.Context, fresh bool) (top scored, err error) {
	if last := len(s.queue) - 1; last >= 0 {
		top, s.queue = s.queue[last], s.queue[:last]
		return top, nil
	}
	if fresh {
		if err := s.carve(ctx); err != nil {
			return top, err
		}
	}
	for !s.boundsClues() && countClues(s.puzzle) < s.clues {
		s.addClue()
	}
	return scored{puzzle: classicBoard(s.puzzle)}, nil
}

// expand queues the puzzles that are one swap away.
func (s *swapClimb) expand(from scored) {
	solution := s.solve(&from.puzzle)
	for cell, digit := range from.puzzle {
		if digit != 0 {
			s.swapAt(from, &solution, cell, swapsPerClue)
		}
	}
}

func (s *swapClimb) solve(puzzle *classicBoard) bitboard.Grid {
	s.search.Start().Load(puzzle)
	s.search.Next(math.MaxInt)
	return *s.search.Grid()
}

// swapAt queues at most so many puzzles that have another clue in place of the one in a cell.
func (s *swapClimb) swapAt(from scored, solution *bitboard.Grid, cell, most int) {
	s.swaps = s.search.Replacements(s.swaps[:0], from.puzzle, solution, cell, s.maxCompared)
	s.random.Shuffle(len(s.swaps), func(i, j int) { s.swaps[i], s.swaps[j] = s.swaps[j], s.swaps[i] })
	for _, swap := range s.swaps[:min(len(s.swaps), most)] {
		next := from.puzzle
		next[cell] = 0
		next[swap.Cell] = swap.Digit
		s.offer(&next, from.hardness*s.deepestStep)
	}
}

// offer queues a puzzle if it is new, harder than needed, and among the hardest in the queue.
func (s *swapClimb) offer(puzzle *classicBoard, needed float64) {
	s.offered = bitboard.Simplified(puzzle)
	if s.visited[s.offered] {
		return
	}
	if len(s.visited) == maxVisited {
		clear(s.visited)
	}
	s.visited[s.offered] = true
	if len(s.queue) == maxQueued {
		needed = max(needed, s.queue[0].hardness)
	}
	hardness := s.judge(puzzle, &s.offered, needed)
	if hardness <= needed {
		return
	}
	s.queue = keepHardest(s.queue, scored{*puzzle, hardness}, maxQueued)
}

// keepHardest adds to a list that has its hardest last, and drops the easiest beyond limit.
func keepHardest(list []scored, f scored, limit int) []scored {
	at, _ := slices.BinarySearchFunc(list, f, func(a, b scored) int { return cmp.Compare(a.hardness, b.hardness) })
	list = slices.Insert(list, at, f)
	return slices.Delete(list, 0, max(0, len(list)-limit))
}

// hardness is a quick stand-in for the rating.
func (s *swapClimb) hardness(puzzle *classicBoard, _ *bitboard.Grid, needed float64) float64 {
	return s.smallestTree(puzzle, spread(puzzle, crowdingCost), needed)
}

// smallestTree is weight times the size of the smallest of three whole search
// trees. They differ in view and in how they guess, or the climb would
// only learn to mislead one of them. It stops once the result is at most needed.
func (s *swapClimb) smallestTree(puzzle *classicBoard, weight, needed float64) float64 {
	hardness := math.Inf(1)
	for i := 0; i < 3 && hardness > needed; i++ {
		s.search.Start().Load(s.view(puzzle))
		s.search.InOrder = i > 0
		s.search.Next(math.MaxInt) // to the solution
		s.search.Next(math.MaxInt) // to the end
		hardness = min(hardness, weight*float64(s.search.Guesses+guessOffset))
	}
	return hardness
}

// spread is 1 times cost for each two clues in a row or column of one box.
func spread(puzzle *classicBoard, cost float64) float64 {
	var across, down [27]int
	weight := 1.0
	for cell, digit := range puzzle {
		if digit != 0 {
			row, column := &across[cell/3], &down[cell/27*9+cell%9]
			for range *row + *column {
				weight *= cost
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
		lowest = s.rating(ctx, s.view(puzzle)[:], lowest)
	}
	return lowest
}

// view returns the puzzle under a random symmetry, until the next call.
func (s *swapClimb) view(puzzle *classicBoard) *classicBoard {
	for cell, source := range s.views[s.random.IntN(views)] {
		s.viewed[cell] = puzzle[source]
	}
	return &s.viewed
}
