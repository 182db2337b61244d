package cli

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// engineFlags are what solve and eval share: an engine, its model and its budgets.
type engineFlags struct {
	infer.Options
	path    string
	threads int
	// checkpoint and model are set by open, if a network runs.
	checkpoint *checkpoints.Checkpoint
	model      nn.Model
}

// addFlags takes the present Engine as the default. The empty one stands for
// the best that runs on the model alone.
func (e *engineFlags) addFlags(cmd *cobra.Command, engineUsage string) {
	checkpointFlag(cmd, &e.path)
	choiceFlag(cmd, &e.Engine, "engine", engineUsage, infer.Rollout, infer.Branch, infer.Hybrid, infer.Search, infer.Stream)
	intFlag(cmd, &e.Rounds, "rounds", 1, math.MaxInt32, "most rounds of the network for one puzzle (default 8192, fewer above 9x9)")
	e.Timeout = infer.DefaultTimeout
	durationFlag(cmd, &e.Timeout, "timeout", "most time for one puzzle in stream, and in search on variants and above 9x9")
	seedFlag(cmd, &e.Seed, "vary the noise of rollout and the guesses of branch")
	threadsFlag(cmd, &e.threads)
}

func (e *engineFlags) usesNetwork() bool { return e.Engine != infer.Search && e.Engine != infer.Stream }

// open loads the model, if one is needed or named, and settles the engine.
func (e *engineFlags) open(cmd *cobra.Command) (err error) {
	if !e.usesNetwork() {
		warnOfUnused(cmd, fmt.Sprintf("--engine %s runs no network", e.Engine), "checkpoint", "rounds", "seed")
		if e.path != "" {
			_, _, err = loadModel(e.path)
		}
		return err
	}
	if e.checkpoint, e.model, err = loadModel(e.path); err != nil {
		return err
	}
	best := infer.NetworkEngine(e.model)
	if e.Engine = cmp.Or(e.Engine, best); e.Engine == infer.Branch && best != infer.Branch {
		return usagef("--engine branch needs a recurrent model: run this %s with rollout or hybrid", e.model.Architecture().Name)
	}
	return nil
}
