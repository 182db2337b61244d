//go:build unix

package cli

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// startTraining starts a process, and waits until its run has logged a step beyond after.
func startTraining(t *testing.T, cmd *exec.Cmd, dir string, after int) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if metrics, _ := train.ReadMetrics(dir); len(metrics) > 0 && metrics[len(metrics)-1].Step > after {
			return
		}
	}
	t.Fatal("the run made no progress")
}

func checkCheckpointsAreWhole(t *testing.T, dir string) {
	t.Helper()
	for _, name := range []string{"best.safetensors", "last.safetensors"} {
		if _, err := checkpoints.Load(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
	}
}

func TestTrainEndsTheSameAfterKillsAndInterrupts(t *testing.T) {
	alone, dir, rng := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	mustSucceed(t, "", tinyTraining(alone, "--steps", "1000")...)
	args := tinyTraining(dir, "--steps", "1000", "--resume")
	for i, signal := range []os.Signal{os.Kill, os.Interrupt, os.Kill, os.Interrupt, os.Kill} {
		cmd := process(t, args...)
		startTraining(t, cmd, dir, 120*i)
		time.Sleep(time.Duration(rng.IntN(5000)) * time.Microsecond)
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
		if status := cmd.ProcessState.ExitCode(); signal == os.Interrupt && status != exitInterrupted && status != exitDone {
			t.Fatalf("exit status %d after Ctrl-C", status)
		}
		checkCheckpointsAreWhole(t, dir)
	}
	mustSucceed(t, "", args...)
	checkSameWeights(t, dir, alone)
}

func TestASecondRunOnAFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := process(t, tinyTraining(dir, "--time", "30s")...)
	startTraining(t, first, dir, 0)
	if got := run(t, "", tinyTraining(dir, "--resume")...); got.status != exitFailed || !strings.Contains(got.stderr, "another run") {
		t.Errorf("got %+v", got)
	}
	_ = first.Process.Signal(os.Interrupt)
	_ = first.Wait()
	last, err := checkpoints.Load(filepath.Join(dir, "last.safetensors"))
	if status := first.ProcessState.ExitCode(); status != exitInterrupted || err != nil || last.Step == 0 {
		t.Errorf("Ctrl-C gave exit status %d and no saved steps (error %v)", status, err)
	}
}

// A limit on the size of files stands in for a full disk: writes fail part of the way.
func TestTrainOnAFullDiskKeepsTheEarlierCheckpoint(t *testing.T) {
	dir := t.TempDir()
	mustSucceed(t, "", tinyTraining(dir, "--steps", "20")...)
	cmd := process(t, tinyTraining(dir, "--steps", "30", "--resume")...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 16 && exec "$@"`, "sh"}, cmd.Args...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), "last.safetensors") {
		t.Errorf("exit status %d: %s", cmd.ProcessState.ExitCode(), out)
	}
	if last, err := checkpoints.Load(filepath.Join(dir, "last.safetensors")); err != nil || last.Step != 20 {
		t.Fatalf("the checkpoint of step 20 is gone (error %v)", err)
	}
	mustSucceed(t, "", tinyTraining(dir, "--resume")...)
}

func TestTheCommandPrintedAfterAnInterruptResumes(t *testing.T) {
	dir, data := filepath.Join(t.TempDir(), "my $run's"), fileOfLines(t, "puzzle\n1...............\n11..............\n")
	cmd, stderr := process(t, "train", "--data", data, "--skip-invalid", "--hidden", "8", "--steps", "600", "--batch", "1", "--out", dir), new(strings.Builder)
	cmd.Stderr = stderr
	startTraining(t, cmd, dir, 0)
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
	_, printed, _ := strings.Cut(stderr.String(), " train ")
	printed, _, _ = strings.Cut(printed, "\n")
	again := process(t, "train")
	again.Path, again.Args = "/bin/sh", append([]string{"sh", "-c", `exec "$@" ` + printed, "sh"}, again.Args...)
	if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "step 600,") || printed == "" {
		t.Errorf("after %q: %s (error %v)", stderr, out, err)
	}
}

func TestTrainRefusesWhatWouldNotFitInMemory(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells how much there is")
	}
	for _, flags := range [][]string{{"--batch", "16384", "--hidden", "256"}, {"--batch", "16384", "--hidden", "32"}, {"--threads", "1024"}} {
		cmd := process(t, append([]string{"train", "--puzzles", "20", "--out", t.TempDir()}, flags...)...)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -v 6000000 && exec "$@"`, "sh"}, cmd.Args...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), "GB of memory") {
			t.Errorf("%v: exit status %d: %.300s", flags, cmd.ProcessState.ExitCode(), out)
		}
	}
}
