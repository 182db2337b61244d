package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/mpi"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

const defaultTrainingTime = time.Minute

type trainCommand struct {
	options train.Options
	model   trainingModel
	data    trainingData
	recipe  trainingRecipe
}

func newTrainCommand() *cobra.Command {
	t := new(trainCommand)
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train a model",
		Long: `Train a model, on files of puzzles or on puzzles generated for the run.

The run folder gets best.safetensors, last.safetensors, metrics.jsonl, config.json
and a log for TensorBoard. Ctrl-C saves the run, and --resume carries it on.

`,
		Example: `  sudokugnn train --time 60s --out runs/first
  sudokugnn train --preset quick --out runs/quick
  sudokugnn train --data puzzles.csv --model gcn --steps 2000 --out runs/gcn
  sudokugnn train --data problems.jsonl --model nbp --time 2m --out runs/nbp
  sudokugnn train --steps 2000 --set optimizer=adam --set rounds=8 --out runs/adam
  sudokugnn train --resume --out runs/first`,
		Args: func(cmd *cobra.Command, args []string) error {
			return refuseAsRank(cmd, cmp.Or(noArguments(cmd, args), cmd.ValidateFlagGroups()))
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return asRank(cmd, &t.options, func() error { return t.run(cmd) })
		},
	}
	// The defaults come from new models, which no other command should have to wait for.
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Long += modelsHelp() + "\n" + recipeHelp()
		printHelp(cmd, args)
	})
	cmd.SetFlagErrorFunc(refuseAsRank)
	flags, o := cmd.Flags(), &t.options
	choiceFlag(cmd, &o.Preset, "preset", "a whole run from nothing, puzzles included: 5 minutes on 2 cores, or an embedded model's", train.Quick, train.Shipped, train.ShippedNBP)
	t.model.addFlags(cmd)
	t.data.addFlags(cmd)
	t.recipe.addFlags(cmd)
	intFlag(cmd, &o.Steps, "steps", 1, math.MaxInt32, "train to this step, reproducibly")
	durationFlag(cmd, &o.Time, "time", "train for this long, such as 5m (default 1m)")
	seedFlag(cmd, &o.Seed, "seed of the first weights, the generated puzzles and the draws")
	intFlag(cmd, &o.Batch, "batch", 1, train.MaxBatch, "puzzles in a step, or groups for nbp, over all ranks (default: the model's; more on many cores)")
	flags.Float64Var(&o.Rate, "rate", 0, "peak learning rate (default: the model's)")
	flags.StringVar(&o.Dir, "out", "runs/default", "the run folder `DIR`")
	flags.BoolVar(&o.Resume, "resume", false, "carry on the run in the folder, with its settings as the defaults")
	pathFlag(cmd, &o.Init, "init", "start from the weights of a `CHECKPOINT`")
	intFlag(cmd, &o.KeepEvery, "keep-every", 1, math.MaxInt32, "keep the weights of every `N`th step, as step-N.safetensors")
	threadsFlag(cmd, &o.Threads)
	cmd.MarkFlagsMutuallyExclusive("steps", "time")
	return cmd
}

func (t *trainCommand) run(cmd *cobra.Command) error {
	model, err := t.prepare(cmd)
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		// The puzzles in memory hold no pointers, so collecting sooner costs next to nothing.
		debug.SetGCPercent(40)
	}
	status := &trainingStatus{cmd: cmd, bar: newProgress(cmd.ErrOrStderr())}
	t.options.Report, t.options.Loading, t.options.Warn = status.step, status.loading, status.warn
	if mpi.MutedOnInterrupt() {
		cmd.PrintErrln("Ctrl-C saves the run, but Open MPI then shows no more output;", t.howToResume(cmd))
	}
	stopsItself.Store(true)
	progress, err := train.Run(cmd.Context(), model, t.options)
	status.bar.clear()
	t.data.reportSkipped(cmd)
	return t.conclude(cmd, progress, err)
}

