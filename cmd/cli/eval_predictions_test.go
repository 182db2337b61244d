package cli

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/eval"
)

func detailsIn(t *testing.T, path string) (details []eval.Detail) {
	t.Helper()
	for _, line := range linesOf(t, path) {
		var d eval.Detail
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		details = append(details, d)
	}
	return details
}

func TestOwnDetailsScoreTheSameAsPredictions(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, kind := range []string{
		"--rounds 9 | --size 9", "--rounds 3 | --size 6 --variant thermo", "--rounds 3 | --problem colouring --size 20",
		"--model nbp --rounds 1 --timeout 1h | --size 26 --difficulty planted --variant latin --clues 150",
	} {
		budget, flags, _ := strings.Cut(kind, " | ")
		mustRun(t, "generate --count 4 --seed 1 --out test.jsonl "+flags)
		want := evalAsJSON(t, strings.Fields("test.jsonl --details own.jsonl "+budget)...)
		lines := linesOf(t, "own.jsonl")
		slices.Reverse(lines)
		got := evalAsJSON(t, "test.jsonl", "--predictions", fileOfLines(t, lines...), "--details", "again.jsonl", "--timeout", "1h")
		if got.Score != want.Score || got.Solved == got.Puzzles || !reflect.DeepEqual(got.ByCell, want.ByCell) || got.TrainedOn != nil {
			t.Errorf("%s: got %+v, want %+v", kind, got.Score, want.Score)
		}
		if own, again := detailsIn(t, "own.jsonl"), detailsIn(t, "again.jsonl"); !reflect.DeepEqual(own, again) {
			t.Errorf("%s: got %+v, want %+v", kind, again, own)
		}
	}
}

func TestPredictionsInTheirUsersForms(t *testing.T) {
	const puzzle, solution = "1..4.4.......3.1", "1234341221434321"
	path := fileOfLines(t, puzzle)
	for _, text := range []string{
		`{"name": "other", "puzzle": "1004040000000301", "prediction": "1234341221434321"}`,
		`{"puzzle": "` + puzzle + `", "variant": null, "prediction": [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1.0]]}`,
		`{"puzzle": "` + puzzle + `", "prediction": 1234341221434321}`,
		"\ufeffPrediction;Puzzle;seconds\r\n'" + solution + ";" + puzzle + ";0,5\r\n;;\r\n",
		",puzzle,variant,prediction\n0," + puzzle + `,,"[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]"`,
		"quizzes\tprediction\n" + puzzle + "\t[1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1]\n" + puzzle + "\t" + solution,
	} {
		if got := evalAsJSON(t, path, "--predictions", fileOfLines(t, text)); got.Solved != 1 {
			t.Errorf("%q: got %+v", text, got)
		}
	}
	for want, text := range map[string]string{
		`:1: want the key`:          `{"puzzle": "` + puzzle + `", "answer": "` + solution + `"}`,
		`:1: want JSON Lines`:       solution,
		`:3: this puzzle has`:       fmt.Sprintf("puzzle,prediction\n%s,%s\n%[1]s,%[1]s", puzzle, solution),
		`:2: "rounds" is "many"`:    fmt.Sprintf("puzzle,prediction,rounds\n%s,%s,many", puzzle, solution),
		`:2: wrong number of field`: "puzzle,prediction\n" + puzzle,
	} {
		if got := run(t, "", "eval", path, "--predictions", fileOfLines(t, text)); got.status != exitFailed || !strings.Contains(got.stderr, want) {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}

func TestWrongPredictionsAreNoErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	const board = `"puzzle": "` + classicPuzzle + `"`
	// The first item of option 2 is also covered by option 0, so its variable has the value "none".
	const problem = `"primary": ["a", "b"], "secondary": ["c"], "options": [["a", "b"], ["a", "c"], ["b", "c"]]`
	type counts struct{ solved, blanks, all, broken, missing, malformed int }
	for _, test := range []struct {
		puzzle, prediction string
		want               counts
	}{
		{board, `"` + classicSolution + `"`, counts{solved: 1, blanks: 51, all: 81}},
		{board, `"3` + classicSolution[1:] + `"`, counts{blanks: 51, all: 80, broken: 1 + 6}},
		{board, `"53.` + classicSolution[3:] + `"`, counts{blanks: 50, all: 80, broken: 1 + 3}},
		{board, `"` + classicSolution[1:] + `"`, counts{all: 30, broken: -1, malformed: 1}},
		{board, `"no idea"`, counts{all: 30, broken: -1, malformed: 1}},
		{board, `null`, counts{all: 30, broken: -1, missing: 1}},
		{problem, `[0]`, counts{solved: 1, blanks: 2, all: 2}},
		{problem, `[0, 0]`, counts{blanks: 1, all: 1, broken: 2}},
		{problem, `[1, 0]`, counts{blanks: 1, all: 1, broken: 1}},
		{problem, `[1, 2]`, counts{broken: 1}},
		{problem, `[]`, counts{blanks: 1, all: 1, broken: 2}},
		{problem, `[0, 3]`, counts{broken: -1, malformed: 1}},
	} {
		predictions := fileOfLines(t, "{"+test.puzzle+`, "prediction": `+test.prediction+"}")
		r := evalAsJSON(t, fileOfLines(t, "{"+test.puzzle+"}"), "--predictions", predictions, "--details", "d.jsonl", "--timeout", "1h")
		got := counts{r.Solved, r.BlankCellsCorrect, r.AllCellsCorrect, -1, r.Missing, r.Malformed}
		if broken := detailsIn(t, "d.jsonl")[0].Broken; broken != nil {
			got.broken = *broken
		}
		if got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.prediction, got, test.want)
		}
	}
	mustRun(t, "plot d.jsonl --out d.svg")
}

func TestGraphsCarryTheirTargets(t *testing.T) {
	type line struct {
		Givens, Target []int
		Graph          *struct {
			cellGraph
			candidateGraph
		}
	}
	read := func(input string, flags ...string) (lines []line) {
		for text := range strings.Lines(run(t, input, append([]string{"graphs", "-"}, flags...)...).stdout) {
			lines = append(lines, line{})
			if err := json.Unmarshal([]byte(text), &lines[len(lines)-1]); err != nil {
				t.Fatal(err)
			}
		}
		return lines
	}
	cells := read(classicPuzzle+"\n"+classicSolution, "--nodes=cells")
	if first := cells[0]; len(first.Graph.Peers[80]) != 20 || first.Givens[2] != -1 || !slices.Equal(first.Target, cells[1].Givens) || cells[1].Graph != nil {
		t.Errorf("got %+v", cells)
	}
	got := read(`{"primary": ["a", "b"], "secondary": ["c"], "options": [["b", "c"], ["a", "b"], ["a", "c"]]}`)[0]
	if g := got.Graph; fmt.Sprint(g.Variable, g.Says, g.Units, g.Exact, got.Target) != "[0 0 1 1] [1 2 0 -1] [[0 2] [1 2]] 1 [0 1]" {
		t.Errorf("got %+v in %+v", g, got)
	}
	if got := run(t, classicPuzzle[:2]+strings.Repeat(".", 79), "graphs", "-", "--nodes=cells", "--variant=thermo=r2c1r2c2"); !strings.Contains(got.stderr, "cannot show") {
		t.Errorf("got %+v", got)
	}
}
