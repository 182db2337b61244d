//go:build unix

package cli

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const earlierPuzzles = "an earlier file\n"

func checkEarlierOutput(t *testing.T, path string) {
	t.Helper()
	if text, err := os.ReadFile(path); string(text) != earlierPuzzles {
		t.Errorf("the earlier file now holds %.40q, %v", text, err)
	}
}

// besideOutput returns the number of other files in the folder of path, and their bytes.
func besideOutput(path string) (files int, bytes int64) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Name() != filepath.Base(path) {
			files, bytes = files+1, bytes+info.Size()
		}
	}
	return files, bytes
}

func TestGenerateStoppedMidwayKeepsTheEarlierFile(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: exitInterrupted} {
		path := fileOfLines(t, earlierPuzzles)
		cmd := process(t, "generate", "--count", "1000000000", "--threads", "1", "--out", path)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
			if _, bytes := besideOutput(path); bytes > 0 {
				break
			} else if time.Now().After(deadline) {
				t.Fatal("nothing was written")
			}
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status {
			t.Errorf("%v: ended with %v", signal, err)
		}
		checkEarlierOutput(t, path)

		got := run(t, "", "generate", "--count", "2", "--out", path)
		if files, _ := besideOutput(path); got.status != exitDone || files != 0 {
			t.Errorf("%v: the next run gave %+v, and left %d other files", signal, got, files)
		}
	}
}

func TestGenerateOnAFullDiskKeepsTheEarlierFile(t *testing.T) {
	path := fileOfLines(t, earlierPuzzles)
	cmd := process(t, "generate", "--count", "2000", "--out", path)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 16 && exec "$@"`, "sh"}, cmd.Args...)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), "too large") {
		t.Errorf("ended with %v: %s", cmd.ProcessState, out)
	}
	checkEarlierOutput(t, path)
	if files, _ := besideOutput(path); files != 0 {
		t.Errorf("%d other files were left", files)
	}
}

func TestGenerateEndsQuietlyWhenItsPipeCloses(t *testing.T) {
	cmd := process(t, "generate", "--count", "1000000000", "--threads", "1")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if header, err := bufio.NewReader(out).ReadString('\n'); !strings.HasPrefix(header, "puzzle,") {
		t.Errorf("got %q, %v", header, err)
	}
	out.Close()
	if err := cmd.Wait(); err == nil || strings.Contains(stderr.String(), "sudokugnn") {
		t.Errorf("ended with %v: %s", err, &stderr)
	}
}
