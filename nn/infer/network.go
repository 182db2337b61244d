package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
)

// network is a model with its options, and the buffers of one goroutine.
type network struct {
	Model
	options  Options
	settings Settings
	name     string
	// engine is Rollout or Branch. Under Hybrid, it is the best that the model has.
	engine Engine

	// Either nbp is set, or predictor, or iterative and stepper.
	nbp       nbp.Model
	predictor Predictor
	iterative Iterative
	stepper   Stepper
	// judge is nil unless the model guesses. Only then is it given narrowed states.
	judge Judge
}

func newNetwork(model Model, options Options) (n *network, err error) {
	n = &network{Model: model, options: options, name: NameOf(model), engine: options.Engine}
	n.settings = *cmp.Or(options.Settings, new(SettingsFor(model)))
	if options.Engine == Hybrid {
		n.engine = NetworkEngine(model)
	}
	if guessing, ok := model.(Guessing); ok {
		n.judge = guessing.NewJudge()
	} else if n.engine == Branch {
		return nil, fmt.Errorf("engine branch needs a model that takes guesses, as recurrent does: run %s with rollout or hybrid", n.name)
	}
	switch model := model.(type) {
	case nbp.Model:
		n.nbp = model
		if options.Blind {
			err = errors.New("nbp cannot run blind: it is told how many units are broken after every round")
		}
	case Iterative:
		n.iterative = model
		n.stepper, err = model.NewStepper()
	case OnePass:
		n.predictor, err = model.NewPredictor()
	default:
		err = errors.New("the model cannot predict: it is neither OnePass nor Iterative")
	}
	return n, cmp.Or(err, settings.Check(n.settings))
}

// solve runs the network, with the turns of search between its rounds, and checks its answer.
func (n *network) solve(ctx context.Context, t task, search *turns) (result Result, err error) {
	if err := n.Accepts(t.puzzle); err != nil {
		return Result{Engine: n.engine, Status: Invalid, Error: err.Error()}, nil
	}
	running.Add(1)
	defer running.Add(-1)
	if n.nbp != nil {
		result = n.runNBP(ctx, t, search)
	} else {
		result, err = n.newStateRun(ctx, t, search).result()
	}
	result.Model, result.NetworkGuesses = n.name, result.Guesses
	if err == nil && t.puzzle.SolvedBy(result.Predicted) {
		result.Status, result.Values = Solved, result.Predicted[:t.answerLen]
	} else {
		result.Status, result.Error = GaveUp, cmp.Or(result.Error, fmt.Sprintf("the network had no solution by round %d", result.Rounds))
		result.Unique, result.Broken = false, t.puzzle.Problem().Broken(result.Predicted)
	}
	return result, cmp.Or(err, ctx.Err())
}

// show completes a frame with a prediction and its beliefs, and hands it to the watcher.
func (n *network) show(frame Frame, t task, predicted cover.Solution, beliefs []float32) {
	frame.Prediction, frame.Beliefs = t.inCells(predicted, beliefs)
	frame.Broken = t.puzzle.Problem().Broken(predicted)
	n.options.Watch(frame)
}
