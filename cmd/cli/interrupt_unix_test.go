//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func namedPipe(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// interrupt presses Ctrl-C once, and expects the process to end by itself.
func interrupt(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	defer time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Error(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("%v: ended with %v", cmd.Args[1:], err)
	}
}

func TestInterruptEndsACommandWhoseInputOrOutputIsBlocked(t *testing.T) {
	var all sync.WaitGroup
	defer all.Wait()
	for _, line := range []string{"eval PIPE", "count PIPE", "inspect PIPE", "train --out DIR --data PIPE", "compare PIPE PIPE"} {
		pipe := namedPipe(t, "input")
		cmd := process(t, strings.Fields(strings.NewReplacer("PIPE", pipe, "DIR", t.TempDir()).Replace(line))...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		all.Go(func() {
			silent, _ := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once the command has opened it
			defer silent.Close()
			interrupt(t, cmd)
		})
	}
	for _, line := range []string{"generate --count 1000000 --size 4", "magic --order 4 --trace", "solve --engine search"} {
		cmd := process(t, strings.Fields(line)...)
		cmd.Stdin = strings.NewReader(strings.Repeat(classicPuzzle+"\n", 1000))
		unread, _ := cmd.StdoutPipe()
		cmd.Stderr = cmd.Stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		all.Go(func() {
			_, _ = unread.Read(make([]byte, 1))
			time.Sleep(300 * time.Millisecond) // for the pipe to fill
			interrupt(t, cmd)
		})
	}
}

func TestASlowPuzzleHoldsNoEarlierAnswerBack(t *testing.T) {
	for flag, size := range map[string]int{"--rating": 9, "--max=9000000000000": 9, "--max=999999999": 25} {
		cmd := process(t, "count", flag, "--timeout", "1h", fileOfLines(t, classicPuzzle, classicPuzzle, classicPuzzle, strings.Repeat(".", size*size)))
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		giveUp := time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() })
		answers := bufio.NewScanner(out)
		for range 3 {
			if !answers.Scan() || !strings.HasPrefix(answers.Text(), "1") {
				t.Errorf("%s: got %q", flag, answers.Text())
			}
		}
		giveUp.Stop()
		interrupt(t, cmd)
	}
}

func TestOutputsGoThroughNamedPipes(t *testing.T) {
	for line, want := range map[string]string{"solve --plot": "</svg>", "eval - --plot": "</svg>", "eval - --details": `"solved":true`} {
		pipe, received := namedPipe(t, "out.svg"), make(chan []byte)
		go func() {
			file, _ := os.Open(pipe)
			defer file.Close()
			text, _ := io.ReadAll(file)
			received <- text
		}()
		if got := run(t, classicPuzzle, append(strings.Fields(line), pipe)...); got.status != exitDone || !strings.Contains(string(<-received), want) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
