package train

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
)

const saveInterval = 3 * time.Second

// save starts to write last.safetensors, and leaves the checksum and the disk to
// the background. Every rank must call it, and later awaitSave.
func (r *run) save() error {
	if r.options.Dir == "" {
		return nil
	}
	header := snapshotHeader{FormatVersion: formatVersion, Config: r.config, Step: r.step, Ledger: r.ledger}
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
	// Until a validation has spoken, the latest weights are also the best.
	checkpoint, isBest := r.checkpoint(), r.ledger.Best == nil && r.step > 0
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

// keep writes the weights of this step under a name of their own, if that is due.
func (r *run) keep() error {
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
