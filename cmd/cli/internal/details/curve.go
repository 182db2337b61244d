package details

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// ReadCurve returns the size of an evaluation's set, and what was solved within
// each round budget. The file is one of details, or a report in JSON.
func ReadCurve(ctx context.Context, path string) (puzzles int, curve []eval.RoundsScore, err error) {
	file, err := Read(ctx, path)
	if err == nil {
		return len(file.outcomes), file.byRounds(), nil
	}
	if !errors.Is(err, errNotDetails) {
		return 0, nil, err
	}
	var report eval.Report
	notReport := fmt.Errorf("%w; or one report of eval --json, or a run's folder", err)
	err = readText(path, func(text io.Reader) error {
		decoder := json.NewDecoder(text)
		if decoder.Decode(&report) != nil || decoder.More() || report.ByRounds == nil ||
			slices.ContainsFunc(report.ByRounds, func(point eval.RoundsScore) bool { return point.Rounds < 1 }) {
			return notReport
		}
		return nil
	})
	return report.Puzzles, report.ByRounds, err
}

// byRounds returns the curve that the evaluation's report has.
func (f *File) byRounds() []eval.RoundsScore {
	var budget int
	_ = json.Unmarshal(f.Setup["rounds"], &budget) // without it, the longest run stands for the budget
	if !slices.ContainsFunc(f.outcomes, func(o outcome) bool { return o.rounds > 0 }) {
		return nil
	}
	for _, o := range f.outcomes {
		budget = max(budget, o.rounds)
	}
	return eval.ByRounds(budget, len(f.outcomes), func(rounds int) (solved int) {
		for _, o := range f.outcomes {
			if o.solved && !o.fallback && o.rounds <= rounds {
				solved++
			}
		}
		return solved
	})
}
