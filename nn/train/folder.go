package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

const (
	bestFile    = "best.safetensors"
	lastFile    = "last.safetensors"
	metricsFile = "metrics.jsonl"
	configFile  = "config.json"
	lockFile    = ".lock"
)

// folder is a run folder, locked against other runs.
type folder struct {
	dir  string
	lock *flock.Flock
	// stale says which checkpoints are older than their spares, and why. It is nil if none is.
	stale error
	// events names the file for TensorBoard that this start writes.
	events string
}

// openFolder creates and locks the folder of a run, and returns the state to resume from, if any.
func openFolder(o Options) (*folder, []byte, error) {
	if err := os.MkdirAll(o.Dir, 0o777); err != nil {
		return nil, nil, fmt.Errorf("creating the run folder: %w", err)
	}
	// Whoever may write to a shared folder must be able to open its lock.
	lock := flock.New(filepath.Join(o.Dir, lockFile), flock.SetPermissions(0o666))
	f := &folder{dir: o.Dir, lock: lock}
	if err := f.checkWritable(); err != nil {
		return nil, nil, err
	}
	if locked, err := f.lock.TryLock(); err != nil {
		o.warnf("%s cannot be locked (%v), so nothing keeps a second run out of it", o.Dir, err)
	} else if !locked {
		return nil, nil, fmt.Errorf("another run is using %s", o.Dir)
	}
	state, err := f.earlierState(o.Resume)
	if err != nil {
		return nil, nil, errors.Join(err, f.lock.Unlock())
	}
	return f, state, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

func (f *folder) checkWritable() error {
	probe, err := os.CreateTemp(f.dir, ".probe")
	if err != nil {
		return fmt.Errorf("cannot write to the run folder %s: %w", f.dir, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// earlierState refuses a folder in which the run would overwrite what it cannot carry on.
func (f *folder) earlierState(resume bool) ([]byte, error) {
	config, err := f.config()
	switch {
	case err != nil:
		return nil, err
	case !resume && slices.ContainsFunc([]string{bestFile, lastFile, metricsFile, configFile}, f.has):
		return nil, fmt.Errorf("%s already holds a run: resume it, or choose another folder", f.dir)
	case f.has(lastFile):
		return f.lastState()
	case f.has(bestFile):
		return nil, fmt.Errorf("%s has weights but no %s to resume from: start from those weights in another folder", f.dir, lastFile)
	}
	if metrics, err := os.Stat(f.path(metricsFile)); err == nil && (config == nil || metrics.Size() > 0) {
		return nil, fmt.Errorf("%s has a %s but no %s to resume from: choose another folder", f.dir, metricsFile, lastFile)
	}
	return nil, nil
}

func (f *folder) lastState() ([]byte, error) {
	name := lastFile
	if f.has(lastFile + spareSuffix) {
		name += spareSuffix
	}
	last, err := checkpoints.Load(f.path(name))
	if err != nil {
		return nil, err
	}
	if len(last.Resume) == 0 {
		return nil, fmt.Errorf("%s holds weights only, not a run to resume", f.path(name))
	}
	return last.Resume, nil
}

func (f *folder) writeConfig(config Config) error {
	text, err := json.MarshalIndent(config, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.path(configFile), append(text, '\n'))
}

func (f *folder) append(name string, data []byte) error {
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
