package checkpoints

import "github.com/sudokugnn/sudokugnn/nn"

// Checkpoint is a model's weights and the story of their training.
type Checkpoint struct {
	Architecture nn.Architecture
	// Tensors are told apart by name. Load returns them in the order of their names.
	Tensors []nn.Tensor
	// FormatVersion is set by Load, and is 0 for a plain file. Save ignores it.
	FormatVersion int
	// Step is the number of training steps behind the weights.
	Step int
	// Training is nil if it is unknown.
	Training *Training
	// Resume is the trainer's own state, of at most 1 GiB, or nil.
	Resume []byte
	// SHA256 is set by Load to that of the file, in hex, as sha256sum prints it. Save ignores it.
	SHA256 string
}

// New returns a checkpoint with a copy of the model's weights.
func New(model nn.Model) *Checkpoint {
	return &Checkpoint{Architecture: model.Architecture(), Tensors: model.Clone().Weights().Tensors()}
}

// Parameters is the number of weights.
func (c *Checkpoint) Parameters() int {
	total := 0
	for _, tensor := range c.Tensors {
		total += len(tensor.Data)
	}
	return total
}
