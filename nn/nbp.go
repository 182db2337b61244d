package nn

import (
	"errors"

	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
)

// NBPName is the name of neural belief propagation, the local search that is trained for its time to a solution.
const NBPName = nbp.Name

// nbpModel gives nbp the weights that every model has. Flat views them.
type nbpModel struct {
	nbp.Flat
	weights *Weights
}

func init() {
	Register(Definition{
		Defaults: Architecture{Name: NBPName},
		Summary:  "belief propagation inside two tiny networks; the fast one, which trains without solutions",
		New:      newNBP,
	})
}

func newNBP(_ Architecture, seed uint64) (Model, error) {
	start := nbp.Start(seed)
	var specs []TensorSpec
	for _, tensor := range start.Tensors() {
		specs = append(specs, TensorSpec{Name: tensor.Name, Shape: tensor.Shape})
	}
	weights, err := NewWeights(specs, seed)
	if err != nil {
		return nil, err
	}
	copy(weights.Data, start.Flat())
	return nbpModel{weights.Data, weights}, nil
}

func (m nbpModel) Weights() *Weights { return m.weights }

func (m nbpModel) Clone() Model {
	weights := m.weights.Clone()
	return nbpModel{weights.Data, weights}
}

func (nbpModel) NewLearner() Learner { return noGradient{} }

type noGradient struct{}

func (noGradient) Learn([]Lesson, []float32) (Score, error) {
	return Score{}, errors.New("model nbp has no gradient: train.Run trains it by evolution")
}
