package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/internal/words"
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
		for _, path := range paths[side] {
			file, err := details.Read(cmd.Context(), path)
			if err != nil {
				return err
			}
			if repeats, err := file.DropRepeats(); err != nil {
				return err
			} else if repeats > 0 {
				warnf(cmd, "%s repeats puzzles on %s; each puzzle counts once", path, counted(repeats, "line"))
			}
			for _, other := range sides[side] {
				if os.SameFile(regularFile(path), regularFile(other.Name)) || file.IsCopyOf(other) {
					return usagef("%s and %s put one evaluation on a side twice, which would understate the spread", other.Name, path)
				}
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
		return words.WriteJSON(cmd.OutOrStdout(), comparison)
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

// compareTables lays a comparison out for people.
func compareTables(c details.Comparison) string {
	rows := append([]string{"\tfile\tsolved\tmean rounds"}, sideRows("first", c.First)...)
	tables := []string{alignLeft(append(rows, sideRows("second", c.Second)...)), compareOverview(c)}
	if len(c.Differences) > 0 {
		rows = []string{"setting\tfirst\tsecond"}
		for _, d := range c.Differences {
			rows = append(rows, words.Printable(d.Key)+"\t"+settingValues(d.First)+"\t"+settingValues(d.Second))
		}
		tables = append(tables, alignLeft(rows))
	}
	return strings.Join(tables, "\n")
}

func sideRows(name string, side details.Side) (rows []string) {
	for _, file := range side.Files {
		solved := percent(file.PuzzleAccuracy)
		if file.Fallbacks > 0 {
			solved += fmt.Sprintf(" (%d by exact search)", file.Fallbacks)
		}
		rows, name = append(rows, fmt.Sprintf("%s\t%s\t%s\t%.1f", name, words.Printable(file.Name), solved, file.MeanRounds)), ""
	}
	if solved, rounds := side.PuzzleAccuracy, side.MeanRounds; len(side.Files) > 1 {
		rows = append(rows, fmt.Sprintf("\tmean ± deviation\t%s ± %.2f\t%.1f ± %.1f", percent(solved.Mean), 100**solved.Deviation, rounds.Mean, *rounds.Deviation))
	}
	return rows
}

func compareOverview(c details.Comparison) string {
	var f fields
	f.add("puzzles", "%d", c.Puzzles)
	if c.Pairs != nil {
		f.add("solved by", "both %d, only the first %d, only the second %d, neither %d", c.Both, c.OnlyFirst, c.OnlySecond, c.Neither)
	}
	switch c.Test {
	case details.McNemar:
		f.add("p-value", "%s (McNemar's exact test, two-sided)", pValue(*c.PValue))
	case details.Welch:
		f.add("p-value", "%s (Welch's t-test on the files' shares solved, two-sided)", pValue(*c.PValue))
	default:
		f.add("p-value", "none: a test over files needs two on each side, and some spread")
	}
	if r := c.RoundsRatio; r != nil {
		f.add("mean rounds", "second / first = %.3f (95%% bootstrap interval %.3f to %.3f)", r.Ratio, r.Low, r.High)
	}
	return f.String()
}

func pValue(p float64) string {
	if p < 1e-300 {
		return "below 1e-300"
	}
	return fmt.Sprintf("%.3g", p)
}

// settingValues cuts long values, such as checksums, short. The JSON has them whole.
func settingValues(values []json.RawMessage) string {
	longest, texts := max(36/len(values), 8), make([]string, len(values))
	for i, value := range values {
		texts[i] = words.Printable(strings.Trim(string(value), `"`))
		if text := []rune(texts[i]); len(text) > longest {
			texts[i] = string(text[:longest-1]) + "…"
		} else if texts[i] == "null" {
			texts[i] = "-"
		}
	}
	return strings.Join(texts, ", ")
}
