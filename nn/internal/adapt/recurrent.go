// Package adapt makes a network's arithmetic a model that the engines can run. It holds what
// the arithmetic must not know: boards, and the engines' settings. It links no gorgonia.
package adapt

import (
	"errors"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Recurrent is the [infer.Guessing] model of some weights. What it can do follows from their tensors.
type Recurrent struct{ *recurrent.Weights }

func (Recurrent) String() string { return recurrent.Name }

// Accepts implements [infer.Model].
func (m Recurrent) Accepts(puzzle cover.Puzzle) error {
	board, isBoard := puzzle.(graph.Board)
	switch {
	case m.HearsAtMostOne() || isBoard && board.Graph().HasOnlyUnitsAndCages():
		return nil
	case m.NeedsLines():
		return errors.New("revision 1 of the recurrent model takes only Sudoku boards without lines, dots and sums: revision 3 takes any puzzle")
	case puzzle.Problem().Units() > puzzle.Problem().ExactUnits():
		return errors.New("revision 2 of the recurrent model cannot hear the at-most-one units of this puzzle: revision 3 can")
	}
	return nil
}

// Settings are the engines' defaults. The revisions that hear no at-most-one units keep those that were tuned for them.
func (m Recurrent) Settings() infer.Settings {
	s := infer.DefaultSettings()
	if !m.HearsAtMostOne() {
		s.Noise, s.Momentum, s.GuessPrune = 0.5, 1.4, 0.001
	}
	return s
}

// Start implements [infer.Iterative].
func (m Recurrent) Start(puzzle cover.Puzzle) *state.State { return state.New(puzzle, m.Hidden()) }

// NewStepper implements [infer.Iterative].
func (m Recurrent) NewStepper() (infer.Stepper, error) { return recurrent.NewStepper(m.Weights), nil }

// NewJudge implements [infer.Guessing].
func (m Recurrent) NewJudge() infer.Judge { return recurrent.NewJudge(m.Weights) }
