package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/plots"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

type plotOptions struct {
	out plotFile
	x   plots.Axis
}

func newPlotCommand() *cobra.Command {
	o := plotOptions{x: plots.Step}
	cmd := &cobra.Command{
		Use:   "plot {RUN_DIR... | EVALUATION...} --out FILE",
		Short: "Draw the curves of training runs, or of evaluations",
		Long: `Draw the loss and accuracy curves of one or more folders that train wrote, as PNG
or SVG by the extension of --out. A run may still be training.

Given files that "eval --details" or "eval --json" wrote, draw the share of puzzles
that each solved against the round budget.`,
		Example: `  sudokugnn plot runs/first --out curves.png
  sudokugnn plot runs/gcn runs/recurrent --x seconds --out compared.svg
  sudokugnn plot muon.jsonl adam.jsonl --out solved.png`,
		Args: arguments(1, math.MaxInt, "at least 1 run folder or evaluation"),
		RunE: o.run,
	}
	o.out.addFlag(cmd, "out", "the picture to write")
	choiceFlag(cmd, &o.x, "x", "what to draw the curves of runs against", plots.Step, plots.Seconds)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, paths []string) error {
	if o.out.path == "" {
		return usagef("give --out FILE, ending in .png or .svg")
	}
	if err := checkOutputs(cmd, paths, o.out.path); err != nil {
		return err
	}
	var folders []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			folders = append(folders, path)
		}
	}
	switch {
	case slices.Equal(folders, paths):
		return o.drawRuns(paths)
	case len(folders) > 0:
		return usagef("give run folders or files of evaluations, not both: they have different axes")
	}
	warnOfUnused(cmd, "evaluations are drawn against the round budget", "x")
	return o.drawEvaluations(cmd.Context(), paths)
}

func (o *plotOptions) drawRuns(dirs []string) error {
	var runs []plots.Run
	for _, dir := range dirs {
		metrics, err := train.ReadMetrics(dir)
		if err != nil {
			return fmt.Errorf("reading the run in folder %s: %w", dir, err)
		}
		if len(metrics) == 0 {
			return fmt.Errorf("the run in folder %s has no metrics yet", dir)
		}
		runs = append(runs, plots.Run{Name: filepath.Clean(dir), Metrics: metrics})
	}
	return plots.Training(runs, o.x).Save(o.out.path)
}

func (o *plotOptions) drawEvaluations(ctx context.Context, paths []string) error {
	var curves []plots.Curve
	for _, path := range paths {
		puzzles, byRounds, err := details.ReadCurve(ctx, path)
		if err != nil {
			return err
		}
		if len(byRounds) == 0 {
			return fmt.Errorf("%s has no rounds to draw: no network ran", path)
		}
		curves = append(curves, plots.Curve{Name: path, Puzzles: puzzles, ByRounds: byRounds})
	}
	return plots.Evaluations(curves).Save(o.out.path)
}

// plotFile is a flag that names a picture to write. Unless it is given, nothing is drawn.
type plotFile struct{ path string }

func (p *plotFile) String() string { return p.path }
func (p *plotFile) Type() string   { return "FILE" }

func (p *plotFile) Set(path string) error {
	p.path = path
	return plots.CheckExtension(path)
}

func (p *plotFile) addFlag(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(p, name, usage+", as .png or .svg")
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.MarkFlagFilename(name, "png", "svg")
}

func (p *plotFile) drawReport(report eval.Report) error {
	if p.path == "" {
		return nil
	}
	figure, err := plots.Evaluation(report)
	if err != nil {
		return err
	}
	return figure.Save(p.path)
}

// drawAnswer is called for every answer, numbered from 1, and draws only the first.
func (p *plotFile) drawAnswer(cmd *cobra.Command, number int, result infer.Result) error {
	switch {
	case p.path == "" || number > 2:
	case number == 2:
		cmd.PrintErrln("--plot draws only the first puzzle")
	case result.Puzzle.IsZero():
		cmd.PrintErrf("%s was not written: the first puzzle is no board\n", p.path)
	default:
		return plots.Board(result).Save(p.path)
	}
	return nil
}
