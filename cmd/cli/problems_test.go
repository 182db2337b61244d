package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// mustRunLine runs a command line that must succeed, and returns its output.
func mustRunLine(t *testing.T, line string) string {
	t.Helper()
	got := run(t, "", strings.Fields(line)...)
	if got.status != exitDone {
		t.Fatalf("%s: got %+v", line, got)
	}
	return got.stdout
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestSolveAndCountTakeEveryFormOfProblem(t *testing.T) {
	inFolderWith(t, map[string]string{
		"one.jsonl": `{"name": "tiles", "primary": ["a", "b"], "secondary": [1], "options": [["a", 1], ["b", 1], ["b"]]}` + "\n",
		"one.dlx":   "| a comment\na b | x\na x\nb x\nb\n",
		"ring.col":  "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n",
		"gap.jsonl": `{"primary": ["a", "b"], "options": [["a"]]}` + "\n",
		"bad.jsonl": `{"primary": ["a"], "options": [["a", "z"]]}` + "\n",
	})
	expectIn(t, mustRunLine(t, "solve one.jsonl --format json"), `"name":"tiles"`, `"chosen":[0,2]`, `"unique":true`)
	expectIn(t, mustRunLine(t, "solve one.dlx --format json --engine search"), `"name":"one.dlx"`, `"chosen":[0,2]`)
	expectIn(t, mustRunLine(t, "count ring.col --colours 3 --max 100"), "18")
	var ring struct{ Colours []int }
	if err := json.Unmarshal([]byte(mustRunLine(t, "solve ring.col --colors 2 --format json")), &ring); err != nil ||
		len(ring.Colours) != 4 || ring.Colours[0]+ring.Colours[1] != 3 || ring.Colours[0] != ring.Colours[2] {
		t.Errorf("got %v (error %v)", ring, err)
	}
	for line, want := range map[string]string{"solve gap.jsonl": "unsolvable", "solve bad.jsonl": `"z"`, "solve ring.col": "--colours"} {
		if got := run(t, "", strings.Fields(line)...); got.status == exitDone || !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestConvertKeepsTheSolutions(t *testing.T) {
	inFolderWith(t, map[string]string{"board.csv": "puzzle,variant\n1...............,thermo=r2c1r2c2r2c3\n"})
	count := func(file string) string { return strings.Fields(mustRunLine(t, "count --max 1000 "+file))[0] }
	for _, out := range []string{"board.jsonl", "board.dlx"} {
		if mustRunLine(t, "convert board.csv --out "+out); count(out) != count("board.csv") || count(out) == "0" {
			t.Errorf("%s has %s solutions, and the board %s", out, count(out), count("board.csv"))
		}
	}
	mustRunLine(t, "convert board.csv --out board.cnf")
	expectPicture(t, "board.cnf", "p cnf ")
}

func TestFromGeneratedProblemsToAScore(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRunLine(t, "generate --problem colouring --size 10-14 --density 2-3 --count 30 --seed 1 --out train.jsonl")
	mustRunLine(t, "generate --problem queens --size 6 --count 6 --seed 2 --out queens.jsonl.gz")
	mustRunLine(t, "generate --problem colouring --size 12 --density 2 --count 6 --seed 2 --out test.jsonl")
	mustRunLine(t, "train --data train.jsonl --hidden 8 --steps 3 --threads 1 --out run")
	expectIn(t, mustRunLine(t, "eval test.jsonl queens.jsonl.gz --checkpoint run/last.safetensors --rounds 16 --json"), `"puzzles":12`)

	mustRunLine(t, "eval test.jsonl --engine search --details search.jsonl")
	mustRunLine(t, "eval test.jsonl --baseline singles --details singles.jsonl --plot singles.svg")
	mustRunLine(t, "eval test.jsonl --baseline bp --engine rollout --rounds 1 --seed 1 --details bp1.jsonl")
	mustRunLine(t, "eval test.jsonl --baseline bp --engine rollout --rounds 1 --seed 2 --details bp2.jsonl")
	expectPicture(t, "search.jsonl", `"guesses":`, `"seconds":`)
	// Each pair's own p-value is 1/32 or 1.
	expectIn(t, mustRunLine(t, "compare search.jsonl vs singles.jsonl vs bp1.jsonl"), "p against 2", "Holm", "0.0938")
	mustRunLine(t, "plot search.jsonl vs bp1.jsonl bp2.jsonl --x seconds --out race.svg")
	expectPicture(t, "race.svg", "bp1.jsonl and 1 more", "time allowed")
}

func TestEvalGroupsByAnyColumn(t *testing.T) {
	inFolderWith(t, map[string]string{"set.csv": "puzzle,source\n.234341221434321,book\n1.34341221434321,web\n12.4341221434321,book\n"})
	expectIn(t, mustRunLine(t, "eval set.csv --group-by source"), "book", "web")
	if got := run(t, "", "eval", "set.csv", "--group-by", "level"); got.status == exitDone || !strings.Contains(got.stderr, "level") {
		t.Errorf("got %+v", got)
	}
}
