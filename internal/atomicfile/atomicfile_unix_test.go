//go:build linux || darwin

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), "a")
	for _, want := range []fs.FileMode{0o640, 0o600} {
		must(t, Write(path, text("a")))
		if info, err := os.Stat(path); err != nil || info.Mode() != want {
			t.Errorf("got %v (%v), want %v", info.Mode(), err, want)
		}
		must(t, os.Chmod(path, 0o600))
	}
}

func TestLinksAreFollowed(t *testing.T) {
	folder := t.TempDir()
	link, target := filepath.Join(folder, "link"), filepath.Join(folder, "sub", "target")
	must(t, errors.Join(os.Mkdir(filepath.Dir(target), 0o755), os.Symlink("sub/target", link)))
	for _, content := range []string{"made", "replaced"} {
		must(t, Write(link, text(content)))
		expectContent(t, target, content)
	}
	loop := filepath.Join(folder, "loop")
	must(t, os.Symlink("loop", loop))
	if Write(loop, text("a")) == nil {
		t.Error("a loop of links was written")
	}
}

func TestPipeIsWrittenThrough(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	done := make(chan error)
	go func() { done <- Write(path, text("through")) }()
	expectContent(t, path, "through")
	must(t, <-done)
	if info, err := os.Stat(path); err != nil || info.Mode().Type() != fs.ModeNamedPipe {
		t.Errorf("the pipe was replaced (%v)", err)
	}
}

// This is --out /dev/stdout, with the shell's >> on a file.
func TestOpenFileIsWrittenThrough(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "a"))
	must(t, err)
	defer file.Close()
	must(t, text("first ")(file))
	must(t, Write(fmt.Sprintf("/dev/fd/%d", file.Fd()), text("second")))
	expectContent(t, file.Name(), "first second")
}

func TestFullDisk(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	if err := Write("/dev/full", text("a")); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}

func TestFailedWriteKeepsTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, Write(path, text("old")))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4, Max: limit.Max}))
	err := Write(path, text("more than four bytes"))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
	expectContent(t, path, "old")
	expectAlone(t, path)
}
