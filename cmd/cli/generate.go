package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
)

type generateOptions struct {
	dataset.GenerateOptions
	problem dataset.ProblemOptions
	out     string
}

func newGenerateCommand() *cobra.Command {
	var o generateOptions
	cmd := &cobra.Command{
		Use:   "generate --count N",
		Short: "Make puzzles that have exactly one solution, or random problems",
		Long: `Make puzzles that have exactly one solution, as CSV with the header
puzzle,solution,clues,rating, and a fifth column for a variant. Planted puzzles may have
more solutions, and go up to 100x100. With --problem, make random problems that have a
solution, as JSON Lines. Each run draws a fresh seed and prints it. One seed gives the
same puzzles on any machine and at any number of threads.`,
		Example: `  sudokugnn generate --count 1000 --out puzzles.csv
  sudokugnn generate --count 100 --difficulty hard --seed 7
  sudokugnn generate --count 1000 --clues 24-30
  sudokugnn generate --count 10 --size 16
  sudokugnn generate --count 10 --size 49 --difficulty planted --variant classic --clues 1200-1320
  sudokugnn generate --count 100 --variant "killer diagonal"
  sudokugnn generate --count 10 --variant "thermo antiknight"
  sudokugnn generate --count 1000 --problem colouring --size 30-130 --out graphs.jsonl`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := cmd.Flags()
	intFlag(cmd, &o.Count, "count", 1, math.MaxInt, "how many puzzles to make, over all shards")
	choiceFlag(cmd, &o.Difficulty, "difficulty", "singles suffice, no clue to spare, hill-climbed, beyond probing, near it in many kinds, "+
		"or any rules and size without proof of one solution (default: minimal, unless --clues is given)",
		dataset.Easy, dataset.Minimal, dataset.Hard, dataset.Extreme, dataset.Varied, dataset.Planted)
	rangeFlag(cmd, &o.MinClues, &o.MaxClues, "clues", "the number of clues, such as 26 or 24-30")
	flags.BoolVar(&o.Balanced, "balanced", false, "leave as many blanks in each row and column of a planted puzzle")
	rangeFlag(cmd, &o.problem.MinSize, &o.problem.MaxSize, "size",
		"digits on the board, from 4 to 25, or to 100 if planted (default 9), of which a prime number needs a variant without boxes; or a range of vertices (30-130) or queens (8-28)")
	flags.StringVar(&o.Variant, "variant", "",
		"the rules, as `TERMS` such as diagonal or antiknight; jigsaw, killer, thermo, arrow, kropki, futoshiki and the like are drawn anew for each puzzle")
	intFlag(cmd, &o.Climbs, "climbs", 1, math.MaxInt32,
		"steps to make a hard, extreme or varied puzzle harder: more is harder and slower (default on 9x9: 150, 50 for a killer, 20 with lines or dots, 10 for extreme, 500 for varied)")
	intFlag(cmd, &o.Family, "family", 1, dataset.MaxFamily, "related extreme or varied puzzles to take from each climb, which is much faster (default 1)")
	choiceFlag(cmd, &o.problem.Kind, "problem", "make problems in place of Sudoku: random graphs, or queens on a board with blocked squares", dataset.Colouring, dataset.Queens)
	coloursFlag(cmd, &o.problem.Colours, "the `K` colours of a graph (default 3)")
	textFlag(cmd, new(string), "density", "X[-Y]", "a graph's mean degree, or the share of blocked squares, such as 4.2 or 0.7-0.8 (default: where problems are hardest)", o.setDensity)
	seedFlag(cmd, &o.Seed, "which set of puzzles to make; --shard needs it (default: a fresh one)")
	shardFlag(cmd, &o.Shard)
	pathFlag(cmd, &o.out, "out", "write to `FILE`, in the form that its extension names (default: standard output)")
	threadsFlag(cmd, &o.Threads)
	_ = cmd.MarkFlagRequired("count") // fails only for a flag that does not exist
	for _, flag := range []string{"difficulty", "clues", "balanced", "variant", "climbs", "family"} {
		cmd.MarkFlagsMutuallyExclusive("problem", flag)
	}
	return cmd
}

func (o *generateOptions) run(cmd *cobra.Command) error {
	if o.out == "-" {
		o.out = ""
	}
	if err := o.check(); err != nil {
		return usageError{err}
	}
	if err := checkOutputs(cmd, nil, o.out); err != nil {
		return err
	}
	// With a fixed default, a test set would be the start of the training set.
	if !cmd.Flags().Changed("seed") {
		if o.Shard.Count > 0 {
			return usagef("--shard needs --seed: give every shard the same one, so that they are parts of one set")
		}
		o.Seed = rand.Uint64()
		cmd.PrintErrf("seed %d; give it as --seed to make these puzzles again\n", o.Seed)
	}
	bar := newProgress(cmd.ErrOrStderr())
	records, write, writeFile := dataset.Generate(cmd.Context(), o.GenerateOptions), dataset.Write, dataset.WriteFile
	o.problem.Seed = o.Seed
	if o.problem.Kind != "" {
		records, write, writeFile = dataset.GenerateProblems(cmd.Context(), o.problem), dataset.WriteProblems, dataset.WriteProblemFile
	}
	records = showGenerated(bar, o.GenerateOptions, records)
	if o.out != "" {
		return writeFile(o.out, records)
	}
	return write(bar.beside(cmd.OutOrStdout()), records)
}

// check shares the flags out between the two kinds of options, and refuses what they would.
func (o *generateOptions) check() error {
	p := &o.problem
	p.Count, p.Shard, o.Size = o.Count, o.Shard, p.MaxSize
	switch {
	case p.Kind != "" && o.out != "":
		return cmp.Or(p.Check(), dataset.CheckProblemFile(o.out))
	case p.Kind != "":
		return p.Check()
	case p.Colours != 0 || p.Density != nil || p.MinSize != p.MaxSize:
		return errors.New("--colours, --density and a range of sizes need --problem")
	}
	return cmp.Or(o.Check(), checkEnding("--out", o.out, puzzleEndings))
}

func showGenerated(bar *progress, options dataset.GenerateOptions, records recordStream) recordStream {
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

func (o *generateOptions) setDensity(text string) error {
	low, high, ok := parseRange(text, func(number string) (float64, error) { return strconv.ParseFloat(number, 64) })
	o.problem.Density = &dataset.Range{Min: low, Max: high}
	return want(ok, "a number such as 4.2, or a rising range such as 3.5-4.7")
}
