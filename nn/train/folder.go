package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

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

// openFolder creates and locks the folder of a run, and returns the state to resume from, if any.
func openFolder(o Options) (*folder, []byte, error) {
	if err := os.MkdirAll(o.Dir, 0o777); err != nil {
		return nil, nil, fmt.Errorf("creating the run folder: %w", err)
	}
	// Whoever may write to a shared folder must be able to open its lock.
	f := &folder{o.Dir, flock.New(filepath.Join(o.Dir, lockFile), flock.SetPermissions(0o666))}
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
	last, err := checkpoints.Load(f.path(lastFile))
	if err != nil {
		return nil, err
	}
	if len(last.Resume) == 0 {
		return nil, fmt.Errorf("%s holds weights only, not a run to resume", f.path(lastFile))
	}
	return last.Resume, nil
}

func (f *folder) writeConfig(config Config) error {
	return atomicfile.Write(f.path(configFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(config)
	})
}

func (f *folder) append(name string, data []byte) error {
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

const saveInterval = 3 * time.Second

// save starts to write last.safetensors, and leaves the checksum and the disk to
// the background. Every rank must call it, and later awaitSave.
func (r *run) save() error {
	if r.options.Dir == "" {
		return nil
	}
	header := snapshotHeader{FormatVersion: formatVersion, Config: r.config, Step: r.step, Totals: r.totals, LeftOut: r.data.leftOut}
	if r.options.Time > 0 {
		header.Seconds = r.seconds
	}
	state, err := r.encode(header)
	if err = cmp.Or(err, r.awaitSave()); err != nil {
		return err
	}
	if r.savedStep = r.step; r.folder == nil {
		return nil
	}
	// Until there has been a validation, the latest weights are also the best.
	checkpoint, isBest := r.checkpoint(), r.totals.Best == nil && r.step > 0
	r.saving.Go(func() {
		if isBest {
			r.saveErr = checkpoint.Save(r.folder.path(bestFile))
		}
		if checkpoint.Resume = state; r.saveErr == nil {
			r.saveErr = checkpoint.Save(r.folder.path(lastFile))
		}
	})
	return nil
}

// awaitSave returns once the last save is on disk, or has failed.
func (r *run) awaitSave() error {
	r.saving.Wait()
	return r.saveErr
}

// saveIfKept writes the weights of this step under a name of their own, if that is due.
func (r *run) saveIfKept() error {
	if every := r.options.KeepEvery; every <= 0 || r.step%every != 0 {
		return nil
	}
	return r.write(fmt.Sprintf("step-%06d.safetensors", r.step))
}

// restoreBest puts the latest weights in the place of best ones that are lost or damaged.
func (r *run) restoreBest() error {
	if r.folder == nil || r.step == 0 {
		return nil
	}
	_, err := checkpoints.Load(r.folder.path(bestFile))
	if err == nil {
		return nil
	}
	r.options.warnf("%v; the weights of step %d take its place", err, r.step)
	return r.write(bestFile)
}

// write saves the weights alone.
func (r *run) write(name string) error {
	if err := r.awaitSave(); err != nil || r.folder == nil {
		return err
	}
	return r.checkpoint().Save(r.folder.path(name))
}

func (r *run) checkpoint() *checkpoints.Checkpoint {
	checkpoint := checkpoints.New(r.average)
	checkpoint.Step, checkpoint.Training = r.step, &r.config.Training
	return checkpoint
}
