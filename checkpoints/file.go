package checkpoints

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Load reads and checks the checkpoint at path. The empty path stands for the
// pretrained model. A missing file gives an error that wraps [io/fs.ErrNotExist].
//
// A file may have a header of 1 MiB, 2²⁶ weights and 1 GiB of training state.
func Load(path string) (*Checkpoint, error) {
	c := new(Checkpoint)
	if err := tensorfile.Load(path, c.take); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Checkpoint) take(file *tensorfile.File) (err error) {
	c.FormatVersion, c.Resume, c.SHA256 = file.Version, file.Resume, file.SHA256
	for _, tensor := range file.Tensors {
		c.Tensors = append(c.Tensors, nn.Tensor(tensor))
	}
	if file.Version > 0 {
		err = c.readMetadata(file.Metadata)
	} else {
		c.Architecture, err = recognise(c.Tensors)
	}
	if err != nil {
		return err
	}
	c.Architecture = c.Architecture.Explicit()
	return c.check()
}

func (c *Checkpoint) readMetadata(metadata map[string]string) error {
	err := errors.Join(
		json.Unmarshal([]byte(metadata[tensorfile.ArchitectureKey]), &c.Architecture),
		json.Unmarshal([]byte(metadata[tensorfile.StepKey]), &c.Step),
		json.Unmarshal([]byte(metadata[tensorfile.TrainingKey]), &c.Training),
	)
	if err != nil {
		return fmt.Errorf("damaged metadata: %w", err)
	}
	return nil
}

// recognise asks each registered model whether the tensors of a plain file are its own.
func recognise(tensors []nn.Tensor) (nn.Architecture, error) {
	var asked []string
	for _, definition := range nn.Definitions() {
		if definition.Recognise == nil {
			continue
		}
		if arch, ok := definition.Recognise(tensors); ok {
			return definition.Complete(arch)
		}
		asked = append(asked, definition.Defaults.Name)
	}
	names := tensorfile.ListNames(slices.Sorted(maps.Keys(shapes(tensors))))
	return nn.Architecture{}, fmt.Errorf("it has no sudokugnn metadata, and its tensors %s are not those of a model that PyTorch or PyTorch Geometric "+
		"can save for us (%s): give them the names that inspect lists for a checkpoint of that model", names, strings.Join(asked, ", "))
}

// Save replaces the file at path, whole or not at all. Equal checkpoints give
// equal bytes. It refuses weights that are not finite, and whatever else [Load]
// would refuse.
func (c *Checkpoint) Save(path string) error {
	file, err := c.encode()
	if err == nil {
		err = atomicfile.Write(path, func(w io.Writer) error {
			_, err := w.Write(file)
			return err
		})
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
	file := tensorfile.File{Tensors: c.fileTensors(), Resume: c.Resume, Metadata: map[string]string{
		tensorfile.ArchitectureKey: string(architecture),
		tensorfile.StepKey:         strconv.Itoa(c.Step),
		tensorfile.TrainingKey:     string(training),
	}}
	return file.Encode()
}

func (c *Checkpoint) fileTensors() []tensorfile.Tensor {
	tensors := make([]tensorfile.Tensor, len(c.Tensors))
	for i, tensor := range c.Tensors {
		tensors[i] = tensorfile.Tensor(tensor)
	}
	return tensors
}
