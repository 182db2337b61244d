package cli

import (
	"encoding/json"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// evalSetup is whatever may explain why two evaluations differ, for compare to list.
type evalSetup struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds,omitempty"`
	Timeout string       `json:"timeout"`
	Seed    uint64       `json:"seed"`
	Blind   bool         `json:"blind"`
	Version string       `json:"version"`

	// The rest is there if a network ran.
	Settings *infer.Settings `json:"settings,omitempty"`
	Kernels  string          `json:"kernels,omitempty"`
	SHA256   string          `json:"checkpoint_sha256,omitempty"`
	*nn.Architecture
	Step     int                   `json:"step,omitempty"`
	Training *checkpoints.Training `json:"training,omitempty"`
	Recipe   json.RawMessage       `json:"recipe,omitempty"`
}

func (e *engineFlags) setup() (_ details.Setup, err error) {
	setup := evalSetup{Engine: e.Engine, Rounds: e.Rounds, Timeout: e.Timeout.String(), Seed: e.Seed, Blind: e.Blind, Version: buildVersion()}
	if c := e.checkpoint; c != nil {
		setup.Settings, setup.SHA256, setup.Architecture, setup.Step = e.Settings, c.SHA256, new(e.model.Architecture()), c.Step
		if setup.Training, setup.Recipe = trainingOf(c); setup.Training != nil {
			setup.Training.Batch, setup.Training.Rate = 0, 0 // the recipe has them
		}
		if setup.Kernels, err = nn.Kernels(); err != nil {
			return nil, err
		}
	}
	return details.NewSetup(setup)
}

// writeDetails runs evaluate with the function that fills the file of --details, or with nil if there is none.
func (o *evalOptions) writeDetails(evaluate func(write func(eval.Detail) error) error) error {
	if o.details == "" {
		return evaluate(nil)
	}
	setup, err := o.engine.setup()
	if err != nil {
		return err
	}
	return details.Write(o.details, setup, evaluate)
}
