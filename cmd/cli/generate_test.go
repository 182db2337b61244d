package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestGenerateWritesWhatCountConfirms(t *testing.T) {
	got := run(t, "", "generate", "--count", "20", "--clues", "24-26", "--seed", "3")
	rows := strings.Fields(got.stdout)
	if got.status != exitDone || len(rows) != 21 || rows[0] != "puzzle,solution,clues,rating" {
		t.Fatalf("got %+v", got)
	}
	var want string
	for _, row := range rows[1:] {
		fields := strings.Split(row, ",")
		want += "1 " + fields[3] + "\n"
		if !slices.Contains([]string{"24", "25", "26"}, fields[2]) {
			t.Errorf("%s has the wrong number of clues", row)
		}
	}
	path := filepath.Join(t.TempDir(), "puzzles.jsonl.gz")
	if toFile := run(t, "", "generate", "--count", "20", "--clues", "24-26", "--seed", "3", "--out", path); toFile != (outcome{}) {
		t.Fatalf("got %+v", toFile)
	}
	if counts := run(t, "", "count", "--rating", path); counts.stdout != want {
		t.Errorf("got %+v, want %q", counts, want)
	}
}

func TestGenerateDrawsAFreshSeedAndPrintsIt(t *testing.T) {
	training, test := mustRun(t, "generate --count 20"), run(t, "", "generate", "--count", "5")
	for _, row := range strings.Fields(test.stdout)[1:] {
		if strings.Contains(training, row) {
			t.Errorf("both sets have %s", row)
		}
	}
	var seed uint64
	if _, err := fmt.Sscanf(test.stderr, "seed %d;", &seed); err != nil {
		t.Fatalf("%v in %q", err, test.stderr)
	}
	if again := run(t, "", strings.Fields(fmt.Sprint("generate --count 5 --seed ", seed))...); again != (outcome{stdout: test.stdout}) {
		t.Errorf("got %+v, want %s", again, test.stdout)
	}
}

func TestGenerateShardsMakeUpTheSet(t *testing.T) {
	rows := func(args ...string) []string {
		return strings.Fields(run(t, "", append([]string{"generate", "--count", "10", "--seed", "0"}, args...)...).stdout)[1:]
	}
	whole, parts := rows(), slices.Concat(rows("--shard", "1/3"), rows("--shard", "2/3"), rows("--shard", "3/3"))
	slices.Sort(whole)
	slices.Sort(parts)
	if len(whole) != 10 || !slices.Equal(whole, parts) {
		t.Errorf("the shards hold %v, and the set %v", parts, whole)
	}
}

func TestGenerateWrongUsage(t *testing.T) {
	for args, want := range map[string]string{
		"":                        "count",
		"--count 0":               "whole number",
		"--count 1 --clues 16":    "out of reach",
		"--count 1 --clues 30-24": "rising range",
		"--count 1 --clues 0":     "positive",
		"--count 1 --clues 24-":   "rising range",
		"--count 1 --clues 50 --difficulty minimal": "give no difficulty",
		"--count 1 --size 11":                       "cannot have boxes",
		"--count 1 --climbs 5":                      "hard",
		"--count 1 --shard 0/2":                     "I from 1",
		"--count 1 --shard 3/2":                     "I from 1",
		"--count 1 --shard 1/2":                     "--shard needs --seed",
		"--count 1 --shard 2":                       "I/N",
	} {
		got := run(t, "", strings.Fields("generate "+args)...)
		if got.status != exitUsage || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestGenerateFindsABadFolderBeforeTheWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file", "puzzles.csv")
	if err := os.WriteFile(filepath.Dir(path), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "", "generate", "--count", "1000000000", "--out", path); got.status != exitFailed || !strings.Contains(got.stderr, path) {
		t.Errorf("got %+v", got)
	}
}

func TestGeneratedVariantsGoThroughCount(t *testing.T) {
	got := run(t, "", "generate", "--count", "3", "--seed", "0", "--size", "6", "--variant", "killer jigsaw")
	if !strings.HasPrefix(got.stdout, "puzzle,solution,clues,rating,variant\n") || strings.Count(got.stdout, ",regions=") != 3 {
		t.Fatalf("got %+v", got)
	}
	if counts := run(t, got.stdout, "count", "-"); counts != (outcome{stdout: "1\n1\n1\n"}) {
		t.Errorf("got %+v", counts)
	}
	if got := run(t, "", "generate", "--count", "1", "--variant", "zipper"); got.status != exitUsage || got.stdout != "" {
		t.Errorf("got %+v", got)
	}
}
