package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/state"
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
	case r.Status == infer.Unsolvable && r.Error == "":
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
	if s.hybrid && r.Engine == infer.Search && r.HasSolution() {
		s.fallbacks++
	}
}

func (s *solveSummary) allHaveSolutions() bool {
	return s.byStatus[infer.Solved]+s.byStatus[infer.Multiple] == s.puzzles
}

// notable reports whether some puzzle was not solved, or needed the fallback to exact search.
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

// sureBelief is the belief from which --steps writes a digit into its cell.
const sureBelief = 0.9

// stepPrinter writes a line for each step of the work on a puzzle, and the board whenever it changes.
type stepPrinter struct {
	out           io.Writer
	style         gridStyle
	puzzle, shown graph.Board
	err           error // the first failure to write
}

func (p *stepPrinter) start(puzzle graph.Board) { p.puzzle, p.shown = puzzle, graph.Board{} }

func (p *stepPrinter) show(frame infer.Frame) {
	var text []byte
	switch frame.Event {
	case infer.EventRound:
		text = p.appendRound(text, frame)
	case infer.EventGuess:
		text = fmt.Appendf(text, "guess at depth %d: %s\n", len(frame.Guesses), p.describe(frame.Guesses[len(frame.Guesses)-1]))
	case infer.EventDeadEnd:
		text = fmt.Appendf(text, "leaving these guesses: the network puts a dead end at %.0f%%\n", 100*frame.Dead)
	case infer.EventSearch:
		text = append(text, "the network gave up: exact search takes over\n"...)
	}
	if p.err == nil {
		_, p.err = p.out.Write(text)
	}
}

func (p *stepPrinter) appendRound(text []byte, frame infer.Frame) []byte {
	if p.puzzle.IsZero() {
		sure := 0
		for _, belief := range frame.Beliefs {
			if belief >= sureBelief {
				sure++
			}
		}
		return fmt.Appendf(text, "round %d: sure of %d of %s\n", frame.Round, sure, counted(frame.State.Problem().Variables(), "variable"))
	}
	g, givens := p.puzzle.Graph(), p.puzzle.Clues()
	sure := p.puzzle
	for cell := range g.Cells() {
		if digit := frame.Prediction.At(cell); sure.At(cell) == 0 && frame.Beliefs[cell*g.Size()+int(digit)-1] >= sureBelief {
			sure = sure.With(cell, digit)
		}
	}
	text = fmt.Appendf(text, "round %d: sure of %d of %s\n", frame.Round, sure.Clues()-givens, counted(g.Cells()-givens, "blank"))
	if sure != p.shown {
		text, p.shown = p.style.appendGrid(text, p.puzzle, sure), sure
	}
	return text
}

func (p *stepPrinter) describe(made state.Guess) string {
	verb := "is"
	if made.Not {
		verb = "is not"
	}
	if p.puzzle.IsZero() {
		return fmt.Sprintf("variable %d %s %d", made.Variable, verb, made.Value)
	}
	g := p.puzzle.Graph()
	guess := g.CandidateOf(made.Candidate)
	cell := int(guess.Cell)
	if guess.Digit == 0 && guess.Digits == 0 {
		return fmt.Sprintf("the line or sum at %s %s filled in its way number %d", g.CellName(cell), verb, made.Value+1)
	}
	symbolOf := func(digit uint8) string { return p.puzzle.With(cell, digit).String()[cell : cell+1] }
	if guess.Digits == 0 {
		return fmt.Sprintf("%s %s %s", g.CellName(cell), verb, symbolOf(guess.Digit))
	}
	var symbols []string
	for digit := range uint8(g.Size()) {
		if guess.Digits>>digit&1 == 1 {
			symbols = append(symbols, symbolOf(digit+1))
		}
	}
	return fmt.Sprintf("the %d cage at %s %s %s", g.CageSum(g.CageOf(cell)), g.CellName(cell), verb, strings.Join(symbols, "+"))
}
