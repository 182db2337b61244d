package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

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

func (p *stepPrinter) describe(guess nn.Guess) string {
	g, cell, verb := p.puzzle.Graph(), int(guess.Cell), "is"
	if guess.Not {
		verb = "is not"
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
