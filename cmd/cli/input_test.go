package cli

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestLoopsOfAGraphAreReportedOnce(t *testing.T) {
	graph := fileOfLines(t, "p edge 2 3\ne 1 1\ne 1 2\ne 2 2\n")
	got := run(t, "", "count", "--colours", "2", graph, graph)
	if got.stdout != "2\n2\n" || strings.Count(got.stderr, "left out 2 loops") != 1 {
		t.Errorf("got %+v", got)
	}
}

// The keys leave many solutions, which only a search that has some time can find.
func TestTimeoutBoundsTheCheckOfProse(t *testing.T) {
	row := "[" + strings.Repeat("{},", 24) + "{}]"
	link := `{"size":25,"ruleset":"More.","grid":[` + strings.Repeat(row+",", 24) + row + "]}"
	for place, input := range map[string]string{"standard input:1": "-", "line 1": "--puzzle=" + link} {
		got := run(t, link, "count", "--timeout", "1ns", input)
		if got.stdout != "gave_up\n" || !strings.Contains(got.stderr, "warning: "+place+": the setter's words were not checked") {
			t.Errorf("%s: got %+v", place, got)
		}
	}
}

func TestPuzzleInput(t *testing.T) {
	answer, good := classicSolution+"\n", fileOfLines(t, classicPuzzle)
	var grid string
	for row := range 9 {
		grid += classicPuzzle[9*row:9*row+9] + "\n"
	}
	for name, c := range map[string]struct {
		stdin string
		args  []string
		want  outcome // of whose stderr only a part is given
	}{
		"text":             {"", []string{"--puzzle", classicPuzzle}, outcome{answer, "", exitDone}},
		"grid as text":     {"", []string{"--puzzle", grid}, outcome{answer, "", exitDone}},
		"text twice":       {"", []string{"--puzzle", classicPuzzle, "--puzzle", grid}, outcome{answer + answer, "", exitDone}},
		"default terms":    {"", []string{"--variant", "diagonal", "--puzzle", classicPuzzle}, outcome{"unsolvable\n", "", exitUnanswered}},
		"unknown terms":    {"", []string{"--variant", "zipper", "--puzzle", classicPuzzle}, outcome{"", "no such rule", exitUsage}},
		"empty name":       {"", []string{""}, outcome{"", "is empty", exitUsage}},
		"short text":       {"", []string{"--puzzle", classicPuzzle[1:]}, outcome{"invalid\n", "80 cells", exitUnanswered}},
		"empty text":       {"", []string{"--puzzle", ""}, outcome{"invalid\n", "no puzzles", exitUnanswered}},
		"clash":            {"", []string{"--puzzle", "11" + strings.Repeat("0", 79)}, outcome{"invalid\n", "r1c1 and r1c2", exitUnanswered}},
		"text and file":    {"", []string{"--puzzle", classicPuzzle, good}, outcome{"", "not both", exitUsage}},
		"puzzle as a file": {"", []string{classicPuzzle}, outcome{"", "--puzzle", exitUsage}},
		"no argument":      {classicPuzzle, nil, outcome{answer, "", exitDone}},
		"empty input":      {"\n", nil, outcome{"", "standard input: no puzzles", exitFailed}},
		"files in order":   {"12345\n", []string{good, "-", good}, outcome{answer + "invalid\n" + answer, "standard input:1: 5 cells", exitUnanswered}},
		"bad solution":     {"puzzle,solution\n" + classicPuzzle + ",12\n", nil, outcome{answer, "", exitDone}},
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

func TestCheckedInput(t *testing.T) {
	row := classicPuzzle + "," + classicSolution + "\n"
	path := fileOfLines(t, row+classicPuzzle+",354"+classicSolution[3:]+"\n"+row[1:]+row)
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

// A program that drives a command through pipes waits for each answer before it writes more.
func TestAPipeIsAnsweredAtOnceUntilItEndsOrIsInterrupted(t *testing.T) {
	const solve = "solve --format line --rounds 2 "
	statuses := []int{exitDone, exitInterrupted}
	if runtime.GOOS == "windows" { // it has no signals
		statuses = statuses[:1]
	}
	for line, want := range map[string]string{
		"count": "1", solve + "--engine search": classicSolution, solve + "--engine hybrid": classicSolution, solve + "--steps": classicSolution,
	} {
		for _, status := range statuses {
			cmd := process(t, strings.Fields(line)...)
			stdin, _ := cmd.StdinPipe()
			stdout, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			answers := bufio.NewScanner(stdout)
			for range 3 {
				fmt.Fprintln(stdin, classicPuzzle)
				if !answers.Scan() || answers.Text() != want {
					t.Fatalf("%s: got %q", line, answers.Text())
				}
			}
			if status == exitDone {
				stdin.Close()
			} else if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status {
				t.Errorf("%s: got %v, want the status %d", line, err, status)
			}
		}
	}
}
