package cli

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// trainingModel is the flags that say which model to train. What is not given is zero.
type trainingModel struct{ nn.Architecture }

func (m *trainingModel) addFlags(cmd *cobra.Command) {
	var names []string
	for _, definition := range nn.Definitions() {
		names = append(names, definition.Defaults.Name)
	}
	choiceFlag(cmd, &m.Name, "model", "the model (default "+nn.RecurrentName+")", names...)
	intFlag(cmd, &m.Hidden, "hidden", 1, nn.MaxHidden, "the model's width, over all heads; fastest as a multiple of 16")
	intFlag(cmd, &m.Layers, "layers", 1, nn.MaxLayers, "the depth of a model that has layers")
	intFlag(cmd, &m.Heads, "heads", 1, nn.MaxHidden, "the attention heads of a model that has them")
	intFlag(cmd, &m.Revision, "revision", 1, math.MaxInt16, "which of the model's networks (default: the newest)")
}

// dimension is a flag that sets a number of an architecture.
type dimension struct {
	flag  string
	value int
}

func dimensionsOf(arch nn.Architecture) []dimension {
	return []dimension{{"hidden", arch.Hidden}, {"layers", arch.Layers}, {"heads", arch.Heads}, {"revision", arch.Revision}}
}

func describeDimensions(arch nn.Architecture) string {
	var flags []string
	for _, d := range dimensionsOf(arch) {
		if d.value != 0 {
			flags = append(flags, fmt.Sprintf("--%s %d", d.flag, d.value))
		}
	}
	return strings.Join(flags, " ")
}

func modelsHelp() string {
	var text strings.Builder
	text.WriteString("Models, with the flags that apply to each and their defaults:\n")
	for _, definition := range nn.Definitions() {
		fmt.Fprintf(&text, "  %s (%s)\n      %s\n", definition.Defaults.Name, describeDimensions(definition.Defaults), definition.Summary)
	}
	return text.String()
}

// over returns base with whatever the flags give. Another model takes nothing from base.
func (m *trainingModel) over(base nn.Architecture) nn.Architecture {
	if m.Name != "" && m.Name != base.Name {
		return m.Architecture
	}
	return nn.Architecture{
		Name: base.Name, Size: base.Size, Hidden: cmp.Or(m.Hidden, base.Hidden),
		Layers: cmp.Or(m.Layers, base.Layers), Heads: cmp.Or(m.Heads, base.Heads), Revision: cmp.Or(m.Revision, base.Revision),
	}
}

func (m *trainingModel) fromCheckpoint(path string, seed uint64) (nn.Model, error) {
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		return nil, err
	}
	has, wants := checkpoint.Architecture, m.over(checkpoint.Architecture)
	model, err := checkpoint.Model()
	if err != nil || wants == has {
		return model, err
	}
	if old, ok := model.(*nn.Recurrent); ok {
		if newer, err := old.Revised(seed); err == nil && newer.Architecture() == wants {
			return newer, nil
		}
	}
	return nil, usagef("%s holds a %s model with %s: leave out the flags that say otherwise", path, has.Name, describeDimensions(has))
}

// fromSeed makes a new model. One that takes a single size of board gets that of the first puzzle.
func (m *trainingModel) fromSeed(seed uint64, base nn.Architecture, first *train.Source) (nn.Model, error) {
	arch := m.over(base)
	arch.Name = cmp.Or(arch.Name, nn.RecurrentName)
	definition, known := nn.Lookup(arch.Name)
	if !known {
		return nil, fmt.Errorf("this program lacks the model %q of the run to resume: use the program that started the run", arch.Name)
	}
	arch.Revision = cmp.Or(arch.Revision, definition.Defaults.Revision)
	usual := dimensionsOf(definition.Defaults)
	for i, given := range dimensionsOf(m.Architecture) {
		if given.value != 0 && usual[i].value == 0 {
			return nil, usagef("--%s does not apply to the model %s", given.flag, arch.Name)
		}
	}
	if definition.Defaults.Size != 0 && arch.Size == 0 {
		arch.Size = peekSize(first)
	}
	model, err := nn.New(arch, seed)
	if err != nil {
		return nil, usageError{err}
	}
	return model, nil
}

// peekSize returns the size of a source's first board, or 0, and leaves the
// source whole: it may be a pipe, which cannot be read twice.
func peekSize(source *train.Source) int {
	if source.Records == nil {
		return source.Generate.Size
	}
	next, stop := iter.Pull2(source.Records)
	record, err, ok := next()
	for ; source.Skip != nil && isBadRecord(err); record, err, ok = next() {
		source.Skip(err)
	}
	source.Records = func(yield func(dataset.Record, error) bool) {
		defer stop()
		for ok && yield(record, err) {
			record, err, ok = next()
		}
	}
	if !ok || err != nil || record.Problem != nil {
		return 0
	}
	return record.Puzzle.Graph().Size()
}
