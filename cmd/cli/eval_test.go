package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func evalAsJSON(t *testing.T, args ...string) (report eval.Report) {
	t.Helper()
	got := run(t, "", append([]string{"eval", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || got.status != exitDone {
		t.Fatalf("%v in %+v", err, got)
	}
	return report
}

func TestEvalJSONKeepsItsNames(t *testing.T) {
	var object map[string]json.RawMessage
	got := run(t, classicPuzzle, "eval", "-", "--json", "--rounds", "1")
	if err := json.Unmarshal([]byte(got.stdout), &object); err != nil || got.status != exitDone {
		t.Fatalf("%v in %+v", err, got)
	}
	for _, name := range strings.Fields("puzzles solved puzzle_accuracy blank_cells blank_cells_correct cell_accuracy mean_rounds fallbacks trained_on seconds by_clues by_rating") {
		if object[name] == nil {
			t.Errorf("no %s in %s", name, got.stdout)
		}
	}
}

func TestEvalDefaultEngine(t *testing.T) {
	path := fileOfLines(t, classicPuzzle)
	if got := evalAsJSON(t, path, "--rounds", "1"); got.Engine != infer.Branch || got.RatingSource != eval.RatingComputed {
		t.Errorf("got %+v", got)
	}
	if got := evalAsJSON(t, path, "--checkpoint", plainCheckpoint); got.Engine != infer.Rollout || got.Solved != 0 || got.BlankCells != 51 || got.BlankCellsCorrect == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestEvalNamesTheNetworksThatHybridRan(t *testing.T) {
	t.Chdir(t.TempDir())
	hashOf := func(name string) string {
		c, err := checkpoints.Embedded(name)
		if err != nil {
			t.Fatal(err)
		}
		return c.SHA256
	}
	hashes := strings.NewReplacer("nbp", hashOf("nbp"), "recurrent", hashOf("recurrent"))
	empty := strings.Repeat(".", 144)
	for want, lines := range map[string][]string{"recurrent": {classicPuzzle}, "nbp": {empty}, "nbp and recurrent": {classicPuzzle, empty}} {
		got := evalAsJSON(t, fileOfLines(t, lines...), "--engine=hybrid", "--rounds=2", "--details=d.jsonl")
		if got.Model != want || got.CheckpointSHA256 != hashes.Replace(want) {
			t.Errorf("got %q with %q, want %q", got.Model, got.CheckpointSHA256, want)
		}
		// Shards must agree on their setup, whichever network ran in each.
		if details, err := os.ReadFile("d.jsonl"); err != nil || !strings.Contains(string(details), hashes.Replace("recurrent and nbp")) {
			t.Errorf("%s: the setup does not have both hashes: %s, %v", want, details, err)
		}
	}
}

func TestEvalStopsAtBadRecordsUnlessToldToSkip(t *testing.T) {
	good := classicPuzzle + "," + classicSolution
	for want, bad := range map[string]string{
		"clash":        "11" + classicPuzzle[2:] + "," + classicSolution,
		"the solution": classicPuzzle + ",35" + classicSolution[2:],
		"as text":      "4.3E+78," + classicSolution,
	} {
		path := fileOfLines(t, "puzzle,solution", good, bad, good)
		for _, engine := range []string{"--engine=search", "--rounds=1"} {
			got := run(t, "", "eval", path, engine)
			if got.status != exitFailed || got.stdout != "" || !strings.Contains(got.stderr, want) ||
				!strings.Contains(got.stderr, path+":3") || !strings.Contains(got.stderr, "--skip-invalid") {
				t.Errorf("got %+v, want %q", got, want)
			}
			if got := evalAsJSON(t, path, engine, "--skip-invalid"); got.Puzzles != 2 || got.Skipped != 1 {
				t.Errorf("%s: got %+v", want, got)
			}
			if got := evalAsJSON(t, path, engine, "--limit", "1"); got.Puzzles != 1 {
				t.Errorf("%s past the limit: got %+v", want, got)
			}
		}
	}
}

func TestEvalShardsAddUpWithExcludedAndSkipped(t *testing.T) {
	// Puzzle i has i blanks, so the count of blank cells tells which were taken.
	var lines []string
	for blanks := range 9 {
		lines = append(lines, strings.Repeat(".", blanks)+classicSolution[blanks:])
	}
	train := fileOfLines(t, "solution,quizzes", classicSolution+","+strings.ReplaceAll(lines[1], ".", "0"))
	lines[2] = lines[2][1:]
	args := []string{fileOfLines(t, lines...), "--engine=search", "--skip-invalid", "--limit=5", "--exclude", train, "--exclude", fileOfLines(t, lines[4])}
	var got [4]int
	for shard := range 3 {
		part := evalAsJSON(t, append(args, fmt.Sprintf("--shard=%d/3", shard+1))...)
		got = [4]int{got[0] + part.Puzzles, got[1] + part.BlankCells, got[2] + part.Excluded, got[3] + part.Skipped}
	}
	if want := [4]int{5, 0 + 3 + 5 + 6 + 7, 2, 1}; got != want {
		t.Errorf("got %v puzzles, blanks, excluded and skipped, want %v", got, want)
	}
}

func TestEvalLeadsWithThePuzzlesThatWereNotTrainedOn(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 6 --size 6 --seed 1 --out train.csv")
	mustRun(t, "generate --count 10 --size 6 --seed 1 --out test.jsonl") // the same six, and four more
	mustRun(t, "train --data train.csv --validation none --hidden 8 --steps 1 --batch 1 --out run")
	const flags = " --rounds 2 --checkpoint run/best.safetensors"

	others := evalAsJSON(t, strings.Fields("test.jsonl --exclude train.csv"+flags)...)
	if *others.TrainedOn != 0 || others.Unseen != nil || others.Puzzles != 4 {
		t.Errorf("with --exclude: got %+v", others)
	}
	for _, engine := range []string{"branch", "hybrid"} {
		got := evalAsJSON(t, strings.Fields("test.jsonl --engine "+engine+flags)...)
		if got.Puzzles != 10 || *got.TrainedOn != 6 || got.Unseen == nil || *got.Unseen != others.Score {
			t.Errorf("%s: got %+v, with unseen %+v, want %+v", engine, got, got.Unseen, others.Score)
		}
	}
	for file, want := range map[string]string{"test.jsonl": " of 4; 95% interval", "train.csv": "none, so this is no test"} {
		lead, _, _ := strings.Cut(mustRun(t, "eval "+file+flags), "\nsolved ")
		if !strings.Contains(lead, want) || !strings.Contains(lead, "trained on      6 of the") {
			t.Errorf("%s: the report starts with\n%s", file, lead)
		}
	}
}

func TestTrainingPuzzlesAreKnownWithoutTheirFileAndLeftOutOfComparisons(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 3 --size 4 --seed 1 --out train.csv")
	mustRun(t, "generate --count 5 --size 4 --seed 1 --out test.csv")
	mustRun(t, "convert test.csv --out problems.jsonl")
	mustRun(t, "train --data train.csv --validation none --hidden 8 --steps 1 --batch 1 --out run")
	if got := evalAsJSON(t, "problems.jsonl", "--engine=search", "--exclude", "train.csv"); got.Excluded != 3 {
		t.Errorf("boards excluded %d of their problems", got.Excluded)
	}
	if err := os.Remove("train.csv"); err != nil {
		t.Fatal(err)
	}
	const flags = " --rounds 2 --checkpoint run/best.safetensors --details own.jsonl"
	for _, file := range []string{"problems.jsonl", "test.csv"} {
		if got := evalAsJSON(t, strings.Fields(file+flags)...); *got.TrainedOn != 3 {
			t.Errorf("%s: got %d", file, *got.TrainedOn)
		}
	}
	mustRun(t, "eval test.csv --engine search --details search.jsonl")
	mustRun(t, "eval test.csv --predictions own.jsonl --details again.jsonl")
	if got := compareAsJSON(t, "search.jsonl", "again.jsonl"); got.Puzzles != 2 || got.TrainedOn != 3 || got.First.Files[0].Solved != 2 {
		t.Errorf("got %+v", got)
	}
	if got := mustRun(t, "compare search.jsonl vs own.jsonl vs again.jsonl"); !strings.Contains(got, "3 more") || !strings.Contains(got, "settings.jolt_loudness  ") {
		t.Errorf("got\n%s", got)
	}
	mustRun(t, "eval test.csv --limit 3"+flags)
	if got := compareAsJSON(t, "own.jsonl", "own.jsonl"); got.Puzzles != 0 || got.PValue != nil {
		t.Errorf("with nothing new: got %+v", got)
	}
}

func TestUnknownTrainingDataIsNull(t *testing.T) {
	for flag, wantsLine := range map[string]bool{"--seed=0": false, "--checkpoint=" + untrainedCheckpoint(t): true} {
		got := run(t, classicPuzzle, "eval", "-", "--json", "--rounds=1", flag)
		if !strings.Contains(got.stdout, `"trained_on":null`) || strings.Contains(got.stderr, "cannot be known") != wantsLine {
			t.Errorf("%s: got %+v", flag, got)
		}
	}
}

func TestDetailsAndPlotsReplaceOnlyTheirOwnKind(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --count 2 --size 4 --seed 1 --out test.csv")
	for range 2 {
		mustRun(t, "eval test.csv --rounds 1 --details own.jsonl.gz --plot own.svg")
		mustRun(t, "plot own.jsonl.gz --out own.png")
	}
	const data = `{"puzzle": "1..4.4.......3.1", "solved": "1234341221434321"}`
	for _, line := range []string{
		"eval test.csv --details data.jsonl", "eval test.csv --plot data.png", "solve test.csv --plot data.SVG", "plot own.jsonl.gz --out data.svg",
	} {
		args := strings.Fields(line)
		writeFile(t, args[3], data)
		if got := run(t, "", args...); got.status != exitUsage || linesOf(t, args[3])[0] != data {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestRandomBaselineClashesWithNoGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	path, puzzle := fileOfLines(t, classicPuzzle), mustParse(t, classicPuzzle)
	drawn := map[string]bool{}
	for _, seed := range []string{"1", "2", "1"} {
		if got := run(t, "", "eval", path, "--baseline", "random", "--details", "d.jsonl", "--seed", seed); got.status != exitDone || got.stderr != "" {
			t.Errorf("got %+v", got)
		}
		text := detailsIn(t, "d.jsonl")[0].Prediction.(string)
		drawn[text] = true
		for cell, digit := range mustParse(t, text).Digits() {
			if err := puzzle.With(cell, digit).Check(); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
	if len(drawn) != 2 {
		t.Errorf("two seeds drew %v", drawn)
	}
}

func mustParse(t *testing.T, line string) graph.Board {
	t.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestEvalWithEverythingExcluded(t *testing.T) {
	path := fileOfLines(t, classicPuzzle)
	if got := evalAsJSON(t, path, "--exclude", path); got.Puzzles != 0 || got.Excluded != 1 {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", "eval", path, "--exclude", path+".absent"); got.status != exitFailed {
		t.Errorf("got %+v", got)
	}
}

func TestEvalFindsALateFaultBeforeAnyWork(t *testing.T) {
	// The work on the first puzzle would never end.
	path := fileOfLines(t, impossiblePuzzle, classicPuzzle, classicPuzzle[1:])
	got := run(t, classicPuzzle, "eval", path, "--exclude", "-", "--limit", "2", "--engine", "rollout", "--rounds", "2000000000")
	if got.status != exitFailed || !strings.Contains(got.stderr, path+":3") {
		t.Errorf("got %+v", got)
	}
}

func TestEvalWarnsOfBoardsWithoutABlank(t *testing.T) {
	got := run(t, classicSolution+"\n"+classicPuzzle, "eval", "-", "--engine", "search", "--json")
	if !strings.Contains(got.stderr, "warning: 1 of 2 boards had no blank") || !strings.Contains(got.stdout, `"full_boards":1`) {
		t.Errorf("got %+v", got)
	}
}

func TestEvalTables(t *testing.T) {
	input := "puzzle,rating\n" + classicPuzzle + ",1.5\n" + classicSolution + ",2000\n"
	got := run(t, input, "eval", "-", "--engine", "hybrid", "--rounds", "2", "--checkpoint", untrainedCheckpoint(t))
	words := strings.Join(strings.Fields(got.stdout), " ")
	for _, want := range []string{
		"solved 100.00% (2 of 2; 95% interval 34.24% to 100.00%)", "fallbacks 1 puzzle went", "network alone 50.00% solved",
		"2 1 50.00% 9.45% to 90.55%", "30 1 100.00% 100.00% 2.0", "rating (file)", "1 to <2 1", "1000 and up 1",
	} {
		if !strings.Contains(words, want) {
			t.Errorf("no %q in\n%s", want, got.stdout)
		}
	}
}

func TestPercentHidesNoFailure(t *testing.T) {
	if got := percent(0.999999); got != "99.99%" {
		t.Errorf("got %s", got)
	}
}
