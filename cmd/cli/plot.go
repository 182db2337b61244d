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
	"github.com/sudokugnn/sudokugnn/nn/train"
)

type plotOptions struct {
	out string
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
	pictureFlag(cmd, &o.out, "out", "the picture to write")
	choiceFlag(cmd, &o.x, "x", "what to draw the curves against; an evaluation's steps are rounds", plots.Step, plots.Seconds)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, args []string) error {
	if o.out == "" {
		return usagef("give --out FILE, ending in .png or .svg")
	}
	sides, err := sidesOf(args)
	if err != nil {
		return err
	}
	paths := slices.Concat(sides...)
	if err := checkOutputs(cmd, paths, o.out); err != nil {
		return err
	}
	folders := 0
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			folders++
		}
	}
	switch folders {
	case len(paths):
		runs, err := readSides(sides, readRun)
		if err != nil {
			return err
		}
		return plots.Training(runs, o.x).Save(o.out)
	case 0:
		curves, err := readSides(sides, func(path string) (plots.Solved, error) { return o.readSolved(cmd.Context(), path) })
		if err != nil {
			return err
		}
		return plots.Evaluations(curves, o.x).Save(o.out)
	}
	return usagef("give run folders or files of evaluations, not both: they have different axes")
}

func readSides[Seed any](paths [][]string, read func(path string) (Seed, error)) ([]plots.Side[Seed], error) {
	sides := make([]plots.Side[Seed], len(paths))
	for i := range sides {
		sides[i].Name = sideName(filepath.Clean(paths[i][0]), len(paths[i]))
		for _, path := range paths[i] {
			seed, err := read(path)
			if err != nil {
				return nil, err
			}
			sides[i].Seeds = append(sides[i].Seeds, seed)
		}
	}
	return sides, nil
}

func readRun(dir string) ([]train.Metric, error) {
	metrics, err := train.ReadMetrics(dir)
	if err != nil {
		return nil, fmt.Errorf("reading the run in folder %s: %w", dir, err)
	}
	if len(metrics) == 0 {
		return nil, fmt.Errorf("the run in folder %s has no metrics yet", dir)
	}
	return metrics, nil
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

// pictureFlag names a picture to write. Unless it is given, nothing is drawn.
func pictureFlag(cmd *cobra.Command, path *string, name, usage string) {
	fileFlag(cmd, path, name, usage+", as .png or .svg", plots.CheckExtension, "png", "svg")
}
