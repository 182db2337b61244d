package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/search/magic"
)

func runMagic(t *testing.T, args string) outcome {
	t.Helper()
	return run(t, "", strings.Fields("magic "+args)...)
}

func TestMagicOutput(t *testing.T) {
	for _, c := range []struct{ args, stdout, stderr string }{
		{"--count", "8\n", "arrangements checked: "},
		{"--count --method brute", "8\n", "arrangements checked: 362880, magic squares found: 8\n"},
		{"--order 1", "1\n", "found: 1\n"},
		{"--order 2", "", "found: 0\n"},
		{"--order 2 --count --threads 2", "0\n", "found: 0\n"},
		{"--order 5 --count --max 3", "3\n", "found: 3\n"},
		{"--method brute --max 1", "2,7,6/9,5,1/4,3,8\n", "found: 1\n"},
		{"--square 2,_,_/_,_,1/_,_,_ --order 3", "2,7,6/9,5,1/4,3,8\n", "found: 1\n"},
		{"--square 2,_,_/_,_,_/_,_,_ --method brute --format grid", "2 7 6\n9 5 1\n4 3 8\n\n2 9 4\n7 5 3\n6 1 8\n", "checked: 40320,"},
		{"--square 1,2,_/_,3,_/5,6,4 --hopeless", "true\n", ""},
		{"--square 1,2,_/_,_,_/5,6,4 --hopeless", "false\n", ""},
		{"--hopeless", "false\n", ""},
		{"--square 1,2,_/_,3,_/5,6,4 --trace", "1,2,_/_,3,_/5,6,4 hopeless\n", "checked: 1,"},
	} {
		if got := runMagic(t, c.args); got.status != exitDone || got.stdout != c.stdout || !strings.Contains(got.stderr, c.stderr) {
			t.Errorf("%s: got %+v", c.args, got)
		}
	}
}

func TestMagicTrace(t *testing.T) {
	lines := slices.Collect(strings.Lines(runMagic(t, "--trace").stdout))
	want := []string{"_,_,_/_,_,_/_,_,_\n", "1,_,_/_,_,_/_,_,_\n", "1,2,_/_,_,_/_,_,_\n", "1,2,3/_,_,_/_,_,_ hopeless\n"}
	if len(lines) != 9506 || !slices.Equal(lines[:4], want) {
		t.Errorf("%d lines, starting %q", len(lines), lines[:min(4, len(lines))])
	}
	if got := runMagic(t, "--trace --max 1").stdout; !strings.HasSuffix(got, "\n2,7,6/9,5,1/4,3,8\n") {
		t.Error("--max 1 does not end the trace at the first magic square")
	}
}

func TestMagicWrongUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--order 0":                "from 1 to 32",
		"--order 33":               "from 1 to 32",
		"--max 0":                  "--max",
		"--order 4 --method brute": "16! arrangements are more than 10^13",
		"--order 4 --square 1":     "--order is 4, but --square has order 1",
		"--square=":                "no cells",
		"--square 1,2/3":           "row 2 has 1 cell",
		"--square 1,1/_,_":         "1 is repeated",
		"--square 1,7/_,_":         "7 is out of range",
		"--count --hopeless":       "together",
		"--count --trace":          "together",
		"--hopeless --trace":       "together",
		"--trace --method brute":   "together",
		"--hopeless --max 1":       "together",
		"--count --format grid":    "together",
		"4":                        `"4"`,
	} {
		if got := runMagic(t, args); got.status != exitUsage || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

// startEndlessMagic returns a process that has begun to print the squares of order 5.
func startEndlessMagic(t *testing.T, stderr io.Writer) (*exec.Cmd, io.Closer, *bufio.Reader) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	cmd := process(t, "magic", "--order", "5")
	cmd.Stderr = stderr
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stdout := bufio.NewReader(pipe)
	if _, err := stdout.Peek(1); err != nil {
		t.Fatal(err)
	}
	return cmd, pipe, stdout
}

func TestMagicInterrupted(t *testing.T) {
	var stderr bytes.Buffer
	cmd, _, stdout := startEndlessMagic(t, &stderr)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	printed, err := io.ReadAll(stdout)
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("ended with %v", err)
	}
	found := 0
	for line := range strings.Lines(string(printed)) {
		if square, err := magic.Parse(line); err != nil || !square.IsMagic() {
			t.Fatalf("printed %q: %v", line, err)
		}
		found++
	}
	if !strings.Contains(stderr.String(), "found: "+strconv.Itoa(found)+"\n") {
		t.Errorf("printed %d squares, but reported %q", found, &stderr)
	}
}

func TestMagicEndsQuietlyAtAClosedPipe(t *testing.T) {
	var stderr bytes.Buffer
	cmd, pipe, _ := startEndlessMagic(t, &stderr)
	if err := pipe.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil || strings.Contains(stderr.String(), "sudokugnn:") {
		t.Errorf("ended with %v, %q", err, &stderr)
	}
}
