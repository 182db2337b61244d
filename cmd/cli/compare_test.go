package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/details"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

func compareAsJSON(t *testing.T, args ...string) (c details.Comparison) {
	t.Helper()
	got := run(t, "", append([]string{"compare", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(got.stdout), &c); err != nil || got.status != exitDone {
		t.Fatalf("%v in %+v", err, got)
	}
	return c
}

// detailLines has a puzzle for each letter, which is solved if the letter is a capital.
func detailLines(letters string) (lines []string) {
	for _, letter := range strings.Split(letters, "") {
		lines = append(lines, fmt.Sprintf(`{"puzzle": %q, "solved": %v, "rounds": 3}`, strings.ToLower(letter), letter < "a"))
	}
	return lines
}

func TestDetailsHaveALineForEachPuzzleAndAddUpToTheReport(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 12 --seed 3 --out test.csv")
	for _, engine := range []string{"branch", "hybrid"} {
		report := evalAsJSON(t, "test.csv", "--engine", engine, "--rounds", "14", "--details", "d.jsonl")
		var sum [5]int
		for i, line := range linesOf(t, "d.jsonl") {
			var d eval.Detail
			if err := json.Unmarshal([]byte(line), &d); err != nil {
				t.Fatal(err)
			}
			if row := strings.Split(linesOf(t, "test.csv")[i+1], ","); d.Puzzle != row[0] || d.Solved != (d.Prediction == row[1]) || fmt.Sprint(*d.Rating) != row[3] {
				t.Errorf("got %s for %v", line, row)
			}
			sum = [5]int{sum[0] + 1, sum[1] + d.Rounds, sum[2] + d.BlankCells, sum[3] + d.BlankCellsCorrect, sum[4] + strings.Count(line, `"fallback":true`)}
		}
		if want := [5]int{12, report.TotalRounds, report.BlankCells, report.BlankCellsCorrect, report.Fallbacks}; sum != want {
			t.Errorf("%s: got %v, want %v", engine, sum, want)
		}
		if _, curve, err := details.ReadCurve(t.Context(), "d.jsonl"); err != nil || !slices.Equal(curve, report.ByRounds) {
			t.Errorf("%s: got %+v, %v, want %+v", engine, curve, err, report.ByRounds)
		}
	}
}

func TestAFailedEvaluationKeepsTheEarlierDetails(t *testing.T) {
	const earlier = `{"puzzle": "a", "solved": true, "rounds": 1, "blank_cells_correct": 1}`
	path := fileOfLines(t, earlier)
	if got := run(t, classicPuzzle+"\n"+classicPuzzle[1:], "eval", "-", "--engine=search", "--details", path); got.status != exitFailed || linesOf(t, path)[0] != earlier {
		t.Errorf("got %+v", got)
	}
}

func TestComparePairsPuzzlesInAnyOrder(t *testing.T) {
	second := detailLines("hGfedcbaJI")
	second[0] = "\ufeff" + second[0] + "\r\n\r" // as an editor on Windows saves it
	got := compareAsJSON(t, fileOfLines(t, detailLines("IJABCDEFgh")...), fileOfLines(t, second...))
	if got.Puzzles != 10 || *got.Pairs != (details.Pairs{Both: 2, OnlyFirst: 6, OnlySecond: 1, Neither: 1}) || math.Abs(*got.PValue-0.125) > 1e-12 {
		t.Errorf("got %+v, %+v, p = %v", got, got.Pairs, *got.PValue)
	}
}

func TestCompareCountsARepeatedPuzzleOnce(t *testing.T) {
	first, second := detailLines("ABCDEFGHIJk"), detailLines("abcdefghijk")
	for _, times := range [][2]int{{1, 1}, {2, 2}, {1, 3}} {
		paths := []string{fileOfLines(t, slices.Repeat(first, times[0])...), fileOfLines(t, slices.Repeat(second, times[1])...)}
		if got := compareAsJSON(t, paths...); got.Puzzles != 11 || math.Abs(*got.PValue-2.0/1024) > 1e-12 {
			t.Errorf("%v: got %d puzzles, p = %v", times, got.Puzzles, *got.PValue)
		}
		if got := run(t, "", "compare", paths[0], paths[1]); strings.Contains(got.stderr, "counts once") != (times[1] > 1) {
			t.Errorf("%v: got %+v", times, got)
		}
	}
}

func TestOnlyTheShardsOfOneEvaluationMayBeJoined(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 4 --seed 1 --out test.csv")
	evaluate := func(flags string) []string {
		mustRun(t, "eval test.csv --rounds 4 --details part.jsonl "+flags)
		return linesOf(t, "part.jsonl")
	}
	whole, start := fileOfLines(t, evaluate("")...), evaluate("--shard 1/2")
	joined := fileOfLines(t, slices.Concat(start, evaluate("--shard 2/2"))...)
	if got := compareAsJSON(t, whole, joined); got.Puzzles != 4 || len(got.Differences) != 0 {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", "compare", whole, joined, "vs", whole); got.status != exitUsage || !strings.Contains(got.stderr, "twice") {
		t.Errorf("one evaluation as two seeds: got %+v", got)
	}
	for flags, want := range map[string]string{
		"--rounds 8":                             ":3: rounds is 8 here, but 4 above",
		"--seed 5":                               ":3: seed is 5 here",
		"--set calm=1":                           ":3: settings.calm is 1 here",
		"--checkpoint " + untrainedCheckpoint(t): ":3: checkpoint_sha256 is",
	} {
		mixed := fileOfLines(t, slices.Concat(start, evaluate("--shard 2/2 "+flags))...)
		for _, args := range [][]string{{"compare", whole, mixed}, {"plot", mixed, "--out", "x.svg"}} {
			if got := run(t, "", args...); got.status != exitFailed || !strings.Contains(got.stderr, want) {
				t.Errorf("%s of %s: got %+v", args[0], flags, got)
			}
		}
	}
}

func TestCompareGivesMeansAndSpreadsOfSeveralFiles(t *testing.T) {
	var args []string
	for _, letters := range []string{"ABCD", "ABCd", "ABcd", "abcd", "Abcd"} {
		args = append(args, fileOfLines(t, detailLines(letters)...))
	}
	args = slices.Insert(args, 3, "vs")
	got := compareAsJSON(t, args...)
	if first := got.First.PuzzleAccuracy; first.Mean != 0.75 || *first.Deviation != 0.25 || got.Second.PuzzleAccuracy.Mean != 0.125 || got.Pairs != nil || got.Test != details.Welch {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", append([]string{"compare"}, args...)...); !strings.Contains(got.stdout, "75.00% ± 25.00") {
		t.Errorf("got %+v", got)
	}
}

func TestCompareRefuses(t *testing.T) {
	file := func(letters string) string { return fileOfLines(t, detailLines(letters)...) }
	abc := file("abc")
	for _, test := range []struct {
		args   []string
		want   string
		status int
	}{
		{[]string{abc, file("ab")}, "line 3 of " + abc, exitFailed},
		{[]string{file("ac"), abc}, "line 2 of " + abc, exitFailed},
		{[]string{abc, file("abd")}, "different sets", exitFailed},
		{[]string{file("abA"), file("ab")}, "lines 1 and 3, with different results", exitFailed},
		{[]string{abc, fileOfLines(t, append(detailLines("ab"), `{"puzzle": "c", "variant": "diagonal", "solved": false}`)...)}, "different sets", exitFailed},
		{[]string{abc, fileOfLines(t, `{"puzzles": 3, "solved": 2}`)}, ":1: want a line of eval --details", exitFailed},
		{[]string{abc, fileOfLines(t, `{"puzzle": "a", "status": "solved"}`)}, ":1: want a line of eval --details", exitFailed},
		{[]string{abc, fileOfLines(t)}, "no puzzle", exitFailed},
		{[]string{abc, abc, abc}, "the word vs", exitUsage},
		{[]string{abc, "vs"}, "the word vs", exitUsage},
		{[]string{abc, abc, "vs", abc}, "twice", exitUsage},
	} {
		if got := run(t, "", append([]string{"compare"}, test.args...)...); got.status != test.status || got.stdout != "" || !strings.Contains(got.stderr, test.want) {
			t.Errorf("want %q, got %+v", test.want, got)
		}
	}
}

func TestEvaluationsAreComparedAndPlotted(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 6 --seed 0 --out test.csv")
	mustRun(t, "eval test.csv --rounds 4 --details a.jsonl")
	report := mustRun(t, "eval test.csv --rounds 32 --details b.jsonl.gz --json")
	got := compareAsJSON(t, "a.jsonl", "b.jsonl.gz")
	want := []details.Difference{{Key: "rounds", First: []json.RawMessage{[]byte("4")}, Second: []json.RawMessage{[]byte("32")}}}
	if got.OnlyFirst != 0 || got.OnlySecond == 0 || got.RoundsRatio.Low <= 1 || !reflect.DeepEqual(got.Differences, want) {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", "compare", "a.jsonl", "b.jsonl.gz"); got.status != exitDone || !strings.Contains(got.stdout, "McNemar") || got.stderr != "" {
		t.Errorf("got %+v", got)
	}

	mustRun(t, "plot a.jsonl "+fileOfLines(t, report)+" --out both.svg")
	expectInFile(t, "both.svg", ">a.jsonl<", "input<", "6 puzzles", ">32<")
	mustRun(t, "eval test.csv --engine search --details exact.jsonl")
	for want, line := range map[string]string{"not both": "a.jsonl .", "no network ran": "exact.jsonl", "one report of eval --json": "test.csv"} {
		if got := run(t, "", strings.Fields("plot --out both.svg "+line)...); got.status == exitDone || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
