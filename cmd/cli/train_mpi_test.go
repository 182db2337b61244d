//go:build mpi && linux

package cli

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// underMPI returns a job of real processes. One that hangs is killed, and its test fails.
func underMPI(t *testing.T, ranks int, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Error("the job hung")
		}
		cancel()
	})
	own := process(t, args...)
	cmd := exec.CommandContext(ctx, "mpiexec", append([]string{"-n", strconv.Itoa(ranks)}, own.Args...)...)
	cmd.Env = own.Env
	return cmd
}

func mustFinish(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

// firstGradient reads the gradient of a one-step run from the optimiser's first
// moments, which are proportional to it. They are the snapshot's fourth section.
func firstGradient(t *testing.T, dir string) (gradient []float64) {
	last, err := checkpoints.Load(filepath.Join(dir, "last.safetensors"))
	if err != nil {
		t.Fatal(err)
	}
	var section []byte
	for rest, i := last.Resume, 0; i < 4; i++ {
		end := 8 + binary.LittleEndian.Uint64(rest)
		section, rest = rest[8:end], rest[end:]
	}
	for i := 0; i < len(section)/2; i += 4 {
		gradient = append(gradient, float64(math.Float32frombits(binary.LittleEndian.Uint32(section[i:]))))
	}
	return gradient
}

func TestMPIGradientsMatchThoseOfOneRank(t *testing.T) {
	for _, definition := range nn.Definitions() {
		model := definition.Defaults.Name
		if model == nn.NBPName {
			continue
		}
		flags := []string{"train", "--model", model, "--puzzles", "50", "--batch", "4", "--threads", "1", "--steps", "1"}
		if definition.Defaults.Hidden > 0 {
			flags = append(flags, "--hidden", "8")
		}
		var gradients [2][]float64
		for i := range gradients {
			dir := t.TempDir()
			out := mustFinish(t, underMPI(t, i+1, slices.Concat(flags, []string{"--out", dir})...))
			if strings.Count(out, "best.safetensors") != 1 {
				t.Errorf("not just rank 0 printed: %s", out)
			}
			gradients[i] = firstGradient(t, dir)
		}
		var length, gap float64
		for i, one := range gradients[0] {
			length, gap = math.Hypot(length, one), math.Hypot(gap, one-gradients[1][i])
		}
		if !(gap < 1e-5*length) {
			t.Errorf("%s: gradients of length %g are %g apart", model, length, gap)
		}
	}
}

func TestMPIRanksChangeNothingForNBP(t *testing.T) {
	args := func(dir, steps string) []string {
		return []string{"train", "--model", "nbp", "--size", "6", "--difficulty", "planted", "--variant", "classic", "--clues", "6-12", "--puzzles", "40",
			"--batch", "6", "--threads", "1", "--set", "first_horizon=8", "--set", "validations=1", "--steps", steps, "--resume", "--out", dir}
	}
	alone, dir := t.TempDir(), t.TempDir()
	mustFinish(t, process(t, args(alone, "3")...))
	mustFinish(t, underMPI(t, 2, args(dir, "3")...))
	checkSameWeights(t, dir, alone)
	mustFinish(t, process(t, args(alone, "6")...))
	mustFinish(t, underMPI(t, 3, args(dir, "6")...))
	checkSameWeights(t, dir, alone)
}

func TestMPISaysEachRefusalOnce(t *testing.T) {
	used := t.TempDir()
	mustFinish(t, process(t, tinyTraining(used, "--steps", "1")...))
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{tinyTraining(t.TempDir(), "--set", "rounds=0"), exitUsage, "from 1 to"},
		{[]string{"train", "--batch", "5", "--out", t.TempDir()}, exitUsage, "such as 6"},
		{[]string{"train", "--data", "-", "--out", t.TempDir()}, exitUsage, "standard input"},
		{[]string{"train", "--nonsense"}, exitUsage, "unknown flag"},
		{[]string{"train", "--steps", "1", "--time", "1s"}, exitUsage, "none of the others"},
		{tinyTraining(used), exitFailed, "already holds a run"},
	} {
		cmd := underMPI(t, 2, c.args...)
		out, _ := cmd.CombinedOutput()
		said, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\nRun '")
		if cmd.ProcessState.ExitCode() != c.status || strings.Count(string(out), c.says) != 1 || strings.Contains(said, "\n") {
			t.Errorf("%v: exit status %d: %s", c.args, cmd.ProcessState.ExitCode(), out)
		}
	}
}

func TestMPIRanksMayDifferInThreadsButNotInSeed(t *testing.T) {
	job := func(second ...string) *exec.Cmd {
		args := []string{"train", "--size", "4", "--puzzles", "20", "--steps", "2", "--out", t.TempDir()}
		cmd := underMPI(t, 1, append(args, "--threads", "1")...)
		cmd.Args = slices.Concat(cmd.Args, []string{":", "-n", "1"}, process(t, append(args, second...)...).Args)
		return cmd
	}
	if out := mustFinish(t, job("--threads", "7")); !strings.Contains(out, "--batch 16") {
		t.Errorf("got %s", out)
	}
	if out, err := job("--seed", "3").CombinedOutput(); err == nil || strings.Count(string(out), "rank 1: ") != 1 || !strings.Contains(string(out), "seed 0, not 3") {
		t.Errorf("got %s (error %v)", out, err)
	}
}

// lastDescendant follows a process's children down to one that has none: a rank.
func lastDescendant(pid int) int {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%[1]d/task/%[1]d/children", pid))
	children := strings.Fields(string(text))
	if len(children) == 0 {
		return pid
	}
	child, _ := strconv.Atoi(children[len(children)-1])
	return lastDescendant(child)
}

func TestMPIJobEndsWhenARankIsKilledAndThenResumes(t *testing.T) {
	alone, dir := t.TempDir(), t.TempDir()
	mustFinish(t, underMPI(t, 2, tinyTraining(alone, "--steps", "1500")...))
	args := tinyTraining(dir, "--steps", "1500", "--resume")
	// The interrupt leaves a checkpoint with both ranks' puzzles in it.
	for i, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		job := underMPI(t, 2, args...)
		startTraining(t, job, dir, 300*i+30)
		rank := lastDescendant(job.Process.Pid)
		if err := syscall.Kill(rank, signal); err != nil || rank == job.Process.Pid {
			t.Fatalf("no rank was found to signal (error %v)", err)
		}
		if job.Wait() == nil {
			t.Errorf("the job claimed success after %v", signal)
		}
	}
	mustFinish(t, underMPI(t, 2, args...))
	checkSameWeights(t, dir, alone)
}

// The other MPI's launcher sets only variables that this build's library ignores.
func TestMPIRefusesAnotherMPIsLauncher(t *testing.T) {
	variable := "OMPI_COMM_WORLD_SIZE=2"
	if version, _ := exec.CommandContext(t.Context(), "mpiexec", "--version").Output(); !strings.Contains(string(version), "HYDRA") {
		variable = "PMI_SIZE=2"
	}
	dir := filepath.Join(t.TempDir(), "run")
	cmd := process(t, tinyTraining(dir, "--steps", "1")...)
	cmd.Env = append(cmd.Env, variable)
	out, _ := cmd.CombinedOutput()
	if _, err := os.Stat(dir); err == nil || cmd.ProcessState.ExitCode() != exitUsage || !strings.Contains(string(out), "launcher does not belong") {
		t.Errorf("exit status %d: %s", cmd.ProcessState.ExitCode(), out)
	}
}
