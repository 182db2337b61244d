package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

// versus stands between the files of one side and the next.
const versus = "vs"

type compareOptions struct {
	json bool
	seed uint64
}

func newCompareCommand() *cobra.Command {
	var o compareOptions
	cmd := &cobra.Command{
		Use:   "compare {FILE FILE | FILE... vs FILE... [vs FILE...]...}",
		Short: "Test whether evaluations of the same puzzles differ",
		Long: `Compare files that "eval --details" wrote for the same puzzles: who solved what,
McNemar's exact test, the ratio of mean rounds, and the settings that differ.

Several files on a side, one for each seed, give means, spreads and Welch's t-test.
Three sides or more give one table, whose p-values are corrected by Holm's method.
Puzzles that any side was trained on are left out, and counted.`,
		Example: `  sudokugnn compare muon.jsonl adam.jsonl
  sudokugnn compare muon-*.jsonl vs adam-*.jsonl --json
  sudokugnn compare h16-*.jsonl vs h32-*.jsonl vs h48-*.jsonl`,
		RunE: o.run,
	}
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object instead of tables")
	seedFlag(cmd, &o.seed, "vary the resamples of the bootstrap")
	return cmd
}

func (o *compareOptions) run(cmd *cobra.Command, args []string) error {
	paths, err := sidesOf(args)
	switch {
	case slices.Contains(args, stdinArgument):
		return usagef("compare reads files, not standard input")
	case err != nil || len(paths) < 2 || len(paths) > 2 && !slices.Contains(args, versus):
		return usagef("give two files of eval --details, or groups of them with the word %s between", versus)
	}
	if err := checkFiles(cmd, slices.Concat(paths...)); err != nil {
		return err
	}
	sides := make([][]*details.File, len(paths))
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
	if len(sides) > 2 {
		sweep, err := details.CompareAll(cmd.Context(), sides)
		if err != nil {
			return err
		}
		return printResult(cmd, o.json, sweep, sweepTable(sweep))
	}
	comparison, err := details.Compare(cmd.Context(), sides[0], sides[1], o.seed)
	if err != nil {
		return err
	}
	return printResult(cmd, o.json, comparison, compareTables(comparison))
}

// sidesOf cuts the arguments at each vs. Without one, each is a side of its own.
func sidesOf(args []string) ([][]string, error) {
	if !slices.Contains(args, versus) {
		return slices.Collect(slices.Chunk(args, 1)), nil
	}
	sides := [][]string{nil}
	for _, arg := range args {
		if last := len(sides) - 1; arg == versus {
			sides = append(sides, nil)
		} else {
			sides[last] = append(sides[last], arg)
		}
	}
	if slices.ContainsFunc(sides, func(side []string) bool { return side == nil }) {
		return nil, usagef("the word %s needs files on both sides", versus)
	}
	return sides, nil
}

func sideName(first string, files int) string {
	if files == 1 {
		return first
	}
	return fmt.Sprintf("%s and %d more", first, files-1)
}

// sweepTable has a row for each side, with its corrected p-value against each side above it.
func sweepTable(s details.Sweep) string {
	rows, numbers := []string{"side\tfiles\tsolved\tmean rounds"}, ""
	for i, side := range s.Sides {
		name, solved, rounds := sideName(words.Printable(side.Files[0].Name), len(side.Files)), percent(side.PuzzleAccuracy.Mean), fmt.Sprintf("%.1f", side.MeanRounds.Mean)
		if len(side.Files) > 1 {
			solved += fmt.Sprintf(" ± %.2f", 100**side.PuzzleAccuracy.Deviation)
			rounds += fmt.Sprintf(" ± %.1f", *side.MeanRounds.Deviation)
		}
		if slices.ContainsFunc(side.Files, func(file details.FileScore) bool { return file.Fallbacks > 0 }) {
			solved += " (some by exact search)"
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%s", i+1, name, solved, rounds))
		numbers += fmt.Sprint("\t", i+1)
		if i > 0 {
			rows[0] += fmt.Sprint("\tp against ", i)
		}
	}
	for _, test := range s.Tests {
		p := "none"
		if test.Corrected != nil {
			p = pValue(*test.Corrected)
		}
		rows[1+test.Second] += "\t" + p
	}
	for i := range s.Sides {
		rows[1+i] += strings.Repeat("\t", len(s.Sides)-1-i)
	}
	f := pairedPuzzles(s.Puzzles, s.TrainedOn)
	f.add("p-values", "two-sided, on the shares solved, and corrected for their number by Holm's method")
	return alignLeft(rows) + "\n" + f.String() + settingsTable(numbers, s.Differences)
}

func pairedPuzzles(puzzles, trainedOn int) *fields {
	f := new(fields)
	f.add("puzzles", "%d", puzzles)
	f.addIf(trainedOn > 0, "trained on", "%d more, which a side was trained on, are left out", trainedOn)
	return f
}

// settingsTable has a column for each side. It starts with a blank line, and is empty if no setting differs.
func settingsTable(sides string, differences []details.Difference) string {
	if len(differences) == 0 {
		return ""
	}
	rows := []string{"setting" + sides}
	for _, d := range differences {
		row := words.Printable(d.Key)
		for _, values := range d.Sides() {
			row += "\t" + settingValues(values)
		}
		rows = append(rows, row)
	}
	return "\n" + alignLeft(rows)
}

// compareTables lays a comparison out for people.
func compareTables(c details.Comparison) string {
	rows := slices.Concat([]string{"\tfile\tsolved\tmean rounds"}, sideRows("first", c.First), sideRows("second", c.Second))
	return alignLeft(rows) + "\n" + compareOverview(c) + settingsTable("\tfirst\tsecond", c.Differences)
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
	f := pairedPuzzles(c.Puzzles, c.TrainedOn)
	if c.Pairs != nil {
		f.add("solved by", "both %d, only the first %d, only the second %d, neither %d", c.Both, c.OnlyFirst, c.OnlySecond, c.Neither)
	}
	switch {
	case c.Puzzles == 0:
		f.add("p-value", "none: no puzzle is new to both sides")
	case c.Test == details.McNemar:
		f.add("p-value", "%s (McNemar's exact test, two-sided)", pValue(*c.PValue))
	case c.Test == details.Welch:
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
