package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// trainingData is the flags that say what to train on, files or else what to generate, and what to validate on.
type trainingData struct {
	files      []string
	mix        []float64
	generate   checkpoints.Generation
	validation string
	// checkedInput has --variant and --skip-invalid, and counts what is skipped in all the files.
	checkedInput
}

var generationFlags = []string{"difficulty", "size", "clues", "balanced", "puzzles"}

func (d *trainingData) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&d.files, "data", nil, "a `FILE` of boards or problems; may be repeated (default: generate puzzles)")
	flags.Float64SliceVar(&d.mix, "mix", nil, "`WEIGHTS` for how often each --data file is drawn from, such as 1,4 (default: equally)")
	pathFlag(cmd, &d.validation, "validation", "validate on a file or on nothing, `FILE|none`, and train on every puzzle (default: hold some out)")
	flags.BoolVar(&d.skipInvalid, "skip-invalid", false, "leave out bad records, wrong solutions and unsolvable puzzles, instead of stopping")
	flags.StringVar(&d.reader.Variant, "variant", "", "the `TERMS` of the rules for puzzles that have none; generated ones also take words such as killer and thermo")
	coloursFlag(cmd, &d.reader.Colours, "colour DIMACS graphs with `K` colours")
	choiceFlag(cmd, &d.generate.Difficulty, "difficulty", "of generated puzzles (default minimal)",
		string(dataset.Easy), string(dataset.Minimal), string(dataset.Hard), string(dataset.Extreme), string(dataset.Varied), string(dataset.Planted))
	intFlag(cmd, &d.generate.Size, "size", 4, graph.MaxLargeSize, "of generated boards (default 9); above 25 they are planted")
	rangeFlag(cmd, &d.generate.Clues, &d.generate.MaxClues, "clues", "of generated boards, such as 26 or 630-680")
	flags.BoolVar(&d.generate.Balanced, "balanced", false, "leave as many blanks in each row and column of a planted board")
	intFlag(cmd, &d.generate.Count, "puzzles", 1, math.MaxInt32, "how many to generate (default 10000; fewer if they are slow to make)")
	for _, flag := range generationFlags {
		cmd.MarkFlagsMutuallyExclusive("data", flag)
	}
}

// chosen reports whether a flag says which puzzles to train on.
func (d *trainingData) chosen(cmd *cobra.Command) bool {
	return slices.ContainsFunc(generationFlags, cmd.Flags().Changed) || len(d.files) > 0 || d.reader.Variant != ""
}

// fill gives the options their puzzles: those of base, wherever no flag says otherwise.
func (d *trainingData) fill(cmd *cobra.Command, o *train.Options, base checkpoints.Training) error {
	described, err := d.over(cmd, base, o.Seed)
	if err != nil {
		return err
	}
	d.skipInvalid = d.skipInvalid || !cmd.Flags().Changed("skip-invalid") && described[0].SkipInvalid
	d.reader.Colours = cmp.Or(d.reader.Colours, described[0].Colours)
	d.files, d.validation = nil, cmp.Or(d.validation, base.Validation)
	for _, s := range described {
		source := train.Source{Name: s.Name, Generate: s.Generated}
		if s.Generated.Count == 0 {
			if source, err = d.open(cmd, s.Name, s.Variant); err != nil {
				if !cmd.Flags().Changed("data") {
					err = fmt.Errorf("the puzzles of the run to resume: %w (if they have moved, --data says where)", err)
				}
				return err
			}
		} else if d.skipInvalid {
			source.Skip = d.skip // so that the run records it, for the file to validate on
		}
		source.Weight, source.Since = s.Weight, s.Since
		o.Sources = append(o.Sources, source)
	}
	o.NoValidation = d.validation == train.NoValidation
	if d.validation != "" && !o.NoValidation {
		o.Validation = new(train.Source)
		if *o.Validation, err = d.open(cmd, d.validation, cmp.Or(described[0].Variant, sharedRules(described[0].Generated.Variant))); err != nil {
			return err
		}
	}
	if d.readsStdin() && o.Cluster != nil && o.Cluster.Ranks() > 1 {
		return usagef("every MPI rank must read the puzzles, and only one gets standard input: name a file")
	}
	return nil
}

