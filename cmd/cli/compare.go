package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
)

// versus stands between the files of the two sides.
const versus = "vs"

type compareOptions struct {
	json bool
	seed uint64
}

func newCompareCommand() *cobra.Command {
	var o compareOptions
	cmd := &cobra.Command{
		Use:   "compare {FIRST SECOND | FIRST... vs SECOND...}",
		Short: "Test whether two evaluations of the same puzzles differ",
		Long: `Compare files that "eval --details" wrote for the same puzzles: who solved what,
McNemar's exact test, the ratio of mean rounds, and the settings that differ.

Several files on a side, one for each seed, give means, spreads and Welch's t-test.`,
		Example: `  sudokugnn compare muon.jsonl adam.jsonl
  sudokugnn compare muon-*.jsonl vs adam-*.jsonl --json`,
		RunE: o.run,
	}
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object instead of tables")
	seedFlag(cmd, &o.seed, "vary the resamples of the bootstrap")
	return cmd
}

func (o *compareOptions) run(cmd *cobra.Command, args []string) error {
	paths, err := sidesOf(args)
	if err != nil {
		return err
	}
	if err := checkFiles(cmd, slices.Concat(paths[:]...)); err != nil {
		return err
	}
	var sides [2][]*details.File
	for side := range sides {
		for i, path := range paths[side] {
			if slices.ContainsFunc(paths[side][:i], func(other string) bool { return sameEntry(path, other) }) {
				return usagef("%s is on one side twice, which would understate the spread", path)
			}
			file, err := details.Read(cmd.Context(), path)
			if err != nil {
				return err
			}
			if file.Setup == nil {
				warnf(cmd, "%s does not say how it was measured, so no settings are compared", path)
			}
			sides[side] = append(sides[side], file)
		}
	}
	comparison, err := details.Compare(cmd.Context(), sides[0], sides[1], o.seed)
	if err != nil {
		return err
	}
	if o.json {
		return writeJSON(cmd.OutOrStdout(), comparison)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), compareTables(comparison))
	return err
}

func sidesOf(args []string) ([2][]string, error) {
	switch at := slices.Index(args, versus); {
	case slices.Contains(args, stdinArgument):
		return [2][]string{}, usagef("compare reads files, not standard input")
	case at < 0 && len(args) == 2:
		return [2][]string{args[:1], args[1:]}, nil
	case at > 0 && at < len(args)-1 && !slices.Contains(args[at+1:], versus):
		return [2][]string{args[:at], args[at+1:]}, nil
	}
	return [2][]string{}, usagef("give two files of eval --details, or two groups of them with the word %s between", versus)
}
