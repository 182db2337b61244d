package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const (
	classicPuzzle    = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	classicSolution  = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	twoWayPuzzle     = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
	impossiblePuzzle = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)

type solveObject struct {
	Puzzle, Error string
	Status        infer.Status
	Solution      graph.Board
	Engine        infer.Engine
	Rounds        int
	Unique        bool
	Model         string
	Prediction    graph.Board
	Broken        *int
}

func solveAsJSON(t *testing.T, puzzle string, flags ...string) (object solveObject, status int) {
	t.Helper()
	got := run(t, "", append([]string{"solve", "--format", "json", "--puzzle", puzzle}, flags...)...)
	if err := json.Unmarshal([]byte(got.stdout), &object); err != nil {
		t.Fatalf("%v in %+v", err, got)
	}
	return object, got.status
}

func TestEmbeddedNetworkAnswersTheClassicPuzzle(t *testing.T) {
	for engine, want := range map[string]infer.Engine{"hybrid": infer.Branch, "branch": infer.Branch, "rollout": infer.Rollout} {
		got, status := solveAsJSON(t, classicPuzzle, "--engine", engine)
		if got.Engine != want || got.Solution.String() != classicSolution || got.Rounds == 0 || got.Unique != (engine == "hybrid") || status != exitDone {
			t.Errorf("%s: got %+v and exit status %d", engine, got, status)
		}
	}
	if got := run(t, classicPuzzle, "solve"); !strings.Contains(got.stdout, "solved by the network (branch) in ") || got.stderr != "" {
		t.Errorf("got %+v", got)
	}
}

func TestSolveFaultsOfOtherTools(t *testing.T) {
	for _, test := range []struct {
		puzzle string
		want   infer.Status
		reason string
	}{
		{"11" + strings.Repeat(".", 79), infer.Invalid, "r1c1 and r1c2"},
		{impossiblePuzzle, infer.Unsolvable, ""},
		{".....6....59.....82....8....45........3........6..3.54...325..6..................", infer.Multiple, ""},
		{strings.Repeat(".", 81), infer.Multiple, ""},
		{twoWayPuzzle, infer.Multiple, ""},
		{classicSolution, infer.Solved, ""},
		{"35" + classicSolution[2:], infer.Invalid, "clash"},
		{classicSolution[2:], infer.Invalid, "zeros"},
		{"4.3E+78", infer.Invalid, "as text"},
		{classicPuzzle[1:], infer.Invalid, "80"},
		{"5%" + classicPuzzle[2:], infer.Invalid, "%"},
	} {
		for _, engine := range []string{"hybrid", "search"} {
			got, status := solveAsJSON(t, test.puzzle, "--engine", engine, "--rounds", "24")
			puzzle, _ := graph.Parse(test.puzzle)
			answered := test.want == infer.Solved || test.want == infer.Multiple
			if got.Status != test.want || got.Puzzle != test.puzzle || !strings.Contains(got.Error, test.reason) ||
				got.Solution.Solves(puzzle) != answered || got.Unique != (test.want == infer.Solved) {
				t.Errorf("%s on %s: got %+v", engine, test.puzzle, got)
			}
			if answered && status != exitDone || !answered && status != exitUnanswered {
				t.Errorf("%s on %s: exit status %d", engine, test.puzzle, status)
			}
		}
	}
}

func TestSolveGivesUpWhenABudgetRunsOut(t *testing.T) {
	for _, engine := range []string{"rollout", "branch"} {
		got, status := solveAsJSON(t, impossiblePuzzle, "--engine", engine, "--rounds", "20")
		if got.Status != infer.GaveUp || got.Rounds > 20 || !got.Solution.IsZero() || status != exitUnanswered {
			t.Errorf("%s: got %+v and exit status %d", engine, got, status)
		}
	}
	if got, status := solveAsJSON(t, strings.Repeat(".", 625), "--engine", "stream", "--timeout", "1ms"); got.Status != infer.GaveUp || status != exitUnanswered {
		t.Errorf("stream: got %+v and exit status %d", got, status)
	}
}

