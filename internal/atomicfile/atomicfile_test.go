package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// stallAt makes the test binary start to write a file and then wait to be killed.
const stallAt = "ATOMICFILE_TEST_STALL_AT"

func TestMain(m *testing.M) {
	if path := os.Getenv(stallAt); path != "" {
		_ = Write(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, "half")
			fmt.Println("writing")
			_, _ = io.ReadAll(os.Stdin)
			return io.EOF
		})
		return
	}
	os.Exit(m.Run())
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func namesBeside(t *testing.T, path string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func expectAlone(t *testing.T, path string) {
	t.Helper()
	if names := namesBeside(t, path); !slices.Equal(names, []string{filepath.Base(path)}) {
		t.Errorf("the folder holds %q", names)
	}
}

func TestEarlierFileStaysUntilTheEnd(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("é", 125))
	must(t, Write(path, text("old")))
	failed := errors.New("failed")
	for _, result := range []error{failed, nil} {
		err := Write(path, func(w io.Writer) error {
			must(t, text("new")(w))
			expectContent(t, path, "old")
			return result
		})
		if !errors.Is(err, result) {
			t.Errorf("got %v, want %v", err, result)
		}
		expectAlone(t, path)
	}
	expectContent(t, path, "new")
}

func TestBadPathIsFoundBeforeWriting(t *testing.T) {
	folder := t.TempDir()
	readOnly := filepath.Join(folder, "read-only")
	must(t, os.WriteFile(readOnly, nil, 0o444))
	for _, path := range []string{"", folder, readOnly, filepath.Join(folder, "missing", "a"), filepath.Join(readOnly, "a"), folder + "/new/"} {
		err := Write(path, func(io.Writer) error { t.Errorf("%q: write was called", path); return nil })
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), partialSuffix) {
			t.Errorf("%q: got %v", path, err)
		}
	}
	if err := Write(filepath.Join(folder, "missing", "a"), text("")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestKilledWritersLeaveOneHiddenFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, Write(path, text("old")))
	for range 3 {
		child := exec.CommandContext(t.Context(), os.Args[0])
		child.Env = append(os.Environ(), stallAt+"="+path)
		_, err := child.StdinPipe()
		must(t, err)
		out, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		must(t, errors.Join(err, child.Process.Kill()))
		_ = child.Wait()

		expectContent(t, path, "old")
		if names := namesBeside(t, path); len(names) != 2 || !strings.HasPrefix(names[0], ".a.csv.") || !strings.HasSuffix(names[0], partialSuffix) {
			t.Fatalf("the folder holds %q", names)
		}
	}
	must(t, Write(path, text("new")))
	expectAlone(t, path)
}

func TestLiveWriterIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, Write(path, func(w io.Writer) error { return errors.Join(Write(path, text("inner")), text("outer")(w)) }))
	expectContent(t, path, "outer")
	expectAlone(t, path)
}

func TestRivalWritersNeverMix(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		writers.Go(func() {
			for range 5 {
				if err := Write(path, func(w io.Writer) error { return errors.Join(text(letter)(w), text(letter)(w)) }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if got, _ := os.ReadFile(path); len(got) != 2 || got[0] != got[1] {
		t.Errorf("got %q", got)
	}
	expectAlone(t, path)
}
