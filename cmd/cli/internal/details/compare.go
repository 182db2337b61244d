package details

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// Comparison sets two evaluations of the same puzzles side by side, or two groups of them.
type Comparison struct {
	Puzzles int `json:"puzzles"`
	// TrainedOn counts the further puzzles that some file marks as training data. They are in no other figure.
	TrainedOn int `json:"trained_on"`
	// Pairs is there if each side is one file.
	*Pairs
	// Test gave PValue, the chance of so large a difference in puzzles solved
	// between sides that are equally good. Both are absent where no test applies.
	Test   string   `json:"test,omitempty"`
	PValue *float64 `json:"p_value,omitempty"`
	First  Side     `json:"first"`
	Second Side     `json:"second"`
	// RoundsRatio is absent if a file has no rounds.
	RoundsRatio *Ratio       `json:"rounds_ratio,omitempty"`
	Differences []Difference `json:"differences"`
}

// The tests.
const (
	McNemar = "mcnemar"
	Welch   = "welch"
)

// Pairs counts the puzzles by who solved them.
type Pairs struct {
	Both       int `json:"both"`
	OnlyFirst  int `json:"only_first"`
	OnlySecond int `json:"only_second"`
	Neither    int `json:"neither"`
}

// Side is the files of one side, and the means over them.
type Side struct {
	Files          []FileScore `json:"files"`
	PuzzleAccuracy Spread      `json:"puzzle_accuracy"`
	MeanRounds     Spread      `json:"mean_rounds"`
}

// FileScore sums one file up.
type FileScore struct {
	Name   string `json:"name"`
	Solved int    `json:"solved"`
	// Fallbacks counts the solved puzzles that exact search answered for a network.
	Fallbacks      int     `json:"fallbacks"`
	PuzzleAccuracy float64 `json:"puzzle_accuracy"`
	MeanRounds     float64 `json:"mean_rounds"`
}

// Spread is a mean over files and, if there are several, its sample's standard deviation.
type Spread struct {
	Mean      float64  `json:"mean"`
	Deviation *float64 `json:"deviation,omitempty"`
}

// Compare compares files that have been through [File.DropRepeats], and refuses
// files of different puzzles. The seed is that of the bootstrap.
func Compare(ctx context.Context, first, second []*File, seed uint64) (Comparison, error) {
	s, err := CompareAll(ctx, [][]*File{first, second})
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{
		Puzzles: s.Puzzles, TrainedOn: s.TrainedOn, Test: s.Tests[0].Test, PValue: s.Tests[0].PValue,
		First: s.Sides[0], Second: s.Sides[1], Differences: s.Differences,
	}
	if len(first) == 1 && len(second) == 1 {
		c.Pairs = pairsOf(first[0], second[0])
	}
	c.RoundsRatio = roundsRatio(ctx, first, second, seed)
	return c, ctx.Err()
}

// testOf returns the test that suits two sides and its p-value, or "" and nil if none does.
func testOf(first, second []*File) (string, *float64) {
	if len(first[0].outcomes) == 0 {
		return "", nil
	}
	if len(first) == 1 && len(second) == 1 {
		pairs := pairsOf(first[0], second[0])
		return McNemar, new(mcNemar(pairs.OnlyFirst, pairs.OnlySecond))
	}
	if p, ok := welch(sideOf(first).PuzzleAccuracy, len(first), sideOf(second).PuzzleAccuracy, len(second)); ok {
		return Welch, &p
	}
	return "", nil
}

func byPuzzle(a, b outcome) int { return bytes.Compare(a.puzzle[:], b.puzzle[:]) }

