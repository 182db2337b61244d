package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

type evalOptions struct {
	engine  engineFlags
	input   checkedInput
	exclude []string
	limit   int
	shard   dataset.Shard
	json    bool
	plot    plotFile
}

func newEvalCommand() *cobra.Command {
	var o evalOptions
	cmd := &cobra.Command{
		Use:   "eval FILE",
		Short: "Measure how many puzzles and cells an engine gets right",
		Long: `Measure an engine on a file of puzzles, or on standard input for "-": overall, by
round budget, by clue count and by rating. Any valid completion counts as solved.
The engine never sees the file's solutions, and the file need not have any.`,
		Example: `  sudokugnn eval test.csv
  sudokugnn eval test.csv --checkpoint runs/first/best.safetensors --exclude train.csv
  sudokugnn eval test.csv --engine rollout --rounds 1024 --limit 500 --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.engine.addFlags(cmd, "what to measure (default: branch, or rollout for a gcn)")
	o.input.addFlag(cmd)
	cmd.Flags().StringArrayVar(&o.exclude, "exclude", nil, "leave out the puzzles that are in `FILE`, such as the training set; may be repeated")
	intFlag(cmd, &o.limit, "limit", 1, math.MaxInt, "take only the first puzzles, before any --shard (default: all)")
	shardFlag(cmd, &o.shard)
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object instead of tables")
	o.plot.addFlag(cmd, "plot", "draw the share solved by round budget, and each cell's accuracy")
	return cmd
}

func (o *evalOptions) run(cmd *cobra.Command, path string) error {
	if err := o.checkPaths(path); err != nil {
		return err
	}
	model, err := o.engine.open()
	if err != nil {
		return err
	}
	report, err := o.evaluate(cmd, model, path)
	if err != nil {
		return err
	}
	o.input.reportSkipped(cmd)
	if o.shard.Holds(0) {
		report.Skipped = o.input.skipped
	}
	if o.json {
		err = writeJSON(cmd.OutOrStdout(), report)
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), evalTables(report))
	}
	return errors.Join(err, o.plot.drawReport(report))
}

func (o *evalOptions) checkPaths(path string) error {
	if path == stdinArgument && slices.Contains(o.exclude, stdinArgument) {
		return usagef("standard input can be read only once: give --exclude a file")
	}
	for _, path := range append([]string{path}, o.exclude...) {
		if _, err := os.Stat(path); err != nil && path != stdinArgument {
			return err
		}
	}
	return nil
}

func (o *evalOptions) evaluate(cmd *cobra.Command, model nn.Model, path string) (eval.Report, error) {
	total, err := o.preview(cmd, path)
	if err != nil {
		return eval.Report{}, err
	}
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.clear()
	name := filepath.Base(path)
	if path == stdinArgument {
		name = stdinName
	}
	return eval.Run(cmd.Context(), model, o.input.records(cmd, path), eval.Options{
		Name: name, Engine: o.engine.Engine, Rounds: o.engine.Rounds, Timeout: o.engine.Timeout, Seed: o.engine.Seed,
		Threads: o.engine.threads, Exclude: o.excluded(cmd), Limit: o.limit, Shard: o.shard,
		Progress: func(s eval.Score) {
			share := -1.0
			if total > 0 {
				share = float64(s.Puzzles) / float64(total)
			}
			progress.update(share, func() string { return fmt.Sprintf("%d of %d solved", s.Solved, s.Puzzles) })
		},
	})
}

// preview reads a file once before a network spends hours on it, so that a bad
// record shows at once. It returns how many puzzles there are to do at most, or
// 0 if that is unknown.
func (o *evalOptions) preview(cmd *cobra.Command, path string) (total int, err error) {
	info, err := os.Stat(path)
	if path == stdinArgument || err != nil || !info.Mode().IsRegular() || !o.engine.usesNetwork() {
		return 0, nil
	}
	read := 0
	for _, err := range o.input.records(cmd, path) {
		if err != nil {
			return 0, err
		}
		if o.shard.Holds(read) {
			total++
		}
		if read++; read == o.limit {
			break
		}
	}
	return total, nil
}

// excluded chains the files of --exclude.
func (o *evalOptions) excluded(cmd *cobra.Command) iter.Seq2[dataset.Record, error] {
	return func(yield func(dataset.Record, error) bool) {
		for _, path := range o.exclude {
			input := checkedInput{skipInvalid: o.input.skipInvalid}
			for record, err := range input.records(cmd, path) {
				if !yield(record, err) {
					return
				}
			}
			input.reportSkipped(cmd)
		}
	}
}
