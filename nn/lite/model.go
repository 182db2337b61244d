package lite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

// ErrNotRecurrent is wrapped by the error for a checkpoint of any other model.
var ErrNotRecurrent = errors.New("it holds no recurrent model, and nn/lite runs no other: use checkpoints.Load and nn/infer")

func loadWeights(path string, data []byte) (weights recurrent.Weights, err error) {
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

func weightsOf(file *tensorfile.File) (none recurrent.Weights, err error) {
	var arch struct {
		Model            string
		Hidden, Revision int
	}
	shapes, values := map[string][]int{}, map[string][]float32{}
	for _, tensor := range file.Tensors {
		shapes[tensor.Name], values[tensor.Name] = tensor.Shape, tensor.Data
	}
	if file.Version > 0 {
		if err := json.Unmarshal([]byte(file.Metadata[tensorfile.ArchitectureKey]), &arch); err != nil {
			return none, fmt.Errorf("damaged metadata: %w", err)
		}
	}
	if revision, hidden := recurrent.Recognise(values); file.Version == 0 && revision > 0 { // a plain file from PyTorch
		arch.Model, arch.Hidden, arch.Revision = recurrent.Name, hidden, revision
	}
	arch.Revision = max(arch.Revision, 1)
	if arch.Model != recurrent.Name {
		return none, ErrNotRecurrent
	}
	if arch.Revision > recurrent.LatestRevision {
		return none, fmt.Errorf("it holds revision %d of the recurrent model, which needs a later sudokugnn", arch.Revision)
	}
	model := fmt.Sprintf("recurrent model of width %d", arch.Hidden)
	if err := tensorfile.CheckShapes(shapes, recurrent.Shapes(arch.Revision, arch.Hidden), model); err != nil {
		return none, err
	}
	return recurrent.Bind(arch.Revision, arch.Hidden, values), nil
}
