package cli

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func newInspectCommand() *cobra.Command {
	var asJSON bool
	var choice modelChoice
	cmd := &cobra.Command{
		Use:   "inspect [CHECKPOINT]",
		Short: "Check and describe a checkpoint, or an embedded model",
		Example: `  sudokugnn inspect --model nbp
  sudokugnn inspect runs/first/best.safetensors --json`,
		Args: arguments(0, 1, "one checkpoint at most"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				choice.path = args[0]
				if err := checkCheckpointPath(choice.path); err != nil {
					return usageError{err}
				}
			}
			if err := checkOutputs(cmd, args); err != nil {
				return err
			}
			checkpoint, err := choice.checkpoint()
			if err != nil {
				return err
			}
			description := describeCheckpoint(cmp.Or(choice.path, "embedded"), checkpoint)
			return printResult(cmd, asJSON, description, description.String())
		},
	}
	choice.addNameFlag(cmd, nn.RecurrentName)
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
	Recipe        json.RawMessage       `json:"recipe"`
	Tensors       []tensorDescription   `json:"tensors"`
	SHA256        string                `json:"checkpoint_sha256"`
	// Can is nil if this program cannot run the model, and CannotRun then says why.
	Can       *capabilities `json:"can"`
	CannotRun string        `json:"cannot_run,omitempty"`
	Kernels   string        `json:"kernels"`
}

type tensorDescription struct {
	Name  string `json:"name"`
	Shape []int  `json:"shape"`
}

// capabilities are what a model can do besides predicting.
type capabilities struct {
	Rounds  bool `json:"run_in_rounds"`
	Guesses bool `json:"take_guesses"`
	Cages   bool `json:"take_cages"`
}

func capabilitiesOf(model nn.Model) *capabilities {
	can := capabilities{Rounds: infer.RunsInRounds(model)}
	_, can.Guesses = model.(nn.Guessing)
	killer, err := graph.NewVariant(cmp.Or(model.Architecture().Size, graph.Classic().Size()), "latin cage=3:r1c1r1c2")
	can.Cages = err == nil && model.Accepts(killer.Empty()) == nil
	return &can
}

func (can capabilities) String() string {
	text := "predict in one pass"
	if can.Rounds {
		text = "run in rounds"
	}
	if can.Guesses {
		text += ", take guesses and judge dead ends"
	}
	if can.Cages {
		text += ", take cages"
	}
	return text
}

func describeCheckpoint(name string, c *checkpoints.Checkpoint) checkpointDescription {
	d := checkpointDescription{
		Checkpoint: name, Architecture: c.Architecture, Parameters: c.Parameters(), FormatVersion: c.FormatVersion,
		Step: c.Step, Resumable: len(c.Resume) > 0, SHA256: c.SHA256, Kernels: kernels(),
	}
	for _, tensor := range c.Tensors {
		d.Tensors = append(d.Tensors, tensorDescription{tensor.Name, tensor.Shape})
	}
	if model, err := c.Model(); err != nil {
		d.CannotRun = err.Error()
	} else {
		d.Architecture, d.Can = model.Architecture(), capabilitiesOf(model)
	}
	d.Training, d.Recipe = trainingOf(c)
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
	f.add("SHA-256", "%s", d.SHA256)
	f.add("model", "%s", d.Name)
	f.addIf(d.Revision > 0, "revision", "%d", d.Revision)
	f.addIf(d.Hidden > 0, "hidden", "%d", d.Hidden)
	f.addIf(d.Layers > 0, "layers", "%d", d.Layers)
	f.addIf(d.Heads > 0, "heads", "%d", d.Heads)
	f.addIf(d.Size > 0, "boards", "%[1]dx%[1]d only", d.Size)
	f.addIf(d.Size == 0, "boards", "any size")
	f.addIf(d.Can != nil, "can", "%v", d.Can)
	f.addIf(d.Can == nil, "cannot run", "%s", d.CannotRun)
	f.add("kernels", "%s", d.Kernels)
	f.add("parameters", "%d", d.Parameters)
	f.addIf(d.FormatVersion > 0, "step", "%d", d.Step)
	f.addIf(d.Resumable, "resumable", "yes, with train --resume")
	describeTraining(&f, d.Training)
	assignments, _ := settings.Assignments(d.Recipe) // none without a recipe
	for _, assignment := range assignments {
		f.add("recipe", "%s", assignment)
	}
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
	f.addIf(t.Preset != "", "preset", "%s", t.Preset)
	f.addIf(t.Init != "", "started from", "%s", t.Init)
	for _, source := range t.Data {
		weight := ""
		if len(t.Data) > 1 {
			weight = fmt.Sprintf(", weight %.3g", source.Weight)
		}
		f.add("data", "%s: %s%s", source.Name, counted(source.Puzzles, "puzzle"), weight)
	}
	f.addIf(t.Validation != "", "validation", "%s", t.Validation)
	f.addIf(t.Fingerprint != "", "fingerprint", "%s", t.Fingerprint)
}