// prepare completes the options, and makes the model.
func (t *trainCommand) prepare(cmd *cobra.Command) (nn.Model, error) {
	o := &t.options
	switch {
	case cmd.Flags().Changed("rate") && o.Rate == 0:
		return nil, usagef("--rate must be positive")
	case o.Dir == "":
		return nil, usagef("--out needs a folder")
	}
	base, started, err := t.base()
	if err != nil {
		return nil, err
	}
	t.adopt(cmd, base)
	if o.Recipe, err = t.recipe.over(cmd, base.Recipe); err != nil {
		return nil, err
	}
	var model nn.Model
	name := t.model.over(base.Architecture).Name
	if o.Init != "" && !started {
		if model, err = t.model.fromCheckpoint(o.Init, o.Seed); err != nil {
			return nil, err
		}
		name = model.Architecture().Name
	}
	if name == nn.NBPName && len(base.Data) == 0 && !t.data.chosen(cmd) {
		// Another stream than that of `generate --seed`, whose puzzles may then serve as a test set.
		base.Data = train.Mix(^o.Seed << 8)
	}
	if err := t.data.fill(cmd, o, base.Training); err != nil || model != nil {
		return model, err
	}
	return t.model.fromSeed(o.Seed, base.Architecture, &o.Sources[0])
}

// base returns what the flags are laid over: the run to resume, a preset, or nothing.
func (t *trainCommand) base() (config train.Config, started bool, err error) {
	if t.options.Resume {
		if earlier, started, err := train.Earlier(t.options.Dir); err != nil {
			return config, false, err
		} else if earlier != nil {
			if given := t.options.Preset; given != "" && given != earlier.Preset {
				return config, false, usagef("the run to resume is not of the preset %s: leave out --preset, or choose another folder", given)
			}
			return *earlier, started, nil
		}
	}
	if t.options.Preset != "" {
		config, err = train.Preset(t.options.Preset)
	}
	return config, false, err
}

// adopt takes the settings of base, wherever no flag says otherwise.
func (t *trainCommand) adopt(cmd *cobra.Command, base train.Config) {
	o := &t.options
	if o.Steps == 0 && o.Time == 0 {
		o.Steps, o.Time = base.Steps, time.Duration(math.Round(base.Seconds*float64(time.Second)))
	}
	if o.Steps == 0 {
		o.Time = cmp.Or(o.Time, defaultTrainingTime)
	}
	if !cmd.Flags().Changed("seed") {
		o.Seed = base.Seed
	}
	o.Preset, o.Init, o.KeepEvery = base.Preset, cmp.Or(o.Init, base.Init), cmp.Or(o.KeepEvery, base.KeepEvery)
}

func (t *trainCommand) conclude(cmd *cobra.Command, p train.Progress, err error) error {
	switch {
	case errors.Is(err, train.ErrOptions):
		return usageError{err}
	case errors.Is(err, context.Canceled):
		t.adviseResuming(cmd, p.Step)
	case err == nil:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", summarizeTraining(p), words.Printable(filepath.Join(t.options.Dir, "best.safetensors")))
	}
	return adviseSkipping(err)
}

func (t *trainCommand) adviseResuming(cmd *cobra.Command, step int) {
	if _, err := train.ReadConfig(t.options.Dir); err != nil {
		return
	}
	if step > 0 {
		cmd.PrintErrf("saved at step %d; ", step)
	}
	cmd.PrintErrln(t.howToResume(cmd))
}

func (t *trainCommand) howToResume(cmd *cobra.Command) string {
	advice := "carry on with: " + cmd.CommandPath() + " --resume --out " + quoteForShell(t.options.Dir)
	if t.data.skipInvalid {
		advice += " --skip-invalid"
	}
	if t.data.readsStdin() {
		return "with the same standard input, " + advice
	}
	return advice
}