// over describes the sources of base with the changes that the flags make.
func (d *trainingData) over(cmd *cobra.Command, base checkpoints.Training, seed uint64) ([]checkpoints.Source, error) {
	sources := slices.Clone(base.Data)
	generates := slices.ContainsFunc(generationFlags, cmd.Flags().Changed)
	switch {
	case base.Preset != "":
		if d.chosen(cmd) {
			return nil, usagef("a preset makes its own puzzles: leave out --data, --difficulty, --size, --clues, --balanced, --puzzles and --variant")
		}
	case len(d.files) > 0:
		if len(d.files) != len(sources) {
			sources = make([]checkpoints.Source, len(d.files))
		}
		for i, path := range d.files {
			sources[i].Name, sources[i].Generated = path, checkpoints.Generation{}
		}
	case len(sources) > 1 && !d.chosen(cmd): // a mix of generated sets, or files
	case len(sources) == 0 || generates || sources[0].Generated.Count > 0:
		if len(d.mix) > 0 {
			return nil, errMix
		}
		if len(sources) != 1 {
			sources = make([]checkpoints.Source, 1)
		}
		sources[0].Name, sources[0].Generated = d.generationOver(sources[0].Generated, seed)
		return sources, nil
	}
	if len(d.mix) > 0 && (len(d.mix) != len(sources) || !(slices.Min(d.mix) > 0) || math.IsInf(slices.Max(d.mix), 0)) {
		return nil, errMix
	}
	for i := range sources {
		sources[i].Variant = cmp.Or(d.reader.Variant, sources[i].Variant)
		if len(d.mix) > 0 {
			sources[i].Weight = d.mix[i]
		}
	}
	return sources, nil
}

var errMix = usagef("--mix needs one positive number for each --data file")

func (d *trainingData) generationOver(was checkpoints.Generation, seed uint64) (name string, g checkpoints.Generation) {
	g = checkpoints.Generation{
		Count: cmp.Or(d.generate.Count, was.Count), Size: cmp.Or(d.generate.Size, was.Size, 9), Variant: cmp.Or(d.reader.Variant, was.Variant),
		Difficulty: cmp.Or(d.generate.Difficulty, was.Difficulty), Balanced: d.generate.Balanced || was.Balanced,
		Clues: cmp.Or(d.generate.Clues, was.Clues), MaxClues: cmp.Or(d.generate.MaxClues, was.MaxClues),
		// Another stream than that of `generate --seed`, whose puzzles may then serve as a test set.
		Seed: ^seed,
	}
	switch {
	case g.Difficulty != "":
	case g.Size > graph.MaxSize || g.Balanced:
		g.Difficulty, g.Variant = string(dataset.Planted), cmp.Or(g.Variant, "classic")
	case g.Clues == 0:
		g.Difficulty = string(dataset.Minimal)
	}
	switch difficulty := dataset.Difficulty(g.Difficulty); {
	case g.Count > 0:
	case difficulty == dataset.Planted && (g.Size > graph.MaxSize || g.Size > 9 && g.Clues > 0):
		g.Count = 500
	case g.Size > 12 || difficulty == dataset.Extreme:
		g.Count = 40
	case g.Size > 9 || difficulty == dataset.Hard || difficulty == dataset.Varied:
		g.Count = 200
	case g.Variant != "":
		g.Count = 1000
	default:
		g.Count = 10000
	}
	return fmt.Sprintf("%s puzzles of size %d", strings.TrimSpace("generated "+g.Difficulty), g.Size), g
}

// sharedRules returns the terms of generated puzzles, if a file's records can have them too.
func sharedRules(terms string) string {
	if checkTerms(terms) != nil {
		return ""
	}
	return terms
}

// open returns a file as a source.
func (d *trainingData) open(cmd *cobra.Command, path, variant string) (train.Source, error) {
	if path == stdinArgument && d.readsStdin() {
		return train.Source{}, usagef("standard input can be read only once")
	}
	d.files = append(d.files, path)
	reader := dataset.Reader{Variant: variant, Colours: d.reader.Colours}
	if err := checkTerms(variant); err != nil {
		return train.Source{}, usagef("--variant: %w", err)
	}
	source := train.Source{Name: path, Variant: variant, Colours: reader.Colours, Records: readPaths(cmd, reader, path)}
	if d.skipInvalid {
		source.Skip = d.skip
	}
	return source, checkExists(path)
}

func (d *trainingData) readsStdin() bool { return slices.Contains(d.files, stdinArgument) }
