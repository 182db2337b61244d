package lite

import (
	"bytes"
	"errors"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// ErrNotRecurrent is wrapped by the error for a checkpoint of any other model.
var ErrNotRecurrent = errors.New("it holds no recurrent model, and nn/lite runs no other: use checkpoints.Load and nn/infer")

func loadWeights(path string, data []byte) (weights *recurrent.Weights, err error) {
	take := func(file *tensorfile.File) (err error) {
		weights, err = weightsOf(file)
		return err
	}
	switch {
	case data == nil:
		err = tensorfile.Load(path, take)
	case path == "":
		err = tensorfile.Read("in memory", bytes.NewReader(data), take)
	default:
		err = errors.New("give either the path of a checkpoint or its data, not both")
	}
	return weights, err
}

func weightsOf(file *tensorfile.File) (*recurrent.Weights, error) {
	arch, err := file.Architecture(recurrent.Recognise)
	if err != nil && !errors.Is(err, tensorfile.ErrUnknownModel) {
		return nil, err
	}
	if arch.Name != recurrent.Name {
		return nil, ErrNotRecurrent
	}
	return recurrent.Load(arch, file.Tensors)
}
