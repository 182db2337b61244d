package eval

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// tally adds verdicts up. It keeps the plain sums in its report, and the rest until finish.
type tally struct {
	report Report
	// unseen is the network's score on the puzzles that it was not trained on.
	network, unseen Score
	models          []string
	// solvedWithin[i] counts the network's answers after more than 2^(i-1) and at most 2^i rounds.
	solvedWithin    [bits.UintSize]int
	byClues, bySize map[int]Score
	byKind, byGroup map[string]Score
	byBand          map[band]Score
	byCell          map[int]CellMap
}

func newTally(report Report) *tally {
	return &tally{
		report: report, byClues: map[int]Score{}, bySize: map[int]Score{}, byKind: map[string]Score{},
		byGroup: map[string]Score{}, byBand: map[band]Score{}, byCell: map[int]CellMap{},
	}
}

// add adds a verdict to the sums, and returns that one puzzle's score.
func (t *tally) add(v *verdict) Score {
	r := &t.report
	score, network := v.countCells(t.cellMap(v.record.Puzzle))
	if v.solvedByNetwork() {
		network = score
		t.solvedWithin[bits.Len(uint(max(v.Rounds, 1)-1))]++
	} else if r.Engine == infer.Hybrid {
		r.Fallbacks++
	}
	r.Score, t.network = r.plus(score), t.network.plus(network)
	if !v.trainedOn {
		t.unseen = t.unseen.plus(network)
	}
	if !v.HasSolution() && v.reference == nil {
		r.UnscoredCells += score.BlankCells
	}
	if v.seconds != nil {
		r.EngineSeconds += *v.seconds
	}
	r.FullBoards += one(score.BlankCells == 0 && v.HasSolution())
	r.Unsolvable += one(v.unsolvable)
	r.Missing += one(v.missing)
	r.Malformed += one(v.malformed)
	if !isExact(r.Engine) {
		r.Rounds = max(r.Rounds, v.Budget)
	}
	if v.Model != "" && !slices.Contains(t.models, v.Model) {
		t.models = append(t.models, v.Model)
	}
	t.addToGroups(v, score)
	return score
}

// countCells scores the answer, and the network's prediction as a wrong one. It adds the answer to a map that has a size.
func (v *verdict) countCells(cells CellMap) (answer, network Score) {
	var blanks, predicted, givens, kept int
	solved := v.HasSolution()
	for variable, given := range v.givens() {
		switch given {
		case auxiliary:
		case blank:
			right := v.Predicted != nil && v.reference != nil && v.Predicted[variable] == v.reference[variable]
			blanks++
			predicted += one(right)
			if cells.Size > 0 {
				cells.Blank[variable]++
				cells.Correct[variable] += one(right || solved)
			}
		default:
			givens++
			kept += one(v.Predicted == nil || v.Predicted[variable] == given)
		}
	}
	network = Score{
		Puzzles: 1, TotalRounds: v.Rounds, TotalGuesses: v.NetworkGuesses,
		BlankCells: blanks, BlankCellsCorrect: predicted, AllCells: blanks + givens, AllCellsCorrect: predicted + kept,
	}
	answer = network
	answer.TotalGuesses = v.Guesses
	if solved {
		answer.Solved, answer.BlankCellsCorrect, answer.AllCellsCorrect = 1, blanks, blanks+givens
	}
	return answer, network
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// cellMap returns the map for the boards of one size, or the zero map for the zero Board.
func (t *tally) cellMap(b graph.Board) CellMap {
	if b.IsZero() {
		return CellMap{}
	}
	g := b.Graph()
	if _, ok := t.byCell[g.Size()]; !ok {
		t.byCell[g.Size()] = CellMap{g.Size(), make([]int, g.Cells()), make([]int, g.Cells())}
	}
	return t.byCell[g.Size()]
}

func (t *tally) addToGroups(v *verdict, score Score) {
	if t.report.GroupBy != "" {
		addTo(t.byGroup, v.record.Column, score)
	}
	if v.band != (band{}) {
		addTo(t.byBand, v.band, score)
	}
	board := v.record.Puzzle
	if board.IsZero() {
		addTo(t.byKind, ProblemKind, score)
		return
	}
	addTo(t.byClues, board.Clues(), score)
	addTo(t.bySize, board.Graph().Size(), score)
	addTo(t.byKind, board.Graph().Kind(), score)
}

func addTo[K comparable](groups map[K]Score, key K, score Score) {
	groups[key] = groups[key].plus(score)
}

// compareValues puts numbers first, in their order, and then words.
func compareValues(a, b string) int {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return cmp.Or(one(errA != nil)-one(errB != nil), cmp.Compare(x, y), cmp.Compare(a, b))
}

func (s Score) plus(other Score) Score {
	s.Puzzles += other.Puzzles
	s.Solved += other.Solved
	s.BlankCells += other.BlankCells
	s.BlankCellsCorrect += other.BlankCellsCorrect
	s.AllCells += other.AllCells
	s.AllCellsCorrect += other.AllCellsCorrect
	s.TotalRounds += other.TotalRounds
	s.TotalGuesses += other.TotalGuesses
	s.MeanGuesses = ratio(s.TotalGuesses, s.Puzzles)
	s.PuzzleAccuracy = ratio(s.Solved, s.Puzzles)
	s.CellAccuracy = ratio(s.BlankCellsCorrect, s.BlankCells)
	s.AllCellAccuracy = ratio(s.AllCellsCorrect, s.AllCells)
	s.MeanRounds = ratio(s.TotalRounds, s.Puzzles)
	return s
}

// finish completes the report.
func (t *tally) finish() Report {
	r := t.report
	if !isExact(r.Engine) {
		r.Network = &t.network
		r.Model = cmp.Or(strings.Join(slices.Sorted(slices.Values(t.models)), " and "), r.Model)
		if trainedOn := r.Puzzles - t.unseen.Puzzles; trainedOn > 0 {
			r.TrainedOn, r.Unseen = &trainedOn, &t.unseen
		}
	}
	r.ByRounds = ByRounds(r.Rounds, r.Puzzles, t.solvedBy)
	r.ByClues = inOrder(t.byClues, cmp.Compare, func(clues int, s Score) CluesScore { return CluesScore{clues, s} })
	r.BySize = inOrder(t.bySize, cmp.Compare, func(size int, s Score) SizeScore { return SizeScore{size, s} })
	r.ByVariant = inOrder(t.byKind, cmp.Compare, func(kind string, s Score) VariantScore { return VariantScore{kind, s} })
	r.ByGroup = inOrder(t.byGroup, compareValues, func(value string, s Score) GroupScore { return GroupScore{value, s} })
	r.ByCell = inOrder(t.byCell, cmp.Compare, func(_ int, m CellMap) CellMap { return m })
	r.ByRating = inOrder(t.byBand, compareBands, bandScore)
	for _, entry := range r.ByRating {
		r.RatingSource = cmp.Or(r.RatingSource, entry.Source)
		if r.RatingSource != entry.Source {
			r.RatingSource = RatingMixed
		}
	}
	return r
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
