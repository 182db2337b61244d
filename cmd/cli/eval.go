package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/plots"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

type evalOptions struct {
	engine  engineFlags
	input   checkedInput
	exclude []string
	// excluded reads those files as input does, but counts its own skipped records and needs no column.
	excluded checkedInput
	// filesBeforeExclude is how many files the command line names before its first --exclude.
	filesBeforeExclude int
	limit              int
	shard              dataset.Shard
	json               bool
	predictions        string
	details            string
	plot               string
}

func newEvalCommand() *cobra.Command {
	var o evalOptions
	cmd := &cobra.Command{
		Use:   "eval FILE...",
		Short: "Measure how many puzzles and cells an engine gets right",
		Long: `Measure an engine on files of puzzles, or on standard input for "-": overall, by
round budget, by clue count and by rating. Any valid completion counts as solved.
The engine never sees the file's solutions, and the file need not have any.
If the checkpoint was trained on some of the puzzles, the report leads with the others.

With --predictions, score another program's answers in place of an engine's. That file is
JSON Lines or a table, with "puzzle" and "prediction". A file of --details is one.`,
		Example: `  sudokugnn eval test.csv
  sudokugnn eval test.csv --checkpoint runs/first/best.safetensors --exclude train.csv
  sudokugnn eval test.csv --engine rollout --rounds 1024 --limit 500 --json
  sudokugnn eval test.csv --engine rollout --rounds 32768 --blind
  sudokugnn eval test.csv --set guess_rounds=8 --details eight.jsonl
  sudokugnn eval graphs/*.col --colours 3 --engine rollout --baseline bp
  sudokugnn eval test.csv --predictions mine.jsonl --details scored.jsonl`,
		Args: filesOfPuzzles,
		RunE: o.run,
	}
	o.engine.addFlags(cmd, "what to measure (default: branch, or rollout with --blind or a model that cannot guess)")
	cmd.Flags().BoolVar(&o.engine.Blind, "blind", false, "check no board on the way: rollout stops when the network is sure, and its last board is scored")
	pathFlag(cmd, &o.predictions, "predictions", "score the answers in `FILE`, and run no engine")
	o.input.addFlag(cmd)
	cmd.Flags().Func("exclude", "leave out the puzzles that are in `FILE`, such as the training set; may be repeated", func(path string) error {
		o.exclude = append(o.exclude, path)
		if len(o.exclude) == 1 {
			o.filesBeforeExclude = cmd.Flags().NArg()
		}
		return want(path != "", "the name of a file")
	})
	intFlag(cmd, &o.limit, "limit", 1, math.MaxInt, "take only the first puzzles, before any --shard (default: all)")
	shardFlag(cmd, &o.shard)
	cmd.Flags().StringVar(&o.input.reader.Column, "group-by", "", "also score each value of a `COLUMN` or key of the file")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object instead of tables")
	pathFlag(cmd, &o.details, "details", "write each puzzle's result as a line of JSON, for compare and plot")
	pictureFlag(cmd, &o.plot, "plot", "draw the share solved by round budget, and each cell's accuracy")
	return cmd
}

func (o *evalOptions) run(cmd *cobra.Command, paths []string) error {
	if err := o.checkPaths(cmd, paths); err != nil {
		return err
	}
	options, setup, err := o.open(cmd)
	if err != nil {
		return err
	}
	var report eval.Report
	evaluate := func(write func(eval.Detail) error) (err error) {
		options.Details = write
		report, err = o.evaluate(cmd, paths, options)
		return err
	}
	if o.details == "" {
		err = evaluate(nil)
	} else {
		err = details.Write(o.details, setup, evaluate)
	}
	if err != nil {
		return err
	}
	report.Version, report.CheckpointSHA256 = buildVersion(), o.engine.sha256Of(report.Model)
	if o.shard.Holds(0) {
		report.Skipped = o.input.skipped
	}
	o.warnOf(cmd, report)
	err = printResult(cmd, o.json, report, evalTables(report, o.engine.model))
	if o.plot == "" {
		return err
	}
	figure, plotErr := plots.Evaluation(report)
	if plotErr == nil {
		plotErr = figure.Save(o.plot)
	}
	return errors.Join(err, plotErr)
}

