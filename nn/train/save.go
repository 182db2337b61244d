package train

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
)

const saveInterval = 3 * time.Second

// save takes a snapshot, and writes last.safetensors in the background. Every
// rank must call it, and later awaitSave.
func (r *run) save() error {
	if r.options.Dir == "" {
		return nil
	}
	header := snapshotHeader{FormatVersion: formatVersion, Config: r.config, Step: r.step, Totals: r.totals, Turns: r.turns, LeftOut: r.data.leftOut}
	if r.options.Time > 0 {
		header.Seconds = r.seconds
	}
	state, err := r.encode(header)
	if err = cmp.Or(err, r.awaitSave()); err != nil {
		return err
	}
	r.savedStep = r.step
	if r.folder == nil {
		return nil
	}
	// Until there has been a validation, the latest weights are also the best.
	checkpoint, isBest := r.checkpoint(), r.totals.Best == nil && r.step > 0
	r.saving.Go(func() {
		if isBest {
			r.saveErr = r.folder.put(bestFile, checkpoint)
		} else {
			r.saveErr = r.folder.retry(lastFile)
		}
		if r.saveErr == nil {
			checkpoint.Resume = state
			r.saveErr = r.folder.put(lastFile, checkpoint)
		}
	})
	return nil
}

// awaitSave returns once the last save is on disk, or has failed.
func (r *run) awaitSave() error {
	r.saving.Wait()
	if r.saveErr != nil || r.folder == nil {
		return r.saveErr
	}
	err := r.folder.outOfDate()
	if err != nil && !r.warnedOfSpare {
		r.options.warnf("%v; training goes on, and saves there when it can", err)
	}
	r.warnedOfSpare = err != nil
	return nil
}

// saveIfKept writes the weights of this step under a name of their own, if that is due.
func (r *run) saveIfKept() error {
	if every := r.options.KeepEvery; every <= 0 || r.step%every != 0 {
		return nil
	}
	return r.write(fmt.Sprintf("step-%06d.safetensors", r.step))
}

// repairCheckpoints adopts the spare files, and puts the latest weights in the
// place of best ones that are lost or damaged.
func (r *run) repairCheckpoints() error {
	if r.folder == nil || r.step == 0 {
		return nil
	}
	if err := r.folder.adoptSpares(); err != nil {
		return err
	}
	_, err := checkpoints.Load(r.folder.path(bestFile))
	if _, waits := r.folder.waiting[bestFile]; err == nil || waits {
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
	return r.folder.put(name, r.checkpoint())
}

func (r *run) checkpoint() checkpoints.Checkpoint {
	checkpoint := checkpoints.New(r.average)
	checkpoint.Step, checkpoint.Training = r.step, &r.config.Training
	return *checkpoint
}

// spareSuffix marks a checkpoint that is newer than the file whose name it extends.
const spareSuffix = ".new"

// waitingCheckpoint is one that lies in a spare file, with the reason.
type waitingCheckpoint struct {
	checkpoint checkpoints.Checkpoint
	cause      error
}

// put saves a checkpoint. A file that cannot be replaced, as on Windows while a
// program has it mapped, gets a spare beside it, so that the run can go on.
func (f *folder) put(name string, checkpoint checkpoints.Checkpoint) error {
	spare := f.path(name + spareSuffix)
	err := checkpoint.Save(f.path(name))
	if err == nil {
		delete(f.waiting, name)
		if f.has(name + spareSuffix) {
			return os.Remove(spare)
		}
		return nil
	}
	if !f.has(name) || checkpoint.Save(spare) != nil {
		return err
	}
	f.waiting[name] = waitingCheckpoint{checkpoint, err}
	return nil
}

// retry saves again the waiting checkpoints, apart from the one named except.
func (f *folder) retry(except string) error {
	for name, w := range f.waiting {
		if name != except {
			if err := f.put(name, w.checkpoint); err != nil {
				return err
			}
		}
	}
	return nil
}

// adoptSpares puts in place the spare files that an earlier start left, or has them wait.
func (f *folder) adoptSpares() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".safetensors"+spareSuffix) {
			continue
		}
		checkpoint, err := checkpoints.Load(f.path(entry.Name()))
		if err == nil {
			err = f.put(strings.TrimSuffix(entry.Name(), spareSuffix), *checkpoint)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// outOfDate says which files are older than their spares, and why. It is nil if none is.
func (f *folder) outOfDate() (err error) {
	for _, name := range slices.Sorted(maps.Keys(f.waiting)) {
		err = errors.Join(err, fmt.Errorf("%w; the newer weights are in %s", f.waiting[name].cause, name+spareSuffix))
	}
	return err
}

// finishSaving waits for the last save, and fails if a file is left out of date.
func (r *run) finishSaving() error {
	r.saving.Wait()
	if r.saveErr != nil || r.folder == nil {
		return r.saveErr
	}
	if err := r.folder.retry(""); err != nil {
		return err
	}
	if err := r.folder.outOfDate(); err != nil {
		return fmt.Errorf("%w; resuming the run puts them in place, once that is possible", err)
	}
	return nil
}
