package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/internal/words"
)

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
