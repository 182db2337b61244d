package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// modelChoice is the flags that name a model to run: a checkpoint, or an embedded one.
type modelChoice struct{ path, name string }

func (m *modelChoice) addFlags(cmd *cobra.Command, usual string) {
	fileFlag(cmd, &m.path, "checkpoint", "the model to use (default: the embedded one)", checkCheckpointPath, "safetensors")
	m.addNameFlag(cmd, usual)
}

// checkCheckpointPath refuses the empty path, so that an unset shell variable does not silently pick the embedded model.
func checkCheckpointPath(path string) error { return want(path != "", "the path of a checkpoint") }

func (m *modelChoice) addNameFlag(cmd *cobra.Command, usual string) {
	choiceFlag(cmd, &m.name, "model", "which embedded model (default: "+usual+")", nn.NBPName, nn.RecurrentName)
}

func (m modelChoice) checkpoint() (*checkpoints.Checkpoint, error) {
	if m.path == "" {
		return checkpoints.Embedded(cmp.Or(m.name, nn.RecurrentName))
	}
	c, err := checkpoints.Load(m.path)
	if err == nil && m.name != "" && m.name != c.Architecture.Name {
		return nil, usagef("checkpoint %s holds %s, not %s: --model is only for the embedded ones", m.path, c.Architecture.Name, m.name)
	}
	return c, err
}

// load returns the model and its checkpoint. If none was named and both will do,
// the model is the choice of both, and the checkpoint of nbp follows that of recurrent.
func (m modelChoice) load(bothWillDo bool) ([]*checkpoints.Checkpoint, infer.Model, error) {
	c, err := m.checkpoint()
	if err != nil {
		return nil, nil, err
	}
	model, err := c.Model()
	if err != nil {
		return nil, nil, fmt.Errorf("checkpoint %s: %w", m.path, err)
	}
	loaded := []*checkpoints.Checkpoint{c}
	if !bothWillDo || m != (modelChoice{}) {
		return loaded, model, nil
	}
	second, other, err := modelChoice{name: nn.NBPName}.load(false)
	return append(loaded, second...), infer.Choice{Recurrent: model, NBP: other}, err
}
