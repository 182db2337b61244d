package cli

import (
	"math"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// defaultTerms is a flag that takes terms which suit a board of some size.
type defaultTerms struct{ terms *string }

func (d defaultTerms) String() string { return *d.terms }
func (d defaultTerms) Type() string   { return "string" }

func (d defaultTerms) Set(terms string) error {
	*d.terms = terms
	for size := graph.MinSize; size <= graph.MaxLargeSize; size++ {
		if _, err := graph.NewVariant(size, terms); err == nil {
			return nil
		}
	}
	_, err := graph.NewVariant(likelySize(terms), terms)
	return err
}

// likelySize is the size by which faulty terms are best explained.
func likelySize(terms string) int {
	for term := range strings.FieldsSeq(terms) {
		if labels, ok := strings.CutPrefix(term, "regions="); ok {
			return min(max(int(math.Round(math.Sqrt(float64(len(labels))))), graph.MinSize), graph.MaxSize)
		}
	}
	return graph.Classic().Size()
}

func addReaderFlags(cmd *cobra.Command, reader *dataset.Reader) {
	cmd.Flags().Var(defaultTerms{&reader.Variant}, "variant", "the `TERMS` of the rules, such as diagonal, for puzzles that have none of their own")
	coloursFlag(cmd, &reader.Colours, "colour DIMACS graphs with `K` colours")
}

// coloursFlag adds --colours, which may also be spelt --colors.
func coloursFlag(cmd *cobra.Command, colours *int, usage string) {
	intFlag(cmd, colours, "colours", 1, cover.MaxCandidates, usage)
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "colors", "colours", 1))
	})
}