func TestSolveSaysHowNearAMissWas(t *testing.T) {
	miss, _ := solveAsJSON(t, impossiblePuzzle, "--engine", "rollout", "--rounds", "20")
	var cells cover.Solution
	for _, digit := range miss.Prediction.Digits() {
		cells = append(cells, int(digit)-1)
	}
	if want := miss.Prediction.Problem().Broken(cells); miss.Model != "recurrent" || want == 0 || *miss.Broken != want {
		t.Errorf("got %+v, want %d broken units", miss, want)
	}
	if got, _ := solveAsJSON(t, classicPuzzle); *got.Broken != 0 || !got.Prediction.IsZero() {
		t.Errorf("solved: got %+v", got)
	}
	if got, _ := solveAsJSON(t, impossiblePuzzle, "--engine", "search"); got.Broken != nil || got.Model != "" {
		t.Errorf("without a network: got %+v", got)
	}
	// There is no solution, and the three options together cover each item twice.
	triangle := `{"primary": ["a", "b", "c"], "options": [["a", "b"], ["b", "c"], ["c", "a"]]}`
	got := run(t, triangle, "solve", "--format", "json", "--engine", "rollout", "--rounds", "4")
	expectIn(t, got.stdout, `"chosen":null`, `"prediction":[0,1,2]`, `"broken":3`)
}

func TestSolveSaysWhenSearchTookOver(t *testing.T) {
	if got, _ := solveAsJSON(t, classicPuzzle, "--checkpoint", plainCheckpoint); got.Engine != infer.Search || got.Solution.String() != classicSolution {
		t.Errorf("got %+v", got)
	}
	got := run(t, classicPuzzle, "solve", "--checkpoint", plainCheckpoint)
	if !strings.HasSuffix(got.stdout, "solved by search, after the network gave up at round 1; the solution is unique\n") {
		t.Errorf("got %+v", got)
	}
	got = run(t, classicPuzzle, "solve", "--checkpoint", plainCheckpoint, "--format", "line")
	if got.stdout != classicSolution+"\n" || !strings.Contains(got.stderr, "search, not the network, found 1 solution") {
		t.Errorf("got %+v", got)
	}
}

func TestSolveKeepsTheOrderAndAnswersAroundBadRecords(t *testing.T) {
	var input, want strings.Builder
	line := 0
	for _, set := range []dataset.GenerateOptions{{Count: 400}, {Count: 2, Size: 12, MinClues: 100}, {Count: 200, Size: 4}} {
		for record, err := range dataset.Generate(t.Context(), set) {
			if err != nil {
				t.Fatal(err)
			}
			line++
			if line%97 == 0 {
				fmt.Fprintln(&input, classicPuzzle[1:])
				fmt.Fprintln(&want, "invalid")
				continue
			}
			fmt.Fprintln(&input, record.Puzzle)
			fmt.Fprintln(&want, record.Solution)
		}
	}
	for _, flags := range []string{"--engine search --threads 1", "--engine search --threads 7", "--rounds 1 --threads 3"} {
		got := run(t, input.String(), strings.Fields("solve --format line "+flags)...)
		if got.stdout != want.String() || got.status != exitUnanswered || !strings.Contains(got.stderr, "standard input:194: ") {
			t.Errorf("%s: wrong answers, or exit status %d with %s", flags, got.status, got.stderr)
		}
	}
}

func TestSolveSteps(t *testing.T) {
	args := []string{"solve", "--steps", "--rounds", "40", "--checkpoint", untrainedCheckpoint(t)}
	got := run(t, classicPuzzle, args...)
	rest := got.stdout
	for _, want := range []string{"round 1: sure of ", "│[5][3] . │", "round 2:", "guess at depth 1: r", "round 40:", "search takes over", "│[5][3] 4 │", "solved by search"} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is not in its place in\n%s", want, got.stdout)
		}
		rest = after
	}
	if got := run(t, classicPuzzle, append(args, "--format", "line")...); got.stdout != classicSolution+"\n" || !strings.Contains(got.stderr, "round 40:") {
		t.Errorf("got %+v", got)
	}
	if got := run(t, classicPuzzle, "solve", "--steps", "--engine", "search"); got.status != exitUsage {
		t.Errorf("got %+v", got)
	}
}
