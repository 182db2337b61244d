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

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

const defaultTrainingTime = time.Minute

type trainCommand struct {
	options train.Options
	arch    nn.Architecture
	data    trainingData
}

func newTrainCommand() *cobra.Command {
	t := new(trainCommand)
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train a model",
		Long: `Train a model, on files of puzzles or on puzzles generated for the run.

The run folder gets best.safetensors, last.safetensors, metrics.jsonl and
config.json. Ctrl-C saves the run, and --resume carries it on.`,
		Example: `  sudokugnn train --time 60s --out runs/first
  sudokugnn train --data puzzles.csv --model gcn --steps 2000 --out runs/gcn
  sudokugnn train --resume --out runs/first`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return t.runAsRank(cmd) },
	}
	flags := cmd.Flags()
	t.data.addFlags(cmd)
	choiceFlag(cmd, &t.arch.Name, "model", "the model (default recurrent)", nn.RecurrentName, nn.GCNName)
	intFlag(cmd, &t.arch.Hidden, "hidden", 1, nn.MaxHidden, "the model's width, fastest as a multiple of 16 (default 32, or 128 for gcn)")
	intFlag(cmd, &t.options.Steps, "steps", 1, math.MaxInt32, "train to this step, reproducibly")
	flags.DurationVar(&t.options.Time, "time", 0, "train for this long, such as 5m (default 1m)")
	flags.Uint64Var(&t.options.Seed, "seed", 0, "seed of the first weights, the generated puzzles and the draws")
	intFlag(cmd, &t.options.Batch, "batch", 1, train.MaxBatch, "puzzles in a step, over all ranks (default 8, or 64 for gcn; more on many cores)")
	flags.Float64Var(&t.options.Rate, "rate", 0, "peak learning rate (default 0.008, or 0.01 for gcn)")
	flags.StringVar(&t.options.Dir, "out", "runs/default", "the run folder `DIR`")
	flags.BoolVar(&t.options.Resume, "resume", false, "carry on the run in the folder, with its settings as the defaults")
	flags.StringVar(&t.options.Init, "init", "", "start from the weights of a `CHECKPOINT`")
	threadsFlag(cmd, &t.options.Threads)
	cmd.MarkFlagsMutuallyExclusive("steps", "time")
	return cmd
}

func (t *trainCommand) run(cmd *cobra.Command) error {
	switch {
	case cmd.Flags().Changed("time") && t.options.Time <= 0:
		return usagef("--time must be positive")
	case cmd.Flags().Changed("rate") && t.options.Rate == 0:
		return usagef("--rate must be positive")
	case t.options.Dir == "":
		return usagef("--out needs a folder")
	}
	if t.options.Resume {
		// A folder without a readable configuration gives no defaults; the trainer judges the rest.
		if earlier, err := train.ReadConfig(t.options.Dir); err == nil {
			t.adopt(cmd, earlier)
		}
	}
	if t.options.Steps == 0 {
		t.options.Time = cmp.Or(t.options.Time, defaultTrainingTime)
	}
	var err error
	if t.options.Sources, err = t.data.sources(cmd, t.options.Seed, t.options.Threads); err != nil {
		return err
	}
	model, err := t.newModel()
	if err != nil {
		return err
	}

	if os.Getenv("GOGC") == "" {
		// The puzzles in memory hold no pointers, so collecting sooner costs next to nothing.
		debug.SetGCPercent(40)
	}
	bar := newProgress(cmd.ErrOrStderr())
	t.options.Report = func(p train.Progress) {
		bar.update(p.Done, func() string { return fmt.Sprintf("%s, %v left", describeProgress(p), p.Left.Round(time.Second)) })
	}
	progress, err := train.Run(cmd.Context(), model, t.options)
	bar.clear()
	return t.conclude(cmd, progress, err)
}

// adopt takes the settings of the run to resume, wherever no flag says otherwise.
func (t *trainCommand) adopt(cmd *cobra.Command, earlier train.Config) {
	t.arch = overlay(earlier.Architecture, t.arch)
	if t.options.Steps == 0 && t.options.Time == 0 {
		t.options.Steps, t.options.Time = earlier.Steps, time.Duration(earlier.Seconds*float64(time.Second))
	}
	if !cmd.Flags().Changed("seed") {
		t.options.Seed = earlier.Seed
	}
	t.data.adopt(earlier.Data)
}

// overlay returns base with whatever is set in top.
func overlay(base, top nn.Architecture) nn.Architecture {
	return nn.Architecture{Name: cmp.Or(top.Name, base.Name), Hidden: cmp.Or(top.Hidden, base.Hidden), Size: cmp.Or(top.Size, base.Size)}
}

func (t *trainCommand) newModel() (nn.Model, error) {
	if t.options.Init != "" {
		checkpoint, err := checkpoints.Load(t.options.Init)
		if err != nil {
			return nil, err
		}
		if has := checkpoint.Architecture; overlay(has, t.arch) != has {
			return nil, usagef("%s holds a %s of width %d: leave out --model and --hidden", t.options.Init, has.Name, has.Hidden)
		}
		return checkpoint.Model()
	}
	t.arch.Name = cmp.Or(t.arch.Name, nn.RecurrentName)
	if t.arch.Name == nn.GCNName && t.arch.Size == 0 {
		t.arch.Size = peekSize(&t.options.Sources[0])
	}
	return nn.New(t.arch, t.options.Seed)
}

func (t *trainCommand) conclude(cmd *cobra.Command, p train.Progress, err error) error {
	t.data.reportSkipped(cmd)
	switch {
	case errors.Is(err, train.ErrOptions):
		return usageError{err}
	case errors.Is(err, context.Canceled) && p.Step > 0:
		cmd.PrintErrf("saved at step %d; carry on with: sudokugnn train --resume --out %s\n", p.Step, t.options.Dir)
	case err == nil:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s, %.1fs\n%s\n", describeProgress(p), p.Seconds, filepath.Join(t.options.Dir, "best.safetensors"))
	}
	return err
}

func describeProgress(p train.Progress) string {
	text := fmt.Sprintf("step %d, loss %.3f, blanks right %.1f%%", p.Step, p.Loss, 100*p.CellAccuracy)
	if v := p.Validation; v != nil {
		text += fmt.Sprintf(", held-out solved %.1f%% (%s, %d)", 100*v.PuzzleAccuracy, v.Engine, v.Rounds)
	}
	return text
}
