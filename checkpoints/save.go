package checkpoints

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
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
	if c.Parameters() > maxWeights || len(c.Resume) > maxResumeBytes {
		return nil, errTooLarge
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	metadata, err := c.metadata()
	if err != nil {
		return nil, err
	}
	views, err := c.views()
	if err != nil {
		return nil, err
	}
	file, err := safetensors.Serialize(views, metadata)
	if err != nil {
		return nil, err
	}
	if length := binary.LittleEndian.Uint64(file); length > maxHeaderBytes {
		return nil, fmt.Errorf("a header of %d bytes is past the limit of %d", length, maxHeaderBytes)
	}
	copy(checksum(file))
	return file, nil
}

func (c *Checkpoint) metadata() (map[string]string, error) {
	architecture, err := json.Marshal(c.Architecture)
	if err != nil {
		return nil, err
	}
	training, err := json.Marshal(c.Training)
	if err != nil {
		return nil, err
	}
	return map[string]string{
		versionKey:      strconv.Itoa(formatVersion),
		architectureKey: string(architecture),
		stepKey:         strconv.Itoa(c.Step),
		trainingKey:     string(training),
		checksumKey:     blankChecksum,
	}, nil
}

func (c *Checkpoint) views() (views map[string]safetensors.TensorView, err error) {
	views = map[string]safetensors.TensorView{}
	for _, tensor := range c.Tensors {
		data, err := binary.Append(nil, binary.LittleEndian, tensor.Data)
		if err != nil {
			return nil, err
		}
		if views[tensor.Name], err = safetensors.NewTensorView(safetensors.F32, convert[uint64](tensor.Shape), data); err != nil {
			return nil, err
		}
	}
	if len(c.Resume) > 0 {
		views[resumeName], err = safetensors.NewTensorView(safetensors.U8, []uint64{uint64(len(c.Resume))}, c.Resume)
	}
	return views, err
}

func convert[To, From int | uint64](shape []From) []To {
	converted := make([]To, len(shape))
	for i, length := range shape {
		converted[i] = To(length)
	}
	return converted
}
