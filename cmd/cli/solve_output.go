package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

type solveFormat string

const (
	solveGrid solveFormat = "grid"
	solveLine solveFormat = "line"
	solveJSON solveFormat = "json"
)

// lineBytes is the length of the usual answer in the line format.
const lineBytes = 82

// appendAnswer appends the answer to the puzzle of that number, from 1.
func (f solveFormat) appendAnswer(text []byte, a answer.Answer, number int, style gridStyle) (_ []byte, err error) {
	switch {
	case f == solveJSON:
		var object []byte
		object, err = json.Marshal(a.Object())
		text = append(text, object...)
	case f == solveLine && a.Solution.IsZero():
		text = append(text, a.Status...)
	case f == solveLine:
		text, err = a.Solution.AppendText(text)
	case number > 1:
		text = appendAnswerGrid(append(text, '\n'), a.Result, style)
	default:
		text = appendAnswerGrid(text, a.Result, style)
	}
	return append(text, '\n'), err
}

// appendAnswerGrid draws the solution, or else the puzzle, and says how it ended.
func appendAnswerGrid(text []byte, a infer.Result, style gridStyle) []byte {
	switch {
	case !a.Solution.IsZero():
		text = style.appendGrid(text, a.Puzzle, a.Solution)
	case !a.Puzzle.IsZero():
		text = style.appendGrid(text, a.Puzzle, a.Puzzle)
	}
	return append(text, words.Printable(caption(a))...)
}

func caption(r infer.Result) string {
	by := "by " + string(r.Engine)
	switch {
	case r.Engine == infer.Rollout || r.Engine == infer.Branch:
		by = fmt.Sprintf("by the network (%s) in %s", r.Engine, counted(r.Rounds, "round"))
	case r.Rounds > 0:
		by += ", after the network gave up at round " + fmt.Sprint(r.Rounds)
	}
	switch {
	case r.Status == infer.Solved && r.Unique:
		return fmt.Sprintf("solved %s; the solution is unique", by)
	case r.Status == infer.Solved:
		return fmt.Sprintf("solved %s; uniqueness is unproved", by)
	case r.Status == infer.Multiple:
		return fmt.Sprintf("multiple: this solution was found %s; others exist", by)
	case r.Status == infer.Unsolvable:
		return "unsolvable: proved " + by
	}
	return fmt.Sprintf("%s: %s", r.Status, r.Error)
}

// solveSummary counts how the puzzles of one command ended.
type solveSummary struct {
	hybrid             bool
	puzzles, fallbacks int
	byStatus           map[infer.Status]int
}

func newSolveSummary(engine infer.Engine) *solveSummary {
	return &solveSummary{hybrid: engine == infer.Hybrid, byStatus: map[infer.Status]int{}}
}

func (s *solveSummary) add(r infer.Result) {
	s.puzzles++
	s.byStatus[r.Status]++
	if s.hybrid && r.Engine == infer.Search && !r.Solution.IsZero() {
		s.fallbacks++
	}
}

func (s *solveSummary) allHaveSolutions() bool {
	return s.byStatus[infer.Solved]+s.byStatus[infer.Multiple] == s.puzzles
}

// notable reports whether there is more to say than that the first engine solved everything.
func (s *solveSummary) notable() bool { return s.byStatus[infer.Solved] < s.puzzles || s.fallbacks > 0 }

func (s *solveSummary) String() string {
	var parts []string
	for _, status := range []infer.Status{infer.Solved, infer.Multiple, infer.Unsolvable, infer.Invalid, infer.GaveUp} {
		if count := s.byStatus[status]; count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", status))
		}
	}
	text := counted(s.puzzles, "puzzle") + ": " + strings.Join(parts, ", ")
	if s.fallbacks > 0 {
		text += fmt.Sprintf("; search, not the network, found %s", counted(s.fallbacks, "solution"))
	}
	return text
}
