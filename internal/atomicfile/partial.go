package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const (
	partialSuffix = ".partial"
	tagLength     = 12
)

// partial is a file that is being written: ".NAME.TAG.partial". Its writer
// holds it, which is how later ones tell it from what a killed process left.
type partial struct {
	file      *os.File
	committed bool
}

func newPartial(target string) (*partial, error) {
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
			return &partial{file: file}, nil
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

func (p *partial) commit(target string) error {
	if err := p.file.Sync(); err != nil {
		return err
	}
	err := closeAndRename(p.file, target)
	p.committed = err == nil
	return err
}

// discard removes the file, unless it was committed.
func (p *partial) discard() {
	if !p.committed {
		_ = p.file.Close()
		_ = os.Remove(p.file.Name()) // or the next sweep will
	}
}
