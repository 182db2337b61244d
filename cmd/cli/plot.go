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
that each solved against the round budget, or with --x seconds against time.

With the word vs between them, groups of runs or files are drawn as sides: the mean
of each group's seeds, in a band from the worst to the best.`,
		Example: `  sudokugnn plot runs/first --out curves.png
  sudokugnn plot runs/gcn runs/recurrent --x seconds --out compared.svg
  sudokugnn plot muon-*.jsonl vs adam-*.jsonl --out solved.png
  sudokugnn plot network.jsonl search.jsonl --x seconds --out race.png`,
		Args: arguments(1, math.MaxInt, "at least 1 run folder or evaluation"),
		RunE: o.run,
	}
	o.out.addFlag(cmd, "out", "the picture to write")
	choiceFlag(cmd, &o.x, "x", "what to draw the curves against; an evaluation's steps are rounds", plots.Step, plots.Seconds)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, args []string) error {
	if o.out.path == "" {
		return usagef("give --out FILE, ending in .png or .svg")
	}
	sides, err := sidesOf(args)
	if err != nil {
		return err
	}
	paths := slices.Concat(sides...)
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
		return o.drawRuns(sides)
	case len(folders) > 0:
		return usagef("give run folders or files of evaluations, not both: they have different axes")
	}
	return o.drawEvaluations(cmd.Context(), sides)
}

func (o *plotOptions) drawRuns(sides [][]string) error {
	runs := make([]plots.Run, len(sides))
	for i, dirs := range sides {
		runs[i].Name = sideName(filepath.Clean(dirs[0]), len(dirs))
		for _, dir := range dirs {
			metrics, err := train.ReadMetrics(dir)
			if err != nil {
				return fmt.Errorf("reading the run in folder %s: %w", dir, err)
			}
			if len(metrics) == 0 {
				return fmt.Errorf("the run in folder %s has no metrics yet", dir)
			}
			runs[i].Seeds = append(runs[i].Seeds, metrics)
		}
	}
	return plots.Training(runs, o.x).Save(o.out.path)
}

func (o *plotOptions) drawEvaluations(ctx context.Context, sides [][]string) error {
	curves := make([]plots.Curve, len(sides))
	for i, paths := range sides {
		curves[i].Name = sideName(paths[0], len(paths))
		for _, path := range paths {
			solved, err := o.readSolved(ctx, path)
			if err != nil {
				return err
			}
			curves[i].Seeds = append(curves[i].Seeds, solved)
		}
	}
	return plots.Evaluations(curves, o.x).Save(o.out.path)
}

func (o *plotOptions) readSolved(ctx context.Context, path string) (s plots.Solved, err error) {
	if o.x == plots.Seconds {
		file, err := details.Read(ctx, path)
		if err == nil {
			s.Puzzles, s.Seconds, err = file.Times()
		}
		return s, err
	}
	if s.Puzzles, s.ByRounds, err = details.ReadCurve(ctx, path); err == nil && len(s.ByRounds) == 0 {
		err = fmt.Errorf("%s has no rounds to draw, since no network ran: give --x seconds", path)
	}
	return s, err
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
