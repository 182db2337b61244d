package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const (
	inputPuzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	inputSolution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

func inputFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLoopsOfAGraphAreReportedOnce(t *testing.T) {
	graph := inputFile(t, "p edge 2 3\ne 1 1\ne 1 2\ne 2 2\n")
	got := run(t, "", "count", "--colours", "2", graph, graph)
	if got.stdout != "2\n2\n" || strings.Count(got.stderr, "left out 2 loops") != 1 {
		t.Errorf("got %+v", got)
	}
}

// The keys leave many solutions, which only a search that has some time can find.
func TestTimeoutBoundsTheCheckOfProse(t *testing.T) {
	row := "[" + strings.Repeat("{},", 24) + "{}]"
	link := `{"size":25,"ruleset":"More.","grid":[` + strings.Repeat(row+",", 24) + row + "]}"
	if got := run(t, link, "count", "--timeout", "1ns"); got.stdout != "gave_up\n" {
		t.Errorf("got %+v", got)
	}
}

func TestPuzzleInput(t *testing.T) {
	answer, good := inputSolution+"\n", inputFile(t, inputPuzzle)
	var grid string
	for row := range 9 {
		grid += inputPuzzle[9*row:9*row+9] + "\n"
	}
	for name, c := range map[string]struct {
		stdin string
		args  []string
		want  outcome // of whose stderr only a part is given
	}{
		"text":             {"", []string{"--puzzle", inputPuzzle}, outcome{answer, "", exitDone}},
		"grid as text":     {"", []string{"--puzzle", grid}, outcome{answer, "", exitDone}},
		"text twice":       {"", []string{"--puzzle", inputPuzzle, "--puzzle", grid}, outcome{answer + answer, "", exitDone}},
		"default terms":    {"", []string{"--variant", "diagonal", "--puzzle", inputPuzzle}, outcome{"unsolvable\n", "", exitUnanswered}},
		"unknown terms":    {"", []string{"--variant", "zipper", "--puzzle", inputPuzzle}, outcome{"", "no such rule", exitUsage}},
		"empty name":       {"", []string{""}, outcome{"", "is empty", exitUsage}},
		"short text":       {"", []string{"--puzzle", inputPuzzle[1:]}, outcome{"invalid\n", "80 cells", exitUnanswered}},
		"empty text":       {"", []string{"--puzzle", ""}, outcome{"invalid\n", "no puzzles", exitUnanswered}},
		"clash":            {"", []string{"--puzzle", "11" + strings.Repeat("0", 79)}, outcome{"invalid\n", "r1c1 and r1c2", exitUnanswered}},
		"text and file":    {"", []string{"--puzzle", inputPuzzle, good}, outcome{"", "not both", exitUsage}},
		"puzzle as a file": {"", []string{inputPuzzle}, outcome{"", "--puzzle", exitUsage}},
		"no argument":      {inputPuzzle, nil, outcome{answer, "", exitDone}},
		"empty input":      {"\n", nil, outcome{"", "standard input: no puzzles", exitFailed}},
		"files in order":   {"12345\n", []string{good, "-", good}, outcome{answer + "invalid\n" + answer, "standard input:1: 5 cells", exitUnanswered}},
		"bad solution":     {"puzzle,solution\n" + inputPuzzle + ",12\n", nil, outcome{answer, "", exitDone}},
		"missing file":     {"", []string{good, "missing.csv"}, outcome{"", "missing.csv", exitFailed}},
		"folder":           {"", []string{t.TempDir()}, outcome{"", "is a folder", exitFailed}},
		"image":            {"\x89PNG\r\n\x1a\n", []string{good, "-", good}, outcome{answer, "a PNG file", exitFailed}},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(t, c.stdin, append([]string{"solve", "--engine", "search", "--format", "line"}, c.args...)...)
			if got.stdout != c.want.stdout || got.status != c.want.status || !strings.Contains(got.stderr, c.want.stderr) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestPipeIsAnsweredLineByLine(t *testing.T) {
	cmd := process(t, "solve", "--engine", "search", "--format", "line")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(out)
	for range 3 {
		if _, err := io.WriteString(in, inputPuzzle+"\n"); err != nil || !answers.Scan() || answers.Text() != inputSolution {
			t.Fatalf("got %q, %v", answers.Text(), err)
		}
	}
	_ = in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestCheckedInput(t *testing.T) {
	row := inputPuzzle + "," + inputSolution + "\n"
	path := inputFile(t, row+inputPuzzle+",354"+inputSolution[3:]+"\n"+row[1:]+row)
	for skip, want := range map[bool]string{
		false: "line 1\n" + path + ":2: the solution: r1c1 holds 3, but the puzzle gives 5 (--skip-invalid leaves such records out)\n",
		true:  "line 1\nline 4\nskipped 2 invalid records; the first: " + path + ":2: the solution: r1c1 holds 3, but the puzzle gives 5\n",
	} {
		input := checkedInput{skipInvalid: skip}
		for range 2 { // a second pass counts afresh
			var got strings.Builder
			cmd := new(cobra.Command)
			cmd.SetContext(t.Context())
			cmd.SetErr(&got)
			for record, err := range input.records(cmd, path) {
				if err != nil {
					fmt.Fprintln(&got, err)
				} else {
					fmt.Fprintln(&got, "line", record.Line)
				}
			}
			input.reportSkipped(cmd)
			if got.String() != want {
				t.Errorf("got %q, want %q", got.String(), want)
			}
		}
	}
}
