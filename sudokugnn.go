// Package sudokugnn holds the embedded models. The toolkit is in the packages
// below it: start with nn/lite to solve puzzles, and with nn to write a model.
package sudokugnn

import (
	_ "embed" // for the pretrained models
	"io"
	"strings"
)

// They are embedded here, and not by package checkpoints, so that nn/lite has them without gorgonia.
var (
	//go:embed checkpoints/pretrained.safetensors
	recurrent string
	//go:embed checkpoints/nbp.safetensors
	nbp string
)

// Pretrained returns the checkpoint file of the embedded recurrent model.
func Pretrained() io.Reader { return strings.NewReader(recurrent) }

// PretrainedNBP returns the checkpoint file of the embedded nbp.
func PretrainedNBP() io.Reader { return strings.NewReader(nbp) }
