package lite

import (
	"bytes"
	"errors"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/internal/adapt"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// ErrNotRecurrent is wrapped by the error for a checkpoint of a model other than recurrent and nbp.
var ErrNotRecurrent = errors.New("it holds no recurrent model or nbp, and nn/lite runs no other: use checkpoints.Load and nn/infer")

// loadModel returns the model of a checkpoint or, without one, the choice of the embedded ones.
func loadModel(path string, data []byte) (model infer.Model, err error) {
	switch {
	case path != "" && data != nil:
		err = errors.New("give either the path of a checkpoint or its data, not both")
	case path != "":
		err = tensorfile.Load(path, into(&model))
	case data != nil:
		err = tensorfile.Read("in memory", bytes.NewReader(data), into(&model))
	default:
		var both infer.Choice
		err = errors.Join(tensorfile.LoadEmbedded(recurrent.Name, into(&both.Recurrent)), tensorfile.LoadEmbedded(nbp.Name, into(&both.NBP)))
		model = both
	}
	return model, err
}

// into returns a function that sets a model to that of a file.
func into(model *infer.Model) func(*tensorfile.File) error {
	return func(file *tensorfile.File) error {
		arch, err := file.Architecture(recurrent.Recognise)
		switch {
		case err != nil && !errors.Is(err, tensorfile.ErrUnknownModel):
		case arch.Name == nbp.Name:
			*model, err = nbp.Load(arch, file.Tensors)
		case arch.Name == recurrent.Name:
			var adapted adapt.Recurrent
			adapted.Weights, err = recurrent.Load(arch, file.Tensors)
			*model = adapted
		default:
			err = ErrNotRecurrent
		}
		return err
	}
}
