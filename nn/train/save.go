package train

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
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
	header := snapshotHeader{FormatVersion: formatVersion, Config: r.config, Step: r.step, Totals: r.totals, Turns: len(r.pool.slots) / r.recipe.Batch, LeftOut: r.data.leftOut}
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
	err := r.folder.stale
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

// repairCheckpoints puts the spare files in place, and puts the latest weights in the
// place of best ones that are lost or damaged.
func (r *run) repairCheckpoints() error {
	if r.folder == nil || r.step == 0 {
		return nil
	}
	if err := r.folder.placeSpares(); err != nil {
		return err
	}
	_, err := checkpoints.Load(r.folder.path(bestFile))
	if err == nil || r.folder.has(bestFile+spareSuffix) {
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

// put saves a checkpoint. A file that cannot be replaced, as on Windows while a
// program has it mapped, gets a spare beside it, so that the run can go on.
func (f *folder) put(name string, checkpoint checkpoints.Checkpoint) error {
	spare := f.path(name + spareSuffix)
	if err := checkpoint.Save(f.path(name)); err != nil {
		if !f.has(name) || checkpoint.Save(spare) != nil {
			return err
		}
		f.stale = err
	} else if err := os.Remove(spare); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if f.stale == nil {
		return nil
	}
	return f.placeSpares()
}

// placeSpares puts each spare in the place of its file. Those that must still wait are named in f.stale.
func (f *folder) placeSpares() error {
	f.stale = nil
	spares, err := fs.Glob(os.DirFS(f.dir), "*.safetensors"+spareSuffix)
	for _, spare := range spares {
		checkpoint, err := checkpoints.Load(f.path(spare))
		if err != nil {
			return err
		}
		if err := checkpoint.Save(f.path(strings.TrimSuffix(spare, spareSuffix))); err != nil {
			f.stale = errors.Join(f.stale, fmt.Errorf("%w; the newer weights are in %s", err, spare))
		} else if err := os.Remove(f.path(spare)); err != nil {
			return err
		}
	}
	return err
}

// finishSaving waits for the last save, and fails if a file is left out of date.
func (r *run) finishSaving() error {
	r.saving.Wait()
	if r.saveErr != nil || r.folder == nil || r.folder.stale == nil {
		return r.saveErr
	}
	if err := r.folder.placeSpares(); err != nil || r.folder.stale == nil {
		return err
	}
	return fmt.Errorf("%w; resuming the run puts them in place, once that is possible", r.folder.stale)
}
