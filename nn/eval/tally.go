package eval

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// tally adds verdicts up.
type tally struct {
	total, network Score
	// unseen is the network's score on the puzzles for which trainedOn is false.
	unseen                                Score
	trainedOn                             func(graph.Board) bool
	fallbacks, unsolvable, unscored, full int
	// budget is the largest of the round budgets that options gave the boards so far.
	options infer.Options
	budget  int
	// solvedWithin[i] counts the network's answers after more than 2^(i-1) and at most 2^i rounds.
	solvedWithin    [bits.UintSize]int
	byClues, bySize map[int]Score
	byKind          map[string]Score
	byBand          map[band]Score
	byCell          map[int]CellMap
}

func newTally(options infer.Options, trainedOn func(graph.Board) bool) *tally {
	return &tally{
		options: options, trainedOn: trainedOn,
		byClues: map[int]Score{}, bySize: map[int]Score{}, byKind: map[string]Score{}, byBand: map[band]Score{},
		byCell: map[int]CellMap{},
	}
}

// add adds a verdict to the sums, and returns that one puzzle's score.
func (t *tally) add(v verdict) Score {
	g, clues := v.Puzzle.Graph(), v.Puzzle.Clues()
	size := g.Size()
	if _, ok := t.byCell[size]; !ok {
		t.byCell[size] = CellMap{size, make([]int, g.Cells()), make([]int, g.Cells())}
	}
	t.budget = max(t.budget, t.options.Budget(v.Puzzle))

	score := Score{Puzzles: 1, BlankCells: g.Cells() - clues, TotalRounds: v.Rounds}
	network := score
	if v.solved() {
		score.Solved, score.BlankCellsCorrect = 1, t.byCell[size].add(v.Puzzle, v.Solution, v.Solution)
	} else {
		score.BlankCellsCorrect = t.byCell[size].add(v.Puzzle, v.Prediction, v.reference)
	}
	if v.solvedByNetwork() {
		network = score
		t.solvedWithin[bits.Len(uint(max(v.Rounds, 1)-1))]++
	} else {
		network.BlankCellsCorrect = correctBlanks(v.Puzzle, v.Prediction, v.reference, nil)
		t.fallbacks++
	}
	if score.BlankCells == 0 {
		t.full++
	}
	if v.unsolvable {
		t.unsolvable++
	}
	if v.reference.IsZero() {
		t.unscored += score.BlankCells
	}

	if t.trainedOn == nil || !t.trainedOn(v.Puzzle) {
		t.unseen = t.unseen.plus(network)
	}
	t.total, t.network = t.total.plus(score), t.network.plus(network)
	t.byClues[clues] = t.byClues[clues].plus(score)
	t.bySize[size] = t.bySize[size].plus(score)
	t.byKind[g.Kind()] = t.byKind[g.Kind()].plus(score)
	t.byBand[v.band] = t.byBand[v.band].plus(score)
	return score
}

// add adds an answer to the map, and returns how many of its blanks are correct.
func (m CellMap) add(puzzle, answer, reference graph.Board) int {
	for cell := range m.Blank {
		if puzzle.At(cell) == 0 {
			m.Blank[cell]++
		}
	}
	return correctBlanks(puzzle, answer, reference, m.Correct)
}

// correctBlanks counts the blanks of puzzle on which answer and reference
// agree, and adds each to byCell unless that is nil.
func correctBlanks(puzzle, answer, reference graph.Board, byCell []int) (correct int) {
	if answer.IsZero() || reference.IsZero() {
		return 0
	}
	for cell := range puzzle.Graph().Cells() {
		if puzzle.At(cell) == 0 && answer.At(cell) == reference.At(cell) {
			if correct++; byCell != nil {
				byCell[cell]++
			}
		}
	}
	return correct
}

func (s Score) plus(other Score) Score {
	s.Puzzles += other.Puzzles
	s.Solved += other.Solved
	s.BlankCells += other.BlankCells
	s.BlankCellsCorrect += other.BlankCellsCorrect
	s.TotalRounds += other.TotalRounds
	s.PuzzleAccuracy = ratio(s.Solved, s.Puzzles)
	s.CellAccuracy = ratio(s.BlankCellsCorrect, s.BlankCells)
	s.MeanRounds = ratio(s.TotalRounds, s.Puzzles)
	return s
}

// fill writes the sums into a report from newReport.
func (t *tally) fill(r *Report) {
	r.Score, r.Unsolvable, r.UnscoredCells, r.FullBoards = t.total, t.unsolvable, t.unscored, t.full
	if r.Engine == infer.Hybrid {
		r.Fallbacks = t.fallbacks
	}
	if r.Model != "" {
		r.Network, r.Rounds = &t.network, cmp.Or(r.Rounds, t.budget)
		if r.TrainedOn = t.total.Puzzles - t.unseen.Puzzles; r.TrainedOn > 0 {
			r.Unseen = &t.unseen
		}
	}
	r.ByRounds = ByRounds(r.Rounds, t.total.Puzzles, t.solvedBy)
	r.ByClues = inOrder(t.byClues, cmp.Compare, func(clues int, s Score) CluesScore { return CluesScore{clues, s} })
	r.BySize = inOrder(t.bySize, cmp.Compare, func(size int, s Score) SizeScore { return SizeScore{size, s} })
	r.ByVariant = inOrder(t.byKind, cmp.Compare, func(kind string, s Score) VariantScore { return VariantScore{kind, s} })
	r.ByCell = inOrder(t.byCell, cmp.Compare, func(_ int, m CellMap) CellMap { return m })
	r.ByRating = inOrder(t.byBand, compareBands, bandScore)
	for _, entry := range r.ByRating {
		if r.RatingSource = cmp.Or(r.RatingSource, entry.Source); r.RatingSource != entry.Source {
			r.RatingSource = RatingMixed
		}
	}
}

// solvedBy counts the network's answers by a round that is a power of two, or the budget.
func (t *tally) solvedBy(rounds int) (solved int) {
	for _, count := range t.solvedWithin[:bits.Len(uint(rounds-1))+1] {
		solved += count
	}
	return solved
}

// inOrder lists a map's entries by key. The list is never nil, so it is [] in JSON.
func inOrder[K comparable, V, Entry any](groups map[K]V, compare func(a, b K) int, entry func(K, V) Entry) []Entry {
	entries := []Entry{}
	for _, key := range slices.SortedFunc(maps.Keys(groups), compare) {
		entries = append(entries, entry(key, groups[key]))
	}
	return entries
}

func compareBands(a, b band) int {
	return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.index, b.index))
}

func bandScore(b band, score Score) RatingScore {
	entry := RatingScore{Source: b.source, From: bandStarts[b.index], Score: score}
	if b.index+1 < len(bandStarts) {
		entry.Below = bandStarts[b.index+1]
	}
	return entry
}
