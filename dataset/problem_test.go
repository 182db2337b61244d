package dataset_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
)

func allOf(t *testing.T, records iter.Seq2[dataset.Record, error]) (all []dataset.Record) {
	t.Helper()
	for record, err := range records {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, record)
	}
	return all
}

func asProblems(t *testing.T, records iter.Seq2[dataset.Record, error]) string {
	t.Helper()
	var text bytes.Buffer
	if err := dataset.WriteProblems(&text, records); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestProblemsAreReadBesideBoards(t *testing.T) {
	const problem = `{"options": [["a"], ["b"]], "primary": ["a", "b"], "solution": [0, 1]}`
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte("["+problem+","+problem+"]"), "", "  ")
	text := "\uFEFF" + problem + "\r\n" + `{"puzzle": "1...............", "options": {"x": 1}}` + "\n# a comment\n" +
		`{"primary": ["a"], "options": [["z"]]}` + "\n" + indented.String()
	var got []string
	for record, err := range dataset.Read(t.Context(), strings.NewReader(text), "set") {
		switch {
		case errors.As(err, new(*dataset.RecordError)):
			got = append(got, fmt.Sprint("bad ", record.Problem.Name, " ", record.Task()))
		case err != nil:
			t.Fatal(err)
		case record.Problem == nil:
			got = append(got, fmt.Sprint(record.Task(), " ", record.Answer()))
		default:
			got = append(got, fmt.Sprint(record.Problem.Name, " ", record.Task().SolvedBy(record.Answer().Values())))
		}
	}
	if want := []string{"set:1 true", "1............... <nil>", "bad set:4 <nil>", "set:6 true", "set:24 true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBoardAsProblem(t *testing.T) {
	for _, variant := range []string{"", "killer diagonal", "latin"} {
		boards := dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 1, Size: 6, Variant: variant})
		board := allOf(t, boards)[0]
		var problem struct {
			Options  [][]string
			Solution []int
		}
		if err := json.Unmarshal([]byte(asProblems(t, boards)), &problem); err != nil {
			t.Fatal(err)
		}
		for cell, option := range problem.Solution[:36] {
			row, digit := cell/6+1, board.Solution.At(cell)
			if got, want := problem.Options[option][:2], []string{fmt.Sprintf("r%dc%d", row, cell%6+1), fmt.Sprintf("row%d=%d", row, digit)}; !slices.Equal(got, want) {
				t.Fatalf("%q: the option of cell %d starts with %q, want %q", variant, cell, got, want)
			}
		}
		if want := 36*6 - 5*board.Puzzle.Clues(); !strings.Contains(variant, "killer") && len(problem.Options) != want {
			t.Errorf("%q: %d options, want %d", variant, len(problem.Options), want)
		}
	}
}

func TestGeneratedProblems(t *testing.T) {
	for _, options := range []dataset.ProblemOptions{
		{Kind: dataset.Colouring}, {Kind: dataset.Queens},
		{Kind: dataset.Colouring, Colours: 5, MinSize: 2, MaxSize: 12}, {Kind: dataset.Queens, MinSize: 4, MaxSize: 7},
	} {
		options.Count, options.Seed = 30, 5
		records := dataset.GenerateProblems(t.Context(), options)
		path := filepath.Join(t.TempDir(), "set.jsonl.gz")
		if err := dataset.WriteProblemFile(path, records); err != nil {
			t.Fatal(err)
		}
		made, back := allOf(t, records), allOf(t, dataset.ReadFile(t.Context(), path))
		for i, record := range made {
			if !record.Task().SolvedBy(back[i].Answer().Values()) || record.Task().Hash() != back[i].Task().Hash() {
				t.Errorf("%s does not come back with its solution", record.Problem.Name)
			}
		}
		lines := strings.SplitAfter(asProblems(t, records), "\n")
		options.Shard, options.Skip = dataset.Shard{Index: 2, Count: 12}, 2
		if asProblems(t, dataset.GenerateProblems(t.Context(), options)) != lines[13]+lines[25] {
			t.Errorf("%+v is not that part of the whole set", options)
		}
		options.Seed++
		if asProblems(t, dataset.GenerateProblems(t.Context(), options)) == lines[13]+lines[25] {
			t.Errorf("%+v ignores its seed", options)
		}
	}
}

func TestSizeAndDensityOfProblems(t *testing.T) {
	graph, err := dataset.ProblemOptions{Kind: dataset.Colouring, MinSize: 50, MaxSize: 50, Density: &dataset.Range{Min: 4, Max: 4}}.Record(0)
	if p := graph.Problem.Cover; err != nil || p.Variables() != 50 || p.Units() != 100*3 {
		t.Errorf("got %s (%v), want 50 vertices and 100 edges", graph.Problem.Name, err)
	}
	queens, err := dataset.ProblemOptions{Kind: dataset.Queens, MinSize: 10, MaxSize: 10, Density: &dataset.Range{Min: 0.7, Max: 0.7}}.Record(0)
	if err != nil || queens.Problem.Cover.Candidates() != 30 {
		t.Errorf("got %s (%v), want 30 open squares", queens.Problem.Name, err)
	}
	for _, bad := range []dataset.ProblemOptions{
		{}, {Kind: dataset.Queens, MinSize: 3}, {Kind: dataset.Queens, Colours: 3}, {Kind: dataset.Queens, Density: &dataset.Range{Max: 1}},
		{Kind: dataset.Colouring, Colours: 1}, {Kind: dataset.Colouring, MinSize: 9, MaxSize: 8}, {Kind: dataset.Colouring, MaxSize: 1 << 30},
		{Kind: dataset.Colouring, Density: &dataset.Range{Max: 21}}, {Kind: dataset.Colouring, Density: &dataset.Range{Min: 2, Max: 1}},
	} {
		if bad.Check() == nil {
			t.Errorf("%+v passes", bad)
		}
	}
}
