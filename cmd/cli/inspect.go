package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

func newInspectCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "inspect [CHECKPOINT]",
		Short: "Check and describe a checkpoint, or the embedded model",
		Example: `  sudokugnn inspect
  sudokugnn inspect runs/first/best.safetensors --json`,
		Args: arguments(0, 1, "one checkpoint at most"),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := ""
			if len(args) > 0 {
				if err := (checkpointPath{&path}).Set(args[0]); err != nil {
					return usageError{err}
				}
			}
			checkpoint, err := checkpoints.Load(path)
			if err != nil {
				return err
			}
			description := describeCheckpoint(cmp.Or(path, "embedded"), checkpoint)
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), description)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), description.String())
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

type checkpointDescription struct {
	Checkpoint string `json:"checkpoint"`
	nn.Architecture
	Parameters    int                   `json:"parameters"`
	FormatVersion int                   `json:"format_version"`
	Step          int                   `json:"step"`
	Resumable     bool                  `json:"resumable"`
	Training      *checkpoints.Training `json:"training"`
	Tensors       []tensorDescription   `json:"tensors"`
}

type tensorDescription struct {
	Name  string `json:"name"`
	Shape []int  `json:"shape"`
}

func describeCheckpoint(name string, c *checkpoints.Checkpoint) checkpointDescription {
	d := checkpointDescription{
		Checkpoint: name, Architecture: c.Architecture, Parameters: c.Parameters(), FormatVersion: c.FormatVersion,
		Step: c.Step, Resumable: len(c.Resume) > 0, Training: c.Training,
	}
	for _, tensor := range c.Tensors {
		d.Tensors = append(d.Tensors, tensorDescription{tensor.Name, tensor.Shape})
	}
	return d
}

func (d checkpointDescription) String() string {
	var f fields
	f.add("checkpoint", "%s", d.Checkpoint)
	if d.FormatVersion == 0 {
		f.add("format", "plain safetensors, with no checksum")
	} else {
		f.add("format", "version %d, checksum verified", d.FormatVersion)
	}
	f.add("model", "%s", d.Name)
	f.addIf(d.Hidden > 0, "hidden", "%d", d.Hidden)
	f.addIf(d.Size > 0, "boards", "%[1]dx%[1]d only", d.Size)
	f.addIf(d.Size == 0, "boards", "any size")
	f.add("parameters", "%d", d.Parameters)
	f.addIf(d.FormatVersion > 0, "step", "%d", d.Step)
	f.addIf(d.Resumable, "resumable", "yes, with train --resume")
	describeTraining(&f, d.Training)
	for _, tensor := range d.Tensors {
		f.add("tensor", "%s %v", tensor.Name, tensor.Shape)
	}
	return f.String()
}

func describeTraining(f *fields, t *checkpoints.Training) {
	if t == nil {
		f.add("training", "unknown")
		return
	}
	f.addIf(t.Steps > 0, "budget", "%s", counted(t.Steps, "step"))
	f.addIf(t.Seconds > 0, "budget", "%v", roughly(t.Seconds))
	f.add("seed", "%d", t.Seed)
	f.addIf(t.Batch > 0, "batch", "%d", t.Batch)
	f.addIf(t.Rate > 0, "rate", "%v", t.Rate)
	f.addIf(t.Init != "", "started from", "%s", t.Init)
	for _, source := range t.Data {
		weight := ""
		if len(t.Data) > 1 {
			weight = fmt.Sprintf(", weight %.3g", source.Weight)
		}
		f.add("data", "%s: %s%s", source.Name, counted(source.Puzzles, "puzzle"), weight)
	}
	f.addIf(t.Fingerprint != "", "fingerprint", "%s", t.Fingerprint)
}