// open loads whatever gives the answers, and describes it.
func (o *evalOptions) open(cmd *cobra.Command) (eval.Options, details.Setup, error) {
	if o.predictions != "" {
		return o.openPredictions(cmd)
	}
	e := &o.engine
	if err := e.open(cmd); err != nil {
		return eval.Options{}, nil, err
	}
	options := eval.Options{Engine: e.Engine, Rounds: e.Rounds, Timeout: e.Timeout, Seed: e.Seed, Settings: e.Settings, Blind: e.Blind}
	if e.baseline != "" {
		options.TrainedOn = func(cover.Puzzle) bool { return false }
	} else if e.path != "" && e.checkpoints != nil {
		options.TrainedOn = train.TrainedOn(e.path, e.checkpoints[0].Training)
	}
	setup, err := e.setup()
	return options, setup, err
}

func (o *evalOptions) openPredictions(cmd *cobra.Command) (eval.Options, details.Setup, error) {
	for _, name := range []string{"engine", "model", "checkpoint", "baseline", "blind"} {
		if cmd.Flags().Changed(name) {
			return eval.Options{}, nil, usagef("--predictions runs no engine, so it takes no --%s", name)
		}
	}
	warnOfUnused(cmd, "--predictions runs no engine", "rounds", "seed", "set")
	predictions, err := details.ReadPredictions(cmd.Context(), o.predictions, o.input.reader.Variant, o.input.skipInvalid)
	if err != nil {
		return eval.Options{}, nil, err
	}
	setup, err := details.NewSetup(map[string]any{"engine": eval.Outside, "model": predictions.Name, "version": buildVersion()})
	return eval.Options{Predictions: predictions, Timeout: o.engine.Timeout}, setup, err
}

// warnOf says what a reader of the totals could miss. The tables have lines of their own for most of it.
func (o *evalOptions) warnOf(cmd *cobra.Command, r eval.Report) {
	o.excluded.reportSkipped(cmd)
	o.input.reportSkipped(cmd)
	puzzles := counted(r.Puzzles, "puzzle")
	if r.FullBoards > 0 {
		warnf(cmd, "%d of %s had no blank, and any engine solves those: does %s hold solutions in place of puzzles?",
			r.FullBoards, counted(r.Puzzles, "board"), r.Name)
	}
	if r.Missing > 0 {
		warnf(cmd, "a prediction is missing for %d of %s, which count as unsolved", r.Missing, puzzles)
	}
	if r.Malformed > 0 {
		warnf(cmd, "the prediction has the wrong length or a number out of range for %d of %s, which count as unsolved", r.Malformed, puzzles)
	}
	if r.Unseen != nil && o.json {
		warnf(cmd, `the model was trained on %d of %s: "unseen" is the score of the others`, *r.TrainedOn, puzzles)
	}
	if r.TrainedOn == nil && o.engine.path != "" {
		warnf(cmd, "it cannot be known which puzzles %s was trained on: leave its training data out with --exclude", o.engine.path)
	}
}

func (o *evalOptions) checkPaths(cmd *cobra.Command, paths []string) error {
	// A pattern such as --exclude train*.csv must not put the training set among the test files.
	if len(paths) > 1 && len(o.exclude) > 0 && len(paths) > o.filesBeforeExclude {
		return usagef("%q is left over: --exclude takes one value, so repeat it, and name the files to evaluate before it", paths[len(paths)-1])
	}
	inputs := slices.Concat(paths, o.exclude)
	if o.predictions == stdinArgument {
		return usagef("--predictions reads a file, not standard input")
	} else if o.predictions != "" {
		inputs = append(inputs, o.predictions)
	}
	if first := slices.Index(inputs, stdinArgument); first >= 0 && slices.Contains(inputs[first+1:], stdinArgument) {
		return usagef("standard input can be read only once: name a file")
	}
	if o.details == "-" {
		return usagef("standard output is for the report: give --details a file")
	}
	if err := checkFiles(cmd, inputs); err != nil {
		return err
	}
	if err := checkOutputs(cmd, append(inputs, o.engine.path), o.details, o.plot); err != nil {
		return err
	}
	if holdsData(o.details) && !details.IsDetails(o.details) {
		return usagef("%s is no file of --details, and would be overwritten: name another file", o.details)
	}
	return checkEnding("--details", o.details, detailsEndings)
}

