// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with what write writes. The writer is not
// buffered. After any error, and after a kill, an earlier file is as it was.
//
// The data goes to a hidden file beside path, which is made before write is
// called, and is renamed when it is on disk. A replaced file keeps its
// permissions, and one that is read-only is refused. A symbolic link is
// followed. A device or a pipe cannot be replaced, so it is written directly.
func Write(path string, write func(io.Writer) error) error {
	earlier, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return failure(path, err)
	case earlier.IsDir():
		return failure(path, errors.New("it is a folder"))
	case !earlier.Mode().IsRegular():
		return writeThrough(path, write)
	case earlier.Mode().Perm()&0o222 == 0:
		return failure(path, fs.ErrPermission)
	}
	target, err := followLinks(path)
	if err != nil {
		return failure(path, err)
	}
	if isDescriptor(target) {
		return writeThrough(path, write)
	}
	temp, err := newPartial(target)
	if err != nil {
		return failure(path, err)
	}
	if earlier != nil {
		_ = temp.Chmod(earlier.Mode().Perm()) // some file systems have no permissions
	}
	// After the rename there is nothing left to close or remove.
	defer os.Remove(temp.Name())
	defer temp.Close()
	if err := write(namedWriter{temp, path}); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return failure(path, err)
	}
	return failure(path, closeAndRename(temp, target))
}

// WriteBytes is [Write] for data that is at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Check returns the error with which [Write] would fail at its start, and leaves
// an earlier file as it was. It does not open a pipe, whose reader would take
// the closing for the end of the data.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil
	}
	calledOff := errors.New("called off")
	if err := Write(path, func(io.Writer) error { return calledOff }); !errors.Is(err, calledOff) {
		return err
	}
	return nil
}

func writeThrough(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return failure(path, err)
	}
	return cmp.Or(write(namedWriter{file, path}), failure(path, file.Close()))
}

// followLinks returns the file that path stands for, which need not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path)
		if name == "" {
			return "", errors.New("it has no file name")
		}
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path, nil
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", errors.New("too many symbolic links")
}

// isDescriptor reports whether path names a file that is already open, as
// /dev/stdout does. To replace it would cut off whoever opened it.
func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// namedWriter reports errors under the name that the caller knows.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, failure(w.path, err)
}

func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

const (
	partialSuffix = ".partial"
	tagLength     = 12
)

// newPartial makes the file ".NAME.TAG.partial". Its writer holds it, which is
// how later ones tell it from what a killed process left.
func newPartial(target string) (*os.File, error) {
	const longestName = 200 // leaves room for the rest within the usual 255 bytes
	folder, name := filepath.Dir(target), filepath.Base(target)
	prefix := "." + strings.ToValidUTF8(name[:min(len(name), longestName)], "") + "."
	sweep(folder, prefix)
	for {
		path := filepath.Join(folder, prefix+rand.Text()[:tagLength]+partialSuffix)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		// Another writer's sweep may have taken the file before it was held.
		hold(file)
		if _, err := os.Lstat(path); !errors.Is(err, os.ErrNotExist) {
			return file, nil
		}
		_ = file.Close() // nothing was written
	}
}

// sweep removes the partial files of dead writers. It may fail without harm.
func sweep(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, prefix) && strings.HasSuffix(name, partialSuffix) &&
			len(name) == len(prefix)+tagLength+len(partialSuffix) && entry.Type().IsRegular() {
			removeUnlessHeld(filepath.Join(folder, name))
		}
	}
}
