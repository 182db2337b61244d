package nn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
	"github.com/sudokugnn/sudokugnn/nn/spec"
)

// The names of two built-in models. [Definitions] lists them all.
const (
	RecurrentName = "recurrent"
	GCNName       = "gcn"
)

// The limits of a registered model.
const (
	MaxHidden = 1024
	MaxLayers = 1024
)

// Architecture says which model a set of weights belongs to: its name, width, depth and so on.
type Architecture = spec.Architecture

// Definition gives a model a name, by which [New], checkpoints and the command line know it.
type Definition struct {
	// Defaults has the name, and the usual value of each field that applies to the
	// model. Give Size as 9 if it takes one size of board. Revision is the latest
	// that New can build, 1 unless set. An architecture that names none gets that one.
	Defaults Architecture
	// Summary describes the model in a line.
	Summary string
	// New builds the model, with weights drawn from seed. The architecture is complete.
	New func(arch Architecture, seed uint64) (Model, error)
	// Recognise, if set, tells the architecture from the tensors of a plain
	// safetensors file, and reports false if they are not this model's.
	Recognise func(tensors []Tensor) (Architecture, bool)
}

var registry = struct {
	sync.RWMutex
	byName map[string]Definition
}{byName: map[string]Definition{}}

// Register adds a model. Like database/sql's, it is meant for the start of a
// program, and panics on a definition that lacks a name or New, or whose name is taken.
func Register(definition Definition) {
	registry.Lock()
	defer registry.Unlock()
	name := definition.Defaults.Name
	if _, taken := registry.byName[name]; taken || name == "" || definition.New == nil {
		panic(fmt.Sprintf("nn.Register: model %q needs a name of its own, and a New function", name))
	}
	definition.Defaults.Revision = cmp.Or(definition.Defaults.Revision, 1)
	registry.byName[name] = definition
}

// Lookup returns the model that is registered under a name.
func Lookup(name string) (Definition, bool) {
	registry.RLock()
	defer registry.RUnlock()
	definition, ok := registry.byName[name]
	return definition, ok
}

// Definitions returns the registered models, in the order of their names.
func Definitions() []Definition {
	registry.RLock()
	defer registry.RUnlock()
	return slices.SortedFunc(maps.Values(registry.byName), func(a, b Definition) int { return cmp.Compare(a.Defaults.Name, b.Defaults.Name) })
}

// New returns a registered model, with weights drawn from seed.
func New(arch Architecture, seed uint64) (Model, error) {
	definition, ok := Lookup(arch.Name)
	if !ok {
		var names []string
		for _, known := range Definitions() {
			names = append(names, known.Defaults.Name)
		}
		return nil, fmt.Errorf("no model is named %q: there are %s", arch.Name, strings.Join(names, ", "))
	}
	arch, err := definition.Complete(arch)
	if err != nil {
		return nil, err
	}
	model, err := definition.New(arch, seed)
	if err != nil {
		return nil, err // not a nil pointer in an interface
	}
	return model, nil
}

// Complete fills in the defaults of an architecture, and checks it against the
// limits. A size is dropped if the model takes all.
func (d Definition) Complete(arch Architecture) (Architecture, error) {
	usual := d.Defaults
	arch.Name = usual.Name
	if usual.Size == 0 {
		arch.Size = 0
	}
	for _, field := range []struct {
		name         string
		value        *int
		usual, limit int
	}{
		{"hidden width", &arch.Hidden, usual.Hidden, MaxHidden},
		{"depth", &arch.Layers, usual.Layers, MaxLayers},
		{"number of heads", &arch.Heads, usual.Heads, MaxHidden},
		{"board size", &arch.Size, usual.Size, graph.MaxSize},
	} {
		switch value := *field.value; {
		case value != 0 && field.usual == 0:
			return arch, fmt.Errorf("model %s has no %s to set", arch.Name, field.name)
		case value < 0 || value > field.limit:
			return arch, fmt.Errorf("a %s of %d is outside 1 to %d", field.name, value, field.limit)
		}
		*field.value = cmp.Or(*field.value, field.usual)
	}
	arch.Revision = cmp.Or(arch.Revision, usual.Revision)
	if arch.Revision < 1 || arch.Revision > usual.Revision {
		return arch, fmt.Errorf("this program has no revision %d of model %s: its latest is %d, and a later release may have more", arch.Revision, arch.Name, usual.Revision)
	}
	return arch, nil
}

// Kernels names the kernels in use: plain, avx2, avx512 or neon. The error says
// why those that SUDOKUGNN_KERNELS asks for cannot be had; no model can then be made.
func Kernels() (string, error) { return kernel.Tier() }
