package checkpoints

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
)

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
