package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/plots"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

type plotOptions struct {
	out plotFile
	x   plots.Axis
}

func newPlotCommand() *cobra.Command {
	o := plotOptions{x: plots.Step}
	cmd := &cobra.Command{
		Use:   "plot RUN_DIR... --out FILE",
		Short: "Draw the loss and accuracy curves of training runs",
		Long: `Draw the loss and accuracy curves of one or more folders that train wrote, as PNG
or SVG by the extension of --out. A run may still be training.`,
		Example: `  sudokugnn plot runs/first --out curves.png
  sudokugnn plot runs/gcn runs/recurrent --x seconds --out compared.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(dirs) },
	}
	o.out.addFlag(cmd, "out", "the picture to write")
	choiceFlag(cmd, &o.x, "x", "what to draw the curves against", plots.Step, plots.Seconds)
	return cmd
}

func (o plotOptions) run(dirs []string) error {
	if o.out.path == "" {
		return usagef("give --out FILE, ending in .png or .svg")
	}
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
