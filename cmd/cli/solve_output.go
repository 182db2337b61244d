package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn"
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
	case a.Problem != nil:
		text, err = f.appendProblem(text, a, number)
	case f == solveJSON:
		text, err = words.AppendJSON(text, a.Object())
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

// appendProblem appends the answer to a problem: a graph's colours, or else the chosen options.
func (f solveFormat) appendProblem(text []byte, a answer.Answer, number int) ([]byte, error) {
	o := a.ProblemObject()
	numbers := o.Chosen
	if o.Colours != nil {
		numbers = o.Colours
	}
	line := strings.Trim(fmt.Sprint(numbers), "[]")
	switch {
	case f == solveJSON:
		return words.AppendJSON(text, o)
	case f == solveLine && a.HasSolution():
		return append(text, line...), nil
	case f == solveLine:
		return append(text, a.Status...), nil
	case number > 1:
		text = append(text, '\n')
	}
	lines := []string{o.Name}
	if o.Colours != nil {
		lines = append(lines, "colours: "+line)
	} else {
		for _, option := range o.Chosen {
			lines = append(lines, fmt.Sprintf("option %d: %s", option, strings.Join(a.Problem.Items(option), " ")))
		}
	}
	for _, line := range lines {
		text = append(append(text, words.Printable(line)...), '\n')
	}
	return append(text, words.Printable(caption(a.Result))...), nil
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
	by := "by " + answerer(r)
	switch {
	case r.Status == infer.Solved && r.Unique:
		return fmt.Sprintf("solved %s; the solution is unique", by)
	case r.Status == infer.Solved:
		return fmt.Sprintf("solved %s; uniqueness is unproved", by)
	case r.Status == infer.Multiple:
		return fmt.Sprintf("multiple: this solution was found %s; others exist", by)
	case r.Status == infer.Unsolvable && r.Error == "":
		return "unsolvable: proved " + by
	}
	return fmt.Sprintf("%s: %s", r.Status, r.Error)
}

func answerer(r infer.Result) string {
	byNetwork := r.Engine == infer.Rollout || r.Engine == infer.Branch
	switch {
	case byNetwork && r.Rounds == 0:
		return "forced moves, before the network's first round"
	case byNetwork && r.Model == nn.NBPName:
		return fmt.Sprintf("the network (%s) in %s", r.Model, counted(r.Rounds, "round"))
	case byNetwork:
		return fmt.Sprintf("the network (%s) in %s", r.Engine, counted(r.Rounds, "round"))
	case r.Rounds == 0:
		return string(r.Engine)
	case r.Rounds < r.Budget:
		return fmt.Sprintf("%s, while the network was at round %d", r.Engine, r.Rounds)
	}
	return fmt.Sprintf("%s, after the network gave up at round %d", r.Engine, r.Rounds)
}

// statuses are in the order of a summary.
var statuses = [...]infer.Status{infer.Solved, infer.Multiple, infer.Unsolvable, infer.Invalid, infer.GaveUp}

// solveSummary counts how puzzles ended.
type solveSummary struct {
	hybrid                     bool
	puzzles, answers, bySearch int
	byStatus                   [len(statuses)]int
}

func (s *solveSummary) add(r *infer.Result) {
	s.puzzles++
	s.byStatus[slices.Index(statuses[:], r.Status)]++
	if r.HasSolution() {
		s.answers++
		if r.Engine == infer.Search {
			s.bySearch++
		}
	}
}

func (s *solveSummary) merge(other solveSummary) {
	s.puzzles += other.puzzles
	s.answers += other.answers
	s.bySearch += other.bySearch
	for i, count := range other.byStatus {
		s.byStatus[i] += count
	}
}

func (s solveSummary) allHaveSolutions() bool { return s.answers == s.puzzles }

// notable reports whether some puzzle was not plainly solved, or search answered in a network's place.
func (s solveSummary) notable() bool { return s.byStatus[0] < s.puzzles || s.hybrid && s.bySearch > 0 }

func (s solveSummary) String() string {
	var parts []string
	for i, count := range s.byStatus {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", statuses[i]))
		}
	}
	text := counted(s.puzzles, "puzzle") + ": " + strings.Join(parts, ", ")
	if s.hybrid && s.bySearch > 0 {
		text += fmt.Sprintf("; search, not the network, found %s", counted(s.bySearch, "solution"))
	}
	return text
}
