package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/baseline"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// engineFlags are what solve and eval share: an engine, its model and its budgets.
type engineFlags struct {
	infer.Options
	modelChoice
	assignments []string
	threads     int
	baseline    string
	// open sets model if a network or a baseline runs, and checkpoints if networks do.
	checkpoints []*checkpoints.Checkpoint
	model       infer.Model
}

// addFlags adds the shared flags. The present Engine is the default of --engine;
// if it is empty, open picks the model's [infer.NetworkEngine].
func (e *engineFlags) addFlags(cmd *cobra.Command, engineUsage string) {
	e.Timeout, e.Settings = infer.DefaultTimeout, new(infer.DefaultSettings())
	e.modelChoice.addFlags(cmd, "hybrid chooses, and the other engines take recurrent")
	choiceFlag(cmd, &e.baseline, "baseline", "in place of a checkpoint, a model without weights: chance, forced moves, or belief propagation", baseline.Random, baseline.Singles, baseline.BP)
	cmd.MarkFlagsMutuallyExclusive("baseline", "checkpoint")
	cmd.MarkFlagsMutuallyExclusive("baseline", "model")
	choiceFlag(cmd, &e.Engine, "engine", engineUsage, infer.Rollout, infer.Branch, infer.Hybrid, infer.Search, infer.Stream)
	intFlag(cmd, &e.Rounds, "rounds", 1, math.MaxInt32, "most rounds of the network for one puzzle (default 8192, or 200000 for nbp; fewer on large ones)")
	durationFlag(cmd, &e.Timeout, "timeout", "most time for one puzzle in stream, and in search but on classic boards up to 9x9")
	seedFlag(cmd, &e.Seed, "vary the noise of rollout and the guesses of branch")
	threadsFlag(cmd, &e.threads)
	cmd.Flags().StringArrayVar(&e.assignments, "set", nil, "one setting of the engine, as `KEY=VALUE`; may be repeated")
	cmd.Long += "\n\nThe settings for --set, with their defaults:\n" + strings.TrimSuffix(settings.Help(*e.Settings), "\n")
}

// ballast stands in for a minimum heap size, which Go does not offer. A network's live
// heap is tiny and every guess allocates a state, so without it the collector runs many
// times as often and branch is slower. It is never touched, so it takes no physical memory.
// A higher GOGC would also multiply the large heap of a search on 25x25.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 24<<20) })

func (e *engineFlags) usesNetwork() bool { return e.Engine != infer.Search && e.Engine != infer.Stream }

// open loads the model if one is needed or named, applies the settings, and chooses the engine.
func (e *engineFlags) open(cmd *cobra.Command) (err error) {
	if e.baseline == baseline.Random {
		e.model = baseline.NewRandom(e.Seed)
	} else if e.baseline != "" {
		if e.model, err = baseline.New(e.baseline); err != nil {
			return err
		}
	}
	if e.Blind {
		e.Engine = cmp.Or(e.Engine, infer.Rollout)
	}
	if e.usesNetwork() && e.baseline == "" || e.path != "" {
		if e.checkpoints, e.model, err = e.load(e.Engine == infer.Hybrid); err != nil {
			return err
		}
	}
	e.Settings = new(infer.SettingsFor(e.model))
	for _, assignment := range e.assignments {
		if err := settings.Set(e.Settings, assignment); err != nil {
			return usagef("--set: %w", err)
		}
	}
	if !e.usesNetwork() {
		e.checkpoints, e.model = nil, nil
	} else {
		ballast()
	}
	e.Engine = cmp.Or(e.Engine, infer.NetworkEngine(e.model))
	switch {
	case e.Blind && e.Engine != infer.Rollout:
		return usagef("--blind needs --engine rollout: %s checks boards as it goes", e.Engine)
	case e.Blind && infer.NameOf(e.model) == nn.NBPName:
		return usagef("--blind cannot run nbp, which is told how many units are broken after every round")
	case e.Engine == infer.Branch && infer.NetworkEngine(e.model) != infer.Branch:
		return usagef("--engine branch needs a model that takes guesses, as recurrent does: run %s with rollout or hybrid", infer.NameOf(e.model))
	}
	e.warnOfIdleFlags(cmd)
	return nil
}

func (e *engineFlags) warnOfIdleFlags(cmd *cobra.Command) {
	if !e.usesNetwork() {
		warnOfUnused(cmd, fmt.Sprintf("--engine %s runs no network", e.Engine), "checkpoint", "model", "baseline", "rounds", "seed", "set")
		return
	}
	if infer.NameOf(e.model) == nn.NBPName {
		warnOfUnused(cmd, "nbp has no settings", "set")
		return
	}
	if !infer.RunsInRounds(e.model) {
		idle := []string{"rounds", "set"}
		if e.baseline != baseline.Random {
			idle = append(idle, "seed")
		}
		warnOfUnused(cmd, fmt.Sprintf("model %s answers in one pass", infer.NameOf(e.model)), idle...)
		return
	}
	guesses := e.Engine != infer.Rollout && infer.NetworkEngine(e.model) == infer.Branch
	idle := map[string]bool{"branch": !guesses, "rollout": e.Engine == infer.Branch, "blind": !e.Blind}
	for _, setting := range changedSettings(*e.Settings, e.model) {
		if idle[setting.Engine] {
			warnf(cmd, "--set %s has no effect: only a %s run reads it", setting.Key, setting.Engine)
		}
	}
}

// changedSettings lists those that are not at a model's defaults.
func changedSettings(s infer.Settings, model infer.Model) (changed []settings.Setting) {
	defaults := settings.List(infer.SettingsFor(model))
	for i, setting := range settings.List(s) {
		if setting != defaults[i] {
			changed = append(changed, setting)
		}
	}
	return changed
}

// trainingOf returns a checkpoint's record of training and, separately, its recipe with the
// defaults filled in. A recipe that this version cannot read is returned as it is
// stored. Both are nil if the checkpoint has no record.
func trainingOf(c *checkpoints.Checkpoint) (_ *checkpoints.Training, recipe json.RawMessage) {
	if c.Training == nil {
		return nil, nil
	}
	training := *c.Training
	recipe, training.Recipe = training.Recipe, nil
	if full, err := train.RecipeOf(c.Architecture, *c.Training); err == nil {
		recipe, _ = full.Record(c.Architecture) // settings are plain numbers and words
	}
	return &training, recipe
}
