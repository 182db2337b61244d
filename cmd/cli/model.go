package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// checkpointPath is a flag that refuses the empty path, lest an unset shell
// variable quietly pick the embedded model.
type checkpointPath struct{ path *string }

func (c checkpointPath) String() string { return *c.path }
func (c checkpointPath) Type() string   { return "FILE" }

func (c checkpointPath) Set(text string) error {
	if text == "" {
		return errors.New("want the path of a checkpoint")
	}
	*c.path = text
	return nil
}

func checkpointFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Var(checkpointPath{path}, "checkpoint", "the model to use (default: the embedded one)")
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.MarkFlagFilename("checkpoint", "safetensors")
}

// trainingOf returns how a checkpoint was trained, with the recipe apart and in
// full. Both are nil if that is unknown. A later release's recipe stays as it is written.
func trainingOf(c *checkpoints.Checkpoint) (_ *checkpoints.Training, recipe json.RawMessage) {
	if c.Training == nil {
		return nil, nil
	}
	training := *c.Training
	recipe, training.Recipe = training.Recipe, nil
	if full, err := train.RecipeOf(c.Architecture, *c.Training); err == nil {
		recipe, _ = json.Marshal(full) // settings are plain numbers and words
	}
	return &training, recipe
}

// loadModel returns a checkpoint, or the embedded one for "", and its model.
func loadModel(path string) (*checkpoints.Checkpoint, nn.Model, error) {
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		return nil, nil, err
	}
	model, err := checkpoint.Model()
	if err != nil {
		return nil, nil, fmt.Errorf("checkpoint %s: %w", path, err)
	}
	return checkpoint, model, nil
}
