package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
}

// openFolder creates and locks a folder, and returns the state to resume from, if any.
func openFolder(dir string, resume bool) (*folder, []byte, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, fmt.Errorf("creating the run folder: %w", err)
	}
	f := &folder{dir, flock.New(filepath.Join(dir, lockFile))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, nil, fmt.Errorf("cannot write to the run folder: %w", err)
	} else if !locked {
		return nil, nil, fmt.Errorf("another run is using %s", dir)
	}
	state, err := f.earlierState(resume)
	if err == nil {
		err = f.checkWritable()
	}
	if err != nil {
		return nil, nil, errors.Join(err, f.close())
	}
	return f, state, nil
}

func (f *folder) close() error { return f.lock.Unlock() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// checkWritable is needed because a lock file from an earlier run opens even in a read-only folder.
func (f *folder) checkWritable() error {
	probe := f.path(lockFile + ".probe")
	if err := os.WriteFile(probe, nil, 0o666); err != nil {
		return fmt.Errorf("cannot write to the run folder: %w", err)
	}
	return os.Remove(probe)
}

func (f *folder) earlierState(resume bool) ([]byte, error) {
	if !resume {
		if slices.ContainsFunc([]string{bestFile, lastFile, metricsFile, configFile}, f.has) {
			return nil, fmt.Errorf("%s already holds a run: resume it, or choose another folder", f.dir)
		}
		return nil, nil
	}
	last, err := checkpoints.Load(f.path(lastFile))
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.has(bestFile):
		return nil, fmt.Errorf("%s has weights but no %s to resume from: start from those weights in another folder", f.dir, lastFile)
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case len(last.Resume) == 0:
		return nil, fmt.Errorf("%s holds weights only, not a run to resume", f.path(lastFile))
	}
	return last.Resume, nil
}

// begin writes the configuration, and drops the metrics of steps after step,
// which will be taken again. It returns those that it kept.
func (f *folder) begin(config Config, step int) ([]Metric, error) {
	metrics, err := ReadMetrics(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	metrics = slices.DeleteFunc(metrics, func(m Metric) bool { return m.Step > step })
	err = atomicfile.Write(f.path(configFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(config)
	})
	if err != nil {
		return nil, err
	}
	return metrics, atomicfile.Write(f.path(metricsFile), func(w io.Writer) error {
		for _, metric := range metrics {
			if err := json.NewEncoder(w).Encode(metric); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *folder) appendMetric(metric Metric) error {
	file, err := os.OpenFile(f.path(metricsFile), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(metric), file.Close())
}
