package eval

import (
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

// answer fills a verdict with the prediction for its puzzle. One that is missing or does not fit solves nothing.
func (p *Predictions) answer(v *verdict) {
	prediction, found := p.Of[KeyOf(v.identify())]
	v.Result = infer.Result{
		Engine: Outside, Status: infer.GaveUp, Rounds: prediction.Rounds, Budget: prediction.Rounds,
		Guesses: prediction.Guesses, NetworkGuesses: prediction.Guesses,
	}
	v.seconds, v.trainedOn, v.missing = prediction.Seconds, prediction.TrainedOn, !found
	if !found {
		return
	}
	v.Predicted, v.Broken, v.spelled = v.read(prediction.Numbers)
	v.malformed = v.Predicted == nil
	if !v.malformed && v.Broken == 0 && v.puzzle.SolvedBy(v.Predicted) {
		v.Status, v.Values = infer.Solved, v.Predicted
	}
}