func (o *evalOptions) evaluate(cmd *cobra.Command, paths []string, options eval.Options) (eval.Report, error) {
	options.Name, options.GroupBy, options.Threads = setName(paths), o.input.reader.Column, o.engine.threads
	o.excluded = o.input
	o.excluded.reader.Column = ""
	options.Exclude, options.Limit, options.Shard = o.excluded.records(cmd, o.exclude...), o.limit, o.shard

	bar, total := newProgress(cmd.ErrOrStderr()), 0
	defer bar.clear()
	options.Progress = func(s eval.Score) {
		share := -1.0
		if total > 0 {
			share = float64(s.Puzzles) / float64(total)
		}
		bar.update(share, func() string { return fmt.Sprintf("%d of %d solved", s.Solved, s.Puzzles) })
	}
	if !slices.ContainsFunc(paths, func(path string) bool { return regularFile(path) == nil }) {
		options.Preview = func(puzzles int) { total = puzzles }
	}
	return eval.Run(cmd.Context(), o.engine.model, o.input.records(cmd, paths...), options)
}

func setName(paths []string) string {
	name := filepath.Base(paths[0])
	if paths[0] == stdinArgument {
		name = stdinName
	}
	if len(paths) > 1 {
		name += " and " + counted(len(paths)-1, "more file")
	}
	return name
}

// evalSetup is whatever may explain why two evaluations differ, for compare to list.
type evalSetup struct {
	Engine  infer.Engine `json:"engine"`
	Rounds  int          `json:"rounds,omitempty"`
	Timeout string       `json:"timeout"`
	Seed    uint64       `json:"seed"`
	Blind   bool         `json:"blind"`
	Version string       `json:"version"`

	// The rest is there if a network or a baseline ran.
	Baseline string          `json:"baseline,omitempty"`
	Settings *infer.Settings `json:"settings,omitempty"`
	Kernels  string          `json:"kernels,omitempty"`
	SHA256   string          `json:"checkpoint_sha256,omitempty"`
	*nn.Architecture
	Step     int                   `json:"step,omitempty"`
	Training *checkpoints.Training `json:"training,omitempty"`
	Recipe   json.RawMessage       `json:"recipe,omitempty"`
}

// sha256Of takes names such as "nbp and recurrent", and lists the hashes of those models in the same way.
func (e *engineFlags) sha256Of(models string) string {
	var hashes []string
	for name := range strings.SplitSeq(models, " and ") {
		for _, c := range e.checkpoints {
			if c.Architecture.Name == name {
				hashes = append(hashes, c.SHA256)
			}
		}
	}
	return strings.Join(hashes, " and ")
}

func (e *engineFlags) setup() (details.Setup, error) {
	setup := evalSetup{Engine: e.Engine, Rounds: e.Rounds, Timeout: e.Timeout.String(), Seed: e.Seed, Blind: e.Blind, Version: buildVersion()}
	if e.model != nil && infer.NameOf(e.model) != nn.NBPName {
		setup.Baseline, setup.Settings = e.baseline, e.Settings
	}
	if model, isOne := e.model.(nn.Model); isOne {
		setup.Architecture = new(model.Architecture())
	} else if e.checkpoints != nil {
		setup.Architecture = &nn.Architecture{Name: infer.NameOf(e.model)} // both embedded networks
	}
	if e.checkpoints != nil {
		c := e.checkpoints[0]
		setup.SHA256, setup.Step, setup.Kernels = e.sha256Of(infer.NameOf(e.model)), c.Step, kernels()
		setup.Training, setup.Recipe = trainingOf(c)
		if setup.Training != nil {
			setup.Training.Batch, setup.Training.Rate = 0, 0 // the recipe has them
		}
	}
	return details.NewSetup(setup)
}
