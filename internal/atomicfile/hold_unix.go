//go:build unix && !aix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// hold locks file until it is closed or its process dies. On a file system
// without locks nothing is held, and nothing is swept either.
func hold(file *os.File) {
	for errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX), unix.EINTR) {
		continue
	}
}

func removeUnlessHeld(path string) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
		_ = os.Remove(path)
	}
}

// closeAndRename renames first, so that the file is held for as long as it is partial.
func closeAndRename(file *os.File, target string) error {
	if err := os.Rename(file.Name(), target); err != nil {
		return errors.Unwrap(err)
	}
	// The data is on disk already, and not every file system can sync a folder.
	_ = file.Close()
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}
