package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

func newGenerateCommand() *cobra.Command {
	options := dataset.GenerateOptions{Size: 9}
	var out string
	cmd := &cobra.Command{
		Use:   "generate --count N",
		Short: "Make puzzles that have exactly one solution",
		Long: `Make puzzles that have exactly one solution, as CSV with the header
puzzle,solution,clues,rating, and a fifth column for a variant. Each run draws a
fresh seed and prints it. One seed gives the same puzzles on any machine and at
any number of threads.`,
		Example: `  sudokugnn generate --count 1000 --out puzzles.csv
  sudokugnn generate --count 100 --difficulty hard --seed 7
  sudokugnn generate --count 1000 --clues 24-30
  sudokugnn generate --count 10 --size 16
  sudokugnn generate --count 100 --variant "killer diagonal"`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return runGenerate(cmd, options, out) },
	}
	intFlag(cmd, &options.Count, "count", 1, math.MaxInt, "how many puzzles to make, over all shards")
	choiceFlag(cmd, &options.Difficulty, "difficulty", "singles suffice, no clue to spare, hill-climbed, beyond probing, or near it in many kinds (default: minimal, unless --clues is given)",
		dataset.Easy, dataset.Minimal, dataset.Hard, dataset.Extreme, dataset.Varied)
	cmd.Flags().Var(cluesValue{&options.MinClues, &options.MaxClues}, "clues", "the number of clues, such as 26 or 24-30")
	intFlag(cmd, &options.Size, "size", graph.MinSize, graph.MaxSize, "digits on the board, from 4 to 25; a prime number needs a variant without boxes")
	cmd.Flags().StringVar(&options.Variant, "variant", "",
		"the rules, as `TERMS` such as diagonal, windoku, disjoint or latin; jigsaw and killer draw new regions or cages for each puzzle")
	intFlag(cmd, &options.Climbs, "climbs", 1, math.MaxInt32,
		"steps to make a hard, extreme or varied puzzle harder: more is harder and slower (default on 9x9: 150, 50 for a killer, 10 for extreme, 500 for varied)")
	intFlag(cmd, &options.Family, "family", 1, dataset.MaxFamily, "related extreme or varied puzzles to take from each climb, which is much faster (default 1)")
	seedFlag(cmd, &options.Seed, "which set of puzzles to make; --shard needs it (default: a fresh one)")
	shardFlag(cmd, &options.Shard)
	pathFlag(cmd, &out, "out", "write to `FILE`, in the form that its extension names (default: CSV on standard output)")
	threadsFlag(cmd, &options.Threads)
	_ = cmd.MarkFlagRequired("count") // fails only for a flag that does not exist
	return cmd
}

func runGenerate(cmd *cobra.Command, options dataset.GenerateOptions, out string) error {
	if err := options.Check(); err != nil {
		return usageError{err}
	}
	if out == "-" {
		out = ""
	}
	if err := checkEnding("--out", out, puzzleEndings); err != nil {
		return err
	}
	if err := checkOutputs(cmd, nil, out); err != nil {
		return err
	}
	// With a fixed default, a test set would be the start of the training set.
	if !cmd.Flags().Changed("seed") {
		if options.Shard.Count > 0 {
			return usagef("--shard needs --seed: give every shard the same one, so that they are parts of one set")
		}
		options.Seed = rand.Uint64()
		cmd.PrintErrf("seed %d; give it as --seed to make these puzzles again\n", options.Seed)
	}
	bar := newProgress(cmd.ErrOrStderr())
	records := showGenerated(bar, options, dataset.Generate(cmd.Context(), options))
	switch stdout := cmd.OutOrStdout(); {
	case out != "":
		return dataset.WriteFile(out, records)
	case isTerminal(stdout):
		return dataset.Write(clearingWriter{bar, stdout}, records)
	default:
		return dataset.Write(stdout, records)
	}
}

// clearingWriter writes to a screen that it shares with a progress bar.
type clearingWriter struct {
	bar    *progress
	screen io.Writer
}

func (w clearingWriter) Write(text []byte) (int, error) {
	w.bar.clear()
	return w.screen.Write(text)
}

func showGenerated(bar *progress, options dataset.GenerateOptions, records iter.Seq2[dataset.Record, error]) iter.Seq2[dataset.Record, error] {
	total := options.Count
	if shard := options.Shard; shard.Count > 0 {
		total = (total-shard.Index)/shard.Count + 1
	}
	return func(yield func(dataset.Record, error) bool) {
		defer bar.clear()
		done := 0
		describe := func() string { return fmt.Sprintf("%d of %d puzzles", done, total) }
		for record, err := range records {
			if !yield(record, err) {
				return
			}
			done++
			bar.update(float64(done)/float64(total), describe)
		}
	}
}

// cluesValue is a flag that takes a number or a range.
type cluesValue struct{ low, high *int }

func (cluesValue) Type() string { return "N[-M]" }

func (v cluesValue) String() string {
	if *v.high == 0 {
		return ""
	}
	return fmt.Sprintf("%d-%d", *v.low, *v.high)
}

func (v cluesValue) Set(text string) error {
	before, after, isRange := strings.Cut(text, "-")
	if !isRange {
		after = before
	}
	low, lowErr := strconv.Atoi(before)
	high, highErr := strconv.Atoi(after)
	if lowErr != nil || highErr != nil || high < max(low, 1) {
		return errors.New("want a positive number such as 26, or a rising range such as 24-30")
	}
	*v.low, *v.high = low, high
	return nil
}
