package cli

import (
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/graph"
)

// defaultTerms is a flag that takes terms which suit a board of some size.
type defaultTerms struct{ terms *string }

func (d defaultTerms) String() string { return *d.terms }
func (d defaultTerms) Type() string   { return "string" }

func (d defaultTerms) Set(terms string) error {
	*d.terms = terms
	for size := graph.MinSize; size <= graph.MaxSize; size++ {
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

func addVariantFlag(cmd *cobra.Command, terms *string) {
	cmd.Flags().Var(defaultTerms{terms}, "variant", "the `TERMS` of the rules, such as diagonal, for puzzles that have none of their own")
}
