package cli

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// engineFlags are what solve and eval share: an engine, its model and its budgets.
type engineFlags struct {
	infer.Options
	checkpoint string
	threads    int
}

// addFlags takes the present Engine as the default. The empty one stands for
// the best that runs on the model alone.
func (e *engineFlags) addFlags(cmd *cobra.Command, engineUsage string) {
	checkpointFlag(cmd, &e.checkpoint)
	choiceFlag(cmd, &e.Engine, "engine", engineUsage, infer.Rollout, infer.Branch, infer.Hybrid, infer.Search, infer.Stream)
	intFlag(cmd, &e.Rounds, "rounds", 1, math.MaxInt32, "most rounds of the network for one puzzle (default 8192, fewer above 9x9)")
	cmd.Flags().DurationVar(&e.Timeout, "timeout", infer.DefaultTimeout, "most time for one puzzle in stream, and in search above 9x9")
	cmd.Flags().Uint64Var(&e.Seed, "seed", 0, "vary the noise of rollout and the guesses of branch")
	threadsFlag(cmd, &e.threads)
}

func (e *engineFlags) usesNetwork() bool { return e.Engine != infer.Search && e.Engine != infer.Stream }

// open checks the flags, settles the engine and returns its model, which is nil
// if none is needed or named.
func (e *engineFlags) open() (nn.Model, error) {
	if e.Timeout <= 0 {
		return nil, usagef("--timeout must be more than 0, such as 30s")
	}
	if !e.usesNetwork() && e.checkpoint == "" {
		return nil, nil
	}
	model, err := loadModel(e.checkpoint)
	if err != nil {
		return nil, err
	}
	best := infer.NetworkEngine(model)
	if e.Engine = cmp.Or(e.Engine, best); e.Engine == infer.Branch && best != infer.Branch {
		return nil, usagef("--engine branch needs a recurrent model: run this %s with rollout or hybrid", model.Architecture().Name)
	}
	return model, nil
}
