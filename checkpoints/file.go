package checkpoints

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Load reads and checks the checkpoint at path. The empty path stands for the
// embedded recurrent model. A missing file gives an error that wraps [io/fs.ErrNotExist].
//
// A file may have a header of 1 MiB, 2²⁶ weights and 1 GiB of training state.
func Load(path string) (*Checkpoint, error) {
	c := new(Checkpoint)
	if err := tensorfile.Load(path, c.take); err != nil {
		return nil, err
	}
	return c, nil
}

// Embedded returns the checkpoint of the embedded model with a name: "recurrent" or "nbp".
func Embedded(model string) (*Checkpoint, error) {
	c := new(Checkpoint)
	if err := tensorfile.LoadEmbedded(model, c.take); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Checkpoint) take(file *tensorfile.File) (err error) {
	c.FormatVersion, c.Tensors, c.Resume, c.SHA256 = file.Version, file.Tensors, file.Resume, file.SHA256
	if c.Architecture, err = architectureOf(file); err != nil {
		return err
	}
	if file.Version > 0 {
		errStep := json.Unmarshal([]byte(file.Metadata[tensorfile.StepKey]), &c.Step)
		errTraining := json.Unmarshal([]byte(file.Metadata[tensorfile.TrainingKey]), &c.Training)
		if err := errors.Join(errStep, errTraining); err != nil {
			return fmt.Errorf("damaged metadata: %w", err)
		}
	}
	return c.check()
}

// architectureOf lets each registered model recognise a plain file.
func architectureOf(file *tensorfile.File) (nn.Architecture, error) {
	var names []string
	arch, err := file.Architecture(func(tensors []nn.Tensor) (nn.Architecture, bool) {
		for _, definition := range nn.Definitions() {
			if definition.Recognise == nil {
				continue
			}
			names = append(names, definition.Defaults.Name)
			if arch, ok := definition.Recognise(tensors); ok {
				arch.Name = definition.Defaults.Name
				return arch, true
			}
		}
		return nn.Architecture{}, false
	})
	if errors.Is(err, tensorfile.ErrUnknownModel) {
		return arch, fmt.Errorf("%w that PyTorch or PyTorch Geometric can save for us (%s): "+
			"give them the names that inspect lists for a checkpoint of that model", err, strings.Join(names, ", "))
	}
	if err != nil || file.Version > 0 {
		return arch, err
	}
	definition, _ := nn.Lookup(arch.Name)
	return definition.Complete(arch)
}

// Save replaces the file at path, whole or not at all. Equal checkpoints give
// equal bytes. It refuses weights that are not finite, and whatever else [Load]
// would refuse.
func (c *Checkpoint) Save(path string) error {
	file, err := c.encode()
	if err == nil {
		err = atomicfile.WriteBytes(path, file)
	}
	if err != nil {
		return fmt.Errorf("saving checkpoint %s: %w", path, err)
	}
	return nil
}

func (c *Checkpoint) encode() ([]byte, error) {
	architecture, errArchitecture := json.Marshal(c.Architecture)
	training, errTraining := json.Marshal(c.Training)
	if err := errors.Join(c.check(), errArchitecture, errTraining); err != nil {
		return nil, err
	}
	file := tensorfile.File{Tensors: c.Tensors, Resume: c.Resume, Metadata: map[string]string{
		tensorfile.ArchitectureKey: string(architecture),
		tensorfile.StepKey:         strconv.Itoa(c.Step),
		tensorfile.TrainingKey:     string(training),
	}}
	return file.Encode()
}
