package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestSolveAndCountTakeEveryFormOfProblem(t *testing.T) {
	inFolderWith(t, map[string]string{
		"one.jsonl": `{"name": "tiles", "primary": ["a", "b"], "secondary": [1], "options": [["a", 1], ["b", 1], ["b"]]}` + "\n",
		"one.dlx":   "| a comment\na b | x\na x\nb x\nb\n",
		"ring.col":  "p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n",
		"gap.jsonl": `{"primary": ["a", "b"], "options": [["a"]]}` + "\n",
		"bad.jsonl": `{"primary": ["a"], "options": [["a", "z"]]}` + "\n",
	})
	expectIn(t, mustRun(t, "solve one.jsonl --format json"), `"name":"tiles"`, `"chosen":[0,2]`, `"unique":true`)
	expectIn(t, mustRun(t, "solve one.dlx --format json --engine search"), `"name":"one.dlx"`, `"chosen":[0,2]`)
	expectIn(t, mustRun(t, "count ring.col --colours 3 --max 100"), "18")
	var ring struct{ Colours []int }
	if err := json.Unmarshal([]byte(mustRun(t, "solve ring.col --colors 2 --format json")), &ring); err != nil ||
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
	count := func(file string) string { return strings.Fields(mustRun(t, "count --max 1000 "+file))[0] }
	for _, out := range []string{"board.jsonl", "board.dlx"} {
		mustRun(t, "convert board.csv --out "+out)
		if count(out) != count("board.csv") || count(out) == "0" {
			t.Errorf("%s has %s solutions, and the board %s", out, count(out), count("board.csv"))
		}
	}
	mustRun(t, "convert board.csv --out board.cnf")
	expectInFile(t, "board.cnf", "p cnf ")
}

func TestFromGeneratedProblemsToAScore(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "generate --problem colouring --size 10-14 --density 2-3 --count 30 --seed 1 --out train.jsonl")
	mustRun(t, "generate --problem queens --size 6 --count 6 --seed 2 --out queens.jsonl.gz")
	mustRun(t, "generate --problem colouring --size 12 --density 2 --count 6 --seed 2 --out test.jsonl")
	mustRun(t, "train --data train.jsonl --hidden 8 --steps 3 --threads 1 --out run")
	expectIn(t, mustRun(t, "eval test.jsonl queens.jsonl.gz --checkpoint run/last.safetensors --rounds 16 --json"), `"puzzles":12`)

	mustRun(t, "eval test.jsonl --engine search --details search.jsonl")
	mustRun(t, "eval test.jsonl --baseline singles --details singles.jsonl --plot singles.svg")
	mustRun(t, "eval test.jsonl --baseline bp --engine rollout --rounds 1 --seed 1 --details bp1.jsonl")
	mustRun(t, "eval test.jsonl --baseline bp --engine rollout --rounds 1 --seed 2 --details bp2.jsonl")
	expectInFile(t, "search.jsonl", `"guesses":`, `"seconds":`)
	// Each pair's own p-value is 1/32 or 1.
	expectIn(t, mustRun(t, "compare search.jsonl vs singles.jsonl vs bp1.jsonl"), "p against 2", "Holm", "0.0938")
	mustRun(t, "plot search.jsonl vs bp1.jsonl bp2.jsonl --x seconds --out race.svg")
	expectInFile(t, "race.svg", "bp1.jsonl and 1 more", "time allowed")
}

func TestEvalGroupsByAnyColumn(t *testing.T) {
	inFolderWith(t, map[string]string{"set.csv": "puzzle,source\n.234341221434321,book\n1.34341221434321,web\n12.4341221434321,book\n"})
	expectIn(t, mustRun(t, "eval set.csv --group-by source"), "book", "web")
	if got := run(t, "", "eval", "set.csv", "--group-by", "level"); got.status == exitDone || !strings.Contains(got.stderr, "level") {
		t.Errorf("got %+v", got)
	}
}
