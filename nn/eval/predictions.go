package eval

import (
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Outside stands in a report for the engine, where another program gave the answers.
const Outside infer.Engine = "predictions"

// Predictions are another program's answers.
type Predictions struct {
	// Name stands in the report for the model.
	Name string
	Of   map[Key]Prediction
}

// Prediction is another program's answer to one puzzle.
type Prediction struct {
	// Numbers are a board's digits in row order, with 0 for a blank, or the numbers of a problem's chosen options.
	Numbers []int32
	// The rest is what the program says of its work, if anything.
	Rounds, Guesses int
	Seconds         *float64
	TrainedOn       bool
}

// verdictOn checks the prediction for a puzzle. One that is missing or does not fit solves nothing.
func (p *Predictions) verdictOn(puzzle cover.Puzzle) verdict {
	prediction, found := p.Of[KeyOf(Identify(puzzle))]
	v := verdict{
		Result: infer.Result{
			Engine: Outside, Status: infer.GaveUp, Rounds: prediction.Rounds, Budget: prediction.Rounds,
			Guesses: prediction.Guesses, NetworkGuesses: prediction.Guesses,
		},
		seconds: prediction.Seconds, trainedOn: prediction.TrainedOn, missing: !found,
	}
	if !found {
		return v
	}
	answer, fits := read(puzzle, prediction.Numbers)
	if !fits {
		v.malformed = true
		return v
	}
	v.Predicted, v.Broken, v.spelled = answer.values, answer.broken, answer.spelled
	if puzzle.SolvedBy(answer.values) && answer.broken == 0 {
		v.Status, v.Values = infer.Solved, answer.values
	}
	return v
}