// DropRepeats sorts the file by puzzle, keeps each puzzle's first line, and returns how many
// lines went. A repeat is no new evidence, and would make any p-value too small.
func (f *File) DropRepeats() (dropped int, err error) {
	slices.SortStableFunc(f.outcomes, byPuzzle)
	kept := f.outcomes[:0]
	for _, o := range f.outcomes {
		if len(kept) == 0 || kept[len(kept)-1].puzzle != o.puzzle {
			kept = append(kept, o)
		} else if first := kept[len(kept)-1]; !sameResult(first, o) {
			return 0, fmt.Errorf("%s has one puzzle on lines %d and %d, with different results: give each evaluation its own file", f.Name, first.line, o.line)
		}
	}
	dropped, f.outcomes = len(f.outcomes)-len(kept), kept
	return dropped, nil
}

func sameResult(a, b outcome) bool {
	a.line, a.seconds = b.line, b.seconds
	return a == b
}

// IsCopyOf reports whether two sorted files record the same setup and the same results.
func (f *File) IsCopyOf(other *File) bool {
	return f.Setup != nil && f.Setup.firstDifference(other.Setup) == "" && slices.EqualFunc(f.outcomes, other.outcomes, sameResult)
}

// pair leaves the sorted files with the same puzzles, none of which any side was trained on, and counts those that went.
func pair(files []*File) (trainedOn int, err error) {
	if err := checkSamePuzzles(files); err != nil {
		return 0, err
	}
	seen := map[eval.Key]bool{}
	for _, file := range files {
		for _, o := range file.outcomes {
			if o.trainedOn {
				seen[o.puzzle] = true
			}
		}
	}
	for _, file := range files {
		file.outcomes = slices.DeleteFunc(file.outcomes, func(o outcome) bool { return seen[o.puzzle] })
	}
	return len(seen), nil
}

// checkSamePuzzles names a puzzle that one of the sorted files has and another lacks.
func checkSamePuzzles(files []*File) error {
	for _, file := range files[1:] {
		a, b, i := files[0], file, 0
		for i < min(len(a.outcomes), len(b.outcomes)) && a.outcomes[i].puzzle == b.outcomes[i].puzzle {
			i++
		}
		if i == len(a.outcomes) && i == len(b.outcomes) {
			continue
		}
		if i == len(a.outcomes) || i < len(b.outcomes) && byPuzzle(b.outcomes[i], a.outcomes[i]) < 0 {
			a, b = b, a
		}
		return fmt.Errorf("the files are of different sets of puzzles: that on line %d of %s (%s) has no match in %s (%s)",
			a.outcomes[i].line, a.Name, words.Count(len(a.outcomes), "puzzle"), b.Name, words.Count(len(b.outcomes), "puzzle"))
	}
	return nil
}

func pairsOf(first, second *File) *Pairs {
	var p Pairs
	for i, a := range first.outcomes {
		switch b := second.outcomes[i]; {
		case a.solved && b.solved:
			p.Both++
		case a.solved:
			p.OnlyFirst++
		case b.solved:
			p.OnlySecond++
		default:
			p.Neither++
		}
	}
	return &p
}

func sideOf(files []*File) (side Side) {
	var accuracies, rounds []float64
	for _, file := range files {
		score := file.score()
		side.Files = append(side.Files, score)
		accuracies, rounds = append(accuracies, score.PuzzleAccuracy), append(rounds, score.MeanRounds)
	}
	side.PuzzleAccuracy, side.MeanRounds = spreadOf(accuracies), spreadOf(rounds)
	return side
}

func (f *File) score() FileScore {
	score, rounds := FileScore{Name: f.Name}, 0
	for _, o := range f.outcomes {
		rounds += o.rounds
		if o.solved {
			score.Solved++
		}
		if o.solved && o.fallback {
			score.Fallbacks++
		}
	}
	puzzles := float64(max(len(f.outcomes), 1))
	score.PuzzleAccuracy, score.MeanRounds = float64(score.Solved)/puzzles, float64(rounds)/puzzles
	return score
}

func spreadOf(values []float64) Spread {
	switch {
	case len(values) == 1:
		return Spread{Mean: values[0]}
	case slices.Min(values) == slices.Max(values): // rounding would leave a spread of nearly 0
		return Spread{values[0], new(0.0)}
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	return Spread{mean, &deviation}
}
