package checkpoints

import (
	"fmt"
	"math"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn"
)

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

// Model returns the built-in model with the checkpoint's weights. For a model
// of your own, build it and call [Checkpoint.CopyTo].
func (c *Checkpoint) Model() (nn.Model, error) {
	if !c.builtIn() {
		return nil, fmt.Errorf("model %q is not built in: only the Go program that defines it can run it", c.Architecture.Name)
	}
	// Each built-in model has a square tensor, so a small file cannot ask for a large model.
	if hidden := c.Architecture.Hidden; hidden > 0 && c.Parameters()/hidden < hidden {
		return nil, fmt.Errorf("%d weights are too few for a %s", c.Parameters(), describe(c.Architecture))
	}
	model, err := nn.New(c.Architecture, 0)
	if err != nil {
		return nil, err
	}
	if err := c.CopyTo(model); err != nil {
		return nil, err
	}
	return model, nil
}

// CopyTo gives the weights to a model with the same architecture and tensors.
// After an error the model is as it was.
func (c *Checkpoint) CopyTo(model nn.Model) error {
	if arch := model.Architecture(); arch != c.Architecture {
		return fmt.Errorf("the checkpoint holds a %s, not a %s", describe(c.Architecture), describe(arch))
	}
	if err := c.checkTensors(); err != nil {
		return err
	}
	targets := model.Weights().Tensors()
	for _, target := range targets {
		source, ok := find(c.Tensors, target.Name)
		if !ok {
			return fmt.Errorf("tensor %q of a %s is missing", target.Name, describe(c.Architecture))
		}
		if !slices.Equal(source.Shape, target.Shape) {
			return fmt.Errorf("tensor %q has shape %v, but a %s needs %v", target.Name, source.Shape, describe(c.Architecture), target.Shape)
		}
	}
	for _, source := range c.Tensors {
		if _, ok := find(targets, source.Name); !ok {
			return fmt.Errorf("tensor %q is no part of a %s", source.Name, describe(c.Architecture))
		}
	}
	for _, target := range targets {
		source, _ := find(c.Tensors, target.Name)
		copy(target.Data, source.Data)
	}
	return nil
}

func (c *Checkpoint) builtIn() bool {
	return c.Architecture.Name == nn.RecurrentName || c.Architecture.Name == nn.GCNName
}

// check also holds the tensors of a built-in model to its architecture.
func (c *Checkpoint) check() error {
	if !c.builtIn() {
		return c.checkTensors()
	}
	_, err := c.Model()
	return err
}

// checkTensors checks what must hold whatever the model is.
func (c *Checkpoint) checkTensors() error {
	taken := map[string]bool{metadataName: true, resumeName: true}
	for _, tensor := range c.Tensors {
		if taken[tensor.Name] {
			return fmt.Errorf("the tensor name %q is already taken", tensor.Name)
		}
		taken[tensor.Name] = true
		if size, ok := sizeOf(tensor.Shape, maxWeights); !ok || size != len(tensor.Data) {
			return fmt.Errorf("tensor %q has shape %v but %d values", tensor.Name, tensor.Shape, len(tensor.Data))
		}
		for i, value := range tensor.Data {
			if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
				return fmt.Errorf("tensor %q holds %v at index %d", tensor.Name, value, i)
			}
		}
	}
	return nil
}

// sizeOf returns the number of values in a shape, if it is from 1 to limit.
func sizeOf[Int int | uint64](shape []Int, limit int) (size int, ok bool) {
	size = 1
	for _, length := range shape {
		if length < 1 || length > Int(limit/size) {
			return 0, false
		}
		size *= int(length)
	}
	return size, true
}

func find(tensors []nn.Tensor, name string) (nn.Tensor, bool) {
	i := slices.IndexFunc(tensors, func(t nn.Tensor) bool { return t.Name == name })
	if i < 0 {
		return nn.Tensor{}, false
	}
	return tensors[i], true
}

func describe(arch nn.Architecture) string {
	text := arch.Name + " model"
	if arch.Hidden != 0 {
		text += fmt.Sprintf(" of width %d", arch.Hidden)
	}
	if arch.Size != 0 {
		text += fmt.Sprintf(" for %[1]dx%[1]d boards", arch.Size)
	}
	return text
}
