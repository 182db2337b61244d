package nn

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/state"
)

// Predictor runs a feed-forward model on one puzzle at a time.
type Predictor struct {
	model  *FeedForward
	passes *expressions[passKey, *pass]
}

// NewPredictor implements [OnePass].
func (m *FeedForward) NewPredictor() (*Predictor, error) {
	p := &Predictor{m, &expressions[passKey, *pass]{}}
	// A network that cannot be built is best refused before any work starts.
	if _, err := p.passes.get(passKey{m.graph, 1, false}, keptPasses, m.newPass); err != nil {
		return nil, err
	}
	return p, nil
}

// Logits returns the model's output, at cell*(size+1) + class. Class 0 is the blank.
func (p *Predictor) Logits(puzzle graph.Board) ([]float32, error) {
	if err := p.model.Accepts(puzzle.Graph()); err != nil {
		return nil, err
	}
	pass, err := p.passes.get(passKey{puzzle.Graph(), 1, false}, keptPasses, p.model.newPass)
	if err != nil {
		return nil, err
	}
	pass.load(Lesson{Puzzle: puzzle})
	logits, err := pass.run(nil)
	return slices.Clone(logits), err
}

// Predict returns the board of each cell's best digit, and the beliefs in the
// order of a State's Beliefs. Givens stay as they are.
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
		state.Softmax(belief)
		digits[cell] = uint8(state.Argmax(belief)) + 1
	}
	prediction, err := puzzle.Graph().Board(digits)
	return prediction, beliefs, err
}
