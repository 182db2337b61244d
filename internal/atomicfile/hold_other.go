//go:build !unix || aix

package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"time"
)

// hold has nothing to do: Windows refuses to remove a file that is open.
func hold(*os.File) {}

func removeUnlessHeld(path string) {
	if runtime.GOOS == "windows" {
		_ = os.Remove(path)
	}
}

// closeAndRename tries for a while, because on Windows a rename fails as long
// as a reader or a virus scanner has either file open.
func closeAndRename(file *os.File, target string) error {
	if err := file.Close(); err != nil {
		return err
	}
	for wait := time.Millisecond; ; wait *= 2 {
		err := os.Rename(file.Name(), target)
		if err == nil || wait > time.Second {
			return errors.Unwrap(err)
		}
		time.Sleep(wait)
	}
}
