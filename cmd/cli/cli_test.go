package cli

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// asBinary makes the test binary behave as sudokugnn, for tests that need a real process.
const asBinary = "SUDOKUGNN_TEST_AS_BINARY"

func TestMain(m *testing.M) {
	if os.Getenv(asBinary) != "" {
		Main()
	}
	os.Exit(m.Run())
}

// process returns sudokugnn as a real process, not yet started.
func process(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asBinary+"=1")
	return cmd
}

type outcome struct {
	stdout, stderr string
	status         int
}

// run runs a command line inside the test's process.
func run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	status := execute(t.Context(), root)
	return outcome{stdout.String(), stderr.String(), status}
}

// mustSucceed runs a command line that must succeed, and returns its output.
func mustSucceed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := run(t, stdin, args...)
	if got.status != exitDone {
		t.Fatalf("%v: got %+v", args, got)
	}
	return got.stdout
}

func mustRun(t *testing.T, line string) string {
	t.Helper()
	return mustSucceed(t, "", strings.Fields(line)...)
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func fileOfLines(t *testing.T, lines ...string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), "input"), strings.Join(lines, "\n"))
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		writeFile(t, name, content)
	}
}

func linesOf(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}

func expectIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func expectInFile(t *testing.T, path string, parts ...string) {
	t.Helper()
	expectIn(t, strings.Join(linesOf(t, path), "\n"), parts...)
}

func TestVersion(t *testing.T) {
	out, err := process(t, "--version").Output()
	if err != nil || !strings.HasPrefix(string(out), "sudokugnn version ") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestUnknownKernelsAreAnErrorInEveryCommand(t *testing.T) {
	for _, line := range []string{"generate --count 1", "count -", "solve --engine search", "eval -", "compare a b", "inspect", "magic", "plot a", "serve --addr 127.0.0.1:0", "train"} {
		cmd := process(t, strings.Fields(line)...)
		cmd.Env, cmd.Dir = append(cmd.Env, "SUDOKUGNN_KERNELS=abacus"), t.TempDir()
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), "SUDOKUGNN_KERNELS") {
			t.Errorf("%s: ended with %v: %s", line, cmd.ProcessState, out)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteStopsTheCommand(t *testing.T) {
	solve := "solve --rounds 2 --puzzle " + classicPuzzle
	for _, line := range []string{
		solve + " --engine search", solve + " --steps", "magic --order 5", "magic --order 5 --trace", "magic --count", "magic --hopeless",
	} {
		var stderr bytes.Buffer
		root := newRootCommand()
		root.SetArgs(strings.Fields(line))
		root.SetOut(fullDisk{})
		root.SetErr(&stderr)
		if status := execute(t.Context(), root); status != exitFailed || !strings.Contains(stderr.String(), "disk full") {
			t.Errorf("%s: status %d, %q", line, status, &stderr)
		}
	}
}
