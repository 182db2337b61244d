// Package checkpoints saves and loads models, the embedded one among them.
//
// A checkpoint is a safetensors file that carries its own architecture, format
// version and checksum. [Load] also takes a plain safetensors file, as PyTorch
// saves it, if a registered model recognises its tensors.
//
// A file is replaced whole or not at all. One that is cut short, has a changed
// byte, holds a weight that is not finite or comes from a newer format version
// is refused.
package checkpoints

import (
	"encoding/json"

	"github.com/sudokugnn/sudokugnn/nn"
)

// Checkpoint is a model's weights and the story of their training.
type Checkpoint struct {
	Architecture nn.Architecture
	// Tensors are told apart by name. Load returns them in the order of their names.
	Tensors []nn.Tensor
	// FormatVersion is set by Load, and is 0 for a plain file. Save ignores it.
	FormatVersion int
	// Step is the number of training steps behind the weights.
	Step int
	// Training is nil if it is unknown.
	Training *Training
	// Resume is the trainer's own state, of at most 1 GiB, or nil.
	Resume []byte
	// SHA256 is set by Load to that of the file, in hex, as sha256sum prints it. Save ignores it.
	SHA256 string
}

// New returns a checkpoint with a copy of the model's weights.
func New(model nn.Model) *Checkpoint {
	return &Checkpoint{Architecture: model.Architecture(), Tensors: model.Clone().Weights().Tensors()}
}

// Parameters is the number of weights.
func (c *Checkpoint) Parameters() int {
	total := 0
	for _, tensor := range c.Tensors {
		total += len(tensor.Data)
	}
	return total
}

// Training says how a model was trained.
type Training struct {
	// Steps or Seconds is the budget of the run.
	Steps   int     `json:"steps,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	Seed    uint64  `json:"seed"`
	// Batch is the number of puzzles in a step.
	Batch int `json:"batch,omitempty"`
	// Rate is the peak learning rate.
	Rate float64 `json:"rate,omitempty"`
	// Recipe is an object with every setting of the run, for train.RecipeOf.
	// Runs of format version 1 have none.
	Recipe json.RawMessage `json:"recipe,omitempty"`
	// Preset names the preset that the run was expanded from, if any.
	Preset string   `json:"preset,omitempty"`
	Data   []Source `json:"data,omitempty"`
	// Validation names the puzzles validated on, or is "none". If it is empty,
	// some of Data were held out.
	Validation string `json:"validation,omitempty"`
	// Fingerprint identifies the puzzles of Data and Validation.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Init names the checkpoint that the run started from, if any.
	Init string `json:"init,omitempty"`
	// InitSHA256 is that file's SHA-256, if the run could read it.
	InitSHA256 string `json:"init_sha256,omitempty"`
}

// Source is one set of training puzzles.
type Source struct {
	Name    string `json:"name"`
	Puzzles int    `json:"puzzles"`
	// Weight is how often the set was drawn from, relative to the others.
	Weight float64 `json:"weight,omitempty"`
	// Since is the first step that drew from the set. Only the preset of nbp has sets that join late.
	Since int `json:"since,omitempty"`
	// Generated is set if the run made the puzzles itself.
	Generated Generation `json:"generated,omitzero"`
	// Variant holds the terms that were given to the records without any.
	Variant string `json:"variant,omitempty"`
	// Colours is the number that was given to DIMACS graphs.
	Colours int `json:"colours,omitempty"`
	// SkipInvalid says that bad records were left out.
	SkipInvalid bool `json:"skip_invalid,omitempty"`
}

// Generation says how to make a set of puzzles, in the terms of dataset.GenerateOptions.
type Generation struct {
	Count      int    `json:"count"`
	Size       int    `json:"size"`
	Difficulty string `json:"difficulty,omitempty"`
	Clues      int    `json:"clues,omitempty"`
	// With MaxClues, Clues is the least of a range.
	MaxClues int    `json:"max_clues,omitempty"`
	Balanced bool   `json:"balanced,omitempty"`
	Climbs   int    `json:"climbs,omitempty"`
	Family   int    `json:"family,omitempty"`
	Variant  string `json:"variant,omitempty"`
	Seed     uint64 `json:"seed"`

	// With a Problem, the set is one of dataset.ProblemOptions, and Size is its least.
	Problem    string  `json:"problem,omitempty"`
	MaxSize    int     `json:"max_size,omitempty"`
	Colours    int     `json:"colours,omitempty"`
	MinDensity float64 `json:"min_density,omitempty"`
	MaxDensity float64 `json:"max_density,omitempty"`
}
