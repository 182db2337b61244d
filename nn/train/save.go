package train

import (
	"fmt"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
)

const saveInterval = 3 * time.Second

// save writes last.safetensors. Every rank must call it. Until a validation has
// spoken, the latest weights are also the best.
func (r *run) save() error {
	if r.options.Dir == "" {
		return nil
	}
	header := snapshotHeader{FormatVersion: formatVersion, Config: r.config, Step: r.step, Ledger: r.ledger}
	if r.options.Time > 0 {
		header.Seconds = r.seconds
	}
	state, err := r.encode(header)
	if err == nil && r.ledger.Best == nil && r.step > 0 {
		err = r.write(bestFile, nil)
	}
	if err == nil {
		err = r.write(lastFile, state)
	}
	r.savedStep = r.step
	return err
}

// keep writes the weights of this step under a name of their own, if that is due.
func (r *run) keep() error {
	if every := r.options.KeepEvery; every <= 0 || r.step%every != 0 {
		return nil
	}
	return r.write(fmt.Sprintf("step-%06d.safetensors", r.step), nil)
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
	return r.write(bestFile, nil)
}

func (r *run) write(name string, resume []byte) error {
	if r.folder == nil {
		return nil
	}
	checkpoint := checkpoints.New(r.average)
	checkpoint.Step, checkpoint.Training, checkpoint.Resume = r.step, &r.config.Training, resume
	return checkpoint.Save(r.folder.path(name))
}
