package cli

import (
	"cmp"
	"fmt"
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

// usualBytes is the length of the answer to a 9x9 puzzle.
var usualBytes = map[solveFormat]int{solveLine: 82, solveJSON: 280, solveGrid: 800}

// appendAnswer appends the answer to the puzzle of that number, from 1.
func (f solveFormat) appendAnswer(text []byte, a answer.Answer, number int, style gridStyle) (_ []byte, err error) {
	if f == solveGrid && number > 1 {
		text = append(text, '\n')
	}
	switch {
	case f == solveJSON:
		text, err = words.AppendJSON(text, a.JSON())
	case f == solveGrid:
		text = append(appendDrawing(text, a, style), words.Printable(caption(a.Result))...)
	case !a.HasSolution():
		text = append(text, a.Status...)
	case a.Problem != nil:
		text = append(text, problemLine(a.ProblemObject())...)
	default:
		text, err = a.Solution.AppendText(text)
	}
	return append(text, '\n'), err
}

// problemLine lists a graph's colours, or else the chosen options.
func problemLine(o answer.ProblemObject) string {
	numbers := o.Chosen
	if o.Colours != nil {
		numbers = o.Colours
	}
	return strings.Trim(fmt.Sprint(numbers), "[]")
}

// appendDrawing draws a board's solution, or else its puzzle. It spells out the answer to a problem.
func appendDrawing(text []byte, a answer.Answer, style gridStyle) []byte {
	if !a.Puzzle.IsZero() {
		return style.appendGrid(text, a.Puzzle, cmp.Or(a.Solution, a.Puzzle))
	}
	if a.Problem == nil {
		return text
	}
	o := a.ProblemObject()
	text = fmt.Appendln(text, words.Printable(o.Name))
	if o.Colours != nil {
		return fmt.Appendln(text, "colours:", problemLine(o))
	}
	for _, option := range o.Chosen {
		text = fmt.Appendf(text, "option %d: %s\n", option, words.Printable(strings.Join(a.Problem.Items(option), " ")))
	}
	return text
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
