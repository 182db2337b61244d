package nn

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/nn/models"
)

// The textbook models are registered here, so that importing this package is enough to have them.
func init() {
	Register(Definition{
		Defaults:  Architecture{Name: GCNName, Hidden: 128, Layers: 2, Size: 9},
		Summary:   "graph convolutions: the mean over a cell and its peers",
		New:       func(arch Architecture, seed uint64) (Model, error) { return NewOnePass(arch, models.GCN(arch), seed) },
		Recognise: models.RecogniseGCN,
	})
	Register(Definition{
		Defaults:  Architecture{Name: "sage", Hidden: 64, Layers: 4, Size: 9},
		Summary:   "GraphSAGE: a cell beside the mean of its peers",
		New:       func(arch Architecture, seed uint64) (Model, error) { return NewOnePass(arch, models.SAGE(arch), seed) },
		Recognise: models.RecogniseSAGE,
	})
	Register(Definition{
		Defaults: Architecture{Name: "gat", Hidden: 64, Layers: 4, Heads: 4, Size: 9},
		Summary:  "graph attention: each head weighs a cell and its peers",
		New: func(arch Architecture, seed uint64) (Model, error) {
			if arch.Hidden%arch.Heads != 0 {
				return nil, fmt.Errorf("a gat's width of %d must be a multiple of its %d heads", arch.Hidden, arch.Heads)
			}
			return NewOnePass(arch, models.GAT(arch), seed)
		},
		Recognise: models.RecogniseGAT,
	})
	Register(Definition{
		Defaults: Architecture{Name: "rrn", Hidden: 32, Size: 9},
		Summary:  "recurrent relational network: a message on every edge, and an LSTM",
		New: func(arch Architecture, seed uint64) (Model, error) {
			return NewRounds(arch, models.RRN{Width: arch.Hidden}, seed)
		},
	})
}
