package nn

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Predictor runs a feed-forward model on one puzzle at a time.
type Predictor struct {
	pass    *pass
	program *program
}

// NewPredictor returns a predictor that follows the model's weights as they change.
func (m *FeedForward) NewPredictor() (*Predictor, error) {
	pass, err := m.newPass(1)
	if err != nil {
		return nil, err
	}
	program, err := compile(pass.logits)
	if err != nil {
		return nil, err
	}
	return &Predictor{pass, program}, nil
}

// Logits returns the model's output, at cell*(size+1) + class. Class 0 is the blank.
func (p *Predictor) Logits(puzzle graph.Board) ([]float32, error) {
	if err := p.pass.model.Accepts(puzzle.Graph()); err != nil {
		return nil, err
	}
	p.pass.load(puzzle)
	logits, err := p.program.run(nil)
	return slices.Clone(logits), err
}

// Predict returns the board of each cell's best digit, and the beliefs in the
// order of [State.Beliefs]. Givens stay as they are.
func (p *Predictor) Predict(puzzle graph.Board) (graph.Board, []float32, error) {
	logits, err := p.Logits(puzzle)
	if err != nil {
		return graph.Board{}, nil, err
	}
	size, digits := puzzle.Graph().Size(), puzzle.Digits()
	beliefs := make([]float32, len(digits)*size)
	for cell, given := range digits {
		belief := beliefs[cell*size:][:size]
		if given != 0 {
			belief[given-1] = 1
			continue
		}
		copy(belief, logits[cell*(size+1)+1:])
		softmax(belief)
		digits[cell] = uint8(argmax(belief)) + 1
	}
	prediction, err := puzzle.Graph().Board(digits)
	return prediction, beliefs, err
}
