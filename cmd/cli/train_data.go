package cli

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// generatedName is the name of a generated source, from which a resumed run makes it again.
const generatedName = "generated %s puzzles of size %d"

// trainingData is the flags that say what to train on: files, or else what to generate.
type trainingData struct {
	files    []string
	mix      []float64
	generate dataset.GenerateOptions
	checked  checkedInput
	inputs   []checkedInput // a copy of checked for each file
}

func (d *trainingData) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&d.files, "data", nil, "a `FILE` of puzzles; may be repeated (default: generate puzzles)")
	cmd.Flags().Float64SliceVar(&d.mix, "mix", nil, "`WEIGHTS` for how often each --data file is drawn from, such as 1,4 (default: equally)")
	choiceFlag(cmd, &d.generate.Difficulty, "difficulty", "of generated puzzles (default minimal)", dataset.Easy, dataset.Minimal, dataset.Hard, dataset.Extreme)
	intFlag(cmd, &d.generate.Size, "size", 4, 25, "of generated boards (default 9)")
	intFlag(cmd, &d.generate.Count, "puzzles", 1, math.MaxInt32, "how many to generate (default 10000; fewer if they are hard or large)")
	d.checked.addFlag(cmd)
	for _, flag := range []string{"difficulty", "size", "puzzles"} {
		cmd.MarkFlagsMutuallyExclusive("data", flag)
	}
}

// adopt takes the data of the run to resume, wherever no flag says otherwise.
func (d *trainingData) adopt(earlier []checkpoints.Source) {
	var was dataset.GenerateOptions
	if len(earlier) == 1 {
		if _, err := fmt.Sscanf(earlier[0].Name, generatedName, &was.Difficulty, &was.Size); err == nil {
			g := &d.generate
			g.Difficulty, g.Size, g.Count = cmp.Or(g.Difficulty, was.Difficulty), cmp.Or(g.Size, was.Size), cmp.Or(g.Count, earlier[0].Puzzles)
			return
		}
	}
	noFiles := len(d.files) == 0 && d.generate == dataset.GenerateOptions{}
	noMix := len(d.mix) == 0 && (noFiles || len(d.files) == len(earlier))
	for _, source := range earlier {
		if noFiles {
			d.files = append(d.files, source.Name)
		}
		if noMix {
			d.mix = append(d.mix, source.Weight)
		}
	}
}

func (d *trainingData) sources(cmd *cobra.Command, seed uint64, threads int) ([]train.Source, error) {
	if len(d.mix) > 0 && (len(d.mix) != len(d.files) || !(slices.Min(d.mix) > 0) || math.IsInf(slices.Max(d.mix), 0)) {
		return nil, usagef("--mix needs one positive number for each --data file")
	}
	if len(d.files) == 0 {
		return d.generated(cmd, seed, threads)
	}
	d.inputs = slices.Repeat([]checkedInput{d.checked}, len(d.files))
	sources := make([]train.Source, len(d.files))
	for i, path := range d.files {
		if err := checkExists(path); err != nil {
			return nil, err
		}
		sources[i] = train.Source{Name: path, Records: d.inputs[i].records(cmd, path)}
		if len(d.mix) > 0 {
			sources[i].Weight = d.mix[i]
		}
	}
	return sources, nil
}

func (d *trainingData) generated(cmd *cobra.Command, seed uint64, threads int) ([]train.Source, error) {
	g := d.generate
	g.Difficulty, g.Size, g.Threads = cmp.Or(g.Difficulty, dataset.Minimal), cmp.Or(g.Size, 9), threads
	// Another stream than that of `generate --seed`, whose puzzles may then serve as a test set.
	g.Seed = ^seed
	switch {
	case g.Count > 0:
	case g.Size > 12 || g.Difficulty == dataset.Extreme:
		g.Count = 40
	case g.Size > 9 || g.Difficulty == dataset.Hard:
		g.Count = 200
	default:
		g.Count = 10000
	}
	if err := g.Check(); err != nil {
		return nil, usageError{err}
	}
	records := func(yield func(dataset.Record, error) bool) {
		bar, made := newProgress(cmd.ErrOrStderr()), 0
		defer bar.clear()
		for record, err := range dataset.Generate(cmd.Context(), g) {
			made++
			bar.update(float64(made)/float64(g.Count), func() string { return fmt.Sprintf("generated %d of %d puzzles", made, g.Count) })
			if !yield(record, err) {
				return
			}
		}
	}
	return []train.Source{{Name: fmt.Sprintf(generatedName, g.Difficulty, g.Size), Records: records}}, nil
}

func (d *trainingData) reportSkipped(cmd *cobra.Command) {
	for _, input := range d.inputs {
		input.reportSkipped(cmd)
	}
}

// peekSize returns the size of a source's first board, or 0, and leaves the
// source whole: it may be a pipe, which cannot be read twice.
func peekSize(source *train.Source) int {
	next, stop := iter.Pull2(source.Records)
	first, err, ok := next()
	source.Records = func(yield func(dataset.Record, error) bool) {
		defer stop()
		for record := first; ok; record, err, ok = next() {
			if !yield(record, err) {
				return
			}
		}
	}
	if !ok || err != nil {
		return 0
	}
	return first.Puzzle.Graph().Size()
}
