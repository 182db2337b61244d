package checkpoints

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// Model returns the registered model with the checkpoint's weights. For a model
// that is not registered, build it and call [Checkpoint.CopyTo].
func (c *Checkpoint) Model() (nn.Model, error) {
	arch := c.Architecture.Explicit()
	if _, ok := nn.Lookup(arch.Name); !ok {
		return nil, fmt.Errorf("model %q is not built into this program: run the one that trained it, "+
			"or build one that calls nn.Register for that model and then cli.Main, as examples/gru does", arch.Name)
	}
	// A small file must not ask for a large model.
	if c.Parameters() < arch.Hidden || len(c.Tensors) < arch.Layers {
		return nil, fmt.Errorf("%d weights are too few for a %s", c.Parameters(), arch.Describe())
	}
	stored := arch
	stored.Revision = max(1, arch.Revision) // a model that was registered only later
	model, err := nn.New(stored, 0)
	if err == nil {
		err = c.CopyTo(model)
	}
	switch {
	case err == nil:
		return model, nil
	case arch.Revision == 0:
		return nil, fmt.Errorf("its model %q is not the one that this program has under that name, so only the Go program that defines it can run it: %w", arch.Name, err)
	}
	return nil, err
}

// CopyTo gives the weights to a model with the same architecture and tensors.
// After an error the model is as it was.
func (c *Checkpoint) CopyTo(model nn.Model) error {
	has, wants := c.Architecture.Explicit(), model.Architecture()
	// A model that is registered only later keeps its earlier checkpoints.
	has.Revision, wants.Revision = max(1, has.Revision), max(1, wants.Revision)
	if has != wants {
		return fmt.Errorf("the checkpoint holds a %s, not a %s: Checkpoint.Model makes the one that it holds", has.Describe(), wants.Describe())
	}
	if err := tensorfile.CheckTensors(c.Tensors); err != nil {
		return err
	}
	if err := tensorfile.CheckShapes(c.Tensors, spec.Shapes(model.Weights().Tensors()), has); err != nil {
		return err
	}
	values := model.Weights().ByName(model.Weights().Data)
	for _, source := range c.Tensors {
		copy(values[source.Name], source.Data)
	}
	return nil
}

// check holds the tensors of a registered model to its architecture. One without
// a revision was never registered, and may have anything under any name.
func (c *Checkpoint) check() error {
	if _, ok := nn.Lookup(c.Architecture.Name); !ok || c.Architecture.Explicit().Revision == 0 {
		return nil
	}
	_, err := c.Model()
	return err
}
