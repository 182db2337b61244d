package cli

import (
	"bytes"
	"os"
	"os/exec"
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

func TestUnknownFlagIsWrongUsage(t *testing.T) {
	if got := run(t, "", "--nonsense"); got.status != exitUsage || !strings.Contains(got.stderr, "--nonsense") {
		t.Errorf("got %+v", got)
	}
}
