// Package sudokugnn holds the embedded model. The toolkit is in the packages
// below it: start with nn/lite to solve puzzles, and with nn to write a model.
package sudokugnn

import (
	_ "embed" // for the pretrained model
	"io"
	"strings"
)

// It is embedded here, and not by package checkpoints, so that nn/lite has it without gorgonia.
//
//go:embed checkpoints/pretrained.safetensors
var pretrained string

// Pretrained returns the checkpoint file of the embedded model.
func Pretrained() io.Reader { return strings.NewReader(pretrained) }
