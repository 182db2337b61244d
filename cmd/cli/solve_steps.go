package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// sureBelief is the belief from which --steps writes a digit into its cell.
const sureBelief = 0.9

// stepPrinter writes a line for each step of the work on a puzzle, and the board whenever it changes.
type stepPrinter struct {
	out    io.Writer
	style  gridStyle
	record dataset.Record
	shown  graph.Board
	err    error // the first failure to write
}

func (p *stepPrinter) start(record dataset.Record) { p.record, p.shown = record, graph.Board{} }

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
		text = append(text, "the network stops without a solution: exact search takes over\n"...)
	}
	if p.err == nil {
		_, p.err = p.out.Write(text)
	}
}

func (p *stepPrinter) appendRound(text []byte, frame infer.Frame) []byte {
	appendLine := func(sure int, of string) []byte {
		return fmt.Appendf(text, "round %d: sure of %d of %s; %s broken\n", frame.Round, sure, of, counted(frame.Broken, "unit"))
	}
	puzzle := p.record.Puzzle
	if puzzle.IsZero() {
		problem := p.record.Task().Problem()
		return appendLine(sureVariables(problem, frame.Beliefs), counted(problem.Variables(), "variable"))
	}
	g, digits := puzzle.Graph(), puzzle.Digits()
	for cell, given := range digits {
		if digit := frame.Prediction.At(cell); given == 0 && frame.Beliefs[cell*g.Size()+int(digit)-1] >= sureBelief {
			digits[cell] = digit
		}
	}
	sure, _ := g.Board(digits) // they come from boards of g
	text = appendLine(sure.Clues()-puzzle.Clues(), counted(g.Cells()-puzzle.Clues(), "blank"))
	if sure != p.shown {
		text, p.shown = p.style.appendGrid(text, puzzle, sure), sure
	}
	return text
}

func sureVariables(problem *cover.Problem, beliefs []float32) (sure int) {
	for v := range cover.Variable(problem.Variables()) {
		if from, to := problem.Range(v); slices.Max(beliefs[from:to]) >= sureBelief {
			sure++
		}
	}
	return sure
}

func (p *stepPrinter) describe(made state.Guess) string {
	verb := "is"
	if made.Not {
		verb = "is not"
	}
	if p.record.Puzzle.IsZero() {
		return fmt.Sprintf("variable %d %s %d", made.Variable, verb, made.Value)
	}
	g := p.record.Puzzle.Graph()
	guess := g.CandidateOf(made.Candidate)
	cell := int(guess.Cell)
	if guess.Digit == 0 && guess.Digits == 0 {
		return fmt.Sprintf("the line or sum at %s %s filled in its way number %d", g.CellName(cell), verb, made.Value+1)
	}
	if guess.Digits == 0 {
		return fmt.Sprintf("%s %s %s", g.CellName(cell), verb, g.DigitName(guess.Digit))
	}
	var names []string
	for digit := range uint8(g.Size()) {
		if guess.Digits>>digit&1 == 1 {
			names = append(names, g.DigitName(digit+1))
		}
	}
	return fmt.Sprintf("the %d cage at %s %s %s", g.CageSum(g.CageOf(cell)), g.CellName(cell), verb, strings.Join(names, "+"))
}
