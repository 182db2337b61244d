package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/generate"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

// Difficulty is a kind of puzzle to generate.
type Difficulty string

// The kinds of puzzle. All but the planted have exactly one solution.
const (
	// Easy puzzles are solved by naked and hidden singles alone.
	Easy Difficulty = "easy"
	// Minimal puzzles have no clue that could go. Above 12x12, above 9x9 for a variant, and
	// with lines, dots or sums, a clue also stays where the proof that it could go is too long.
	Minimal Difficulty = "minimal"
	// Hard puzzles are minimal ones, hill-climbed toward a high rating.
	Hard Difficulty = "hard"
	// Extreme puzzles are minimal classic 9x9 ones, hill-climbed until trying each
	// candidate in turn does not solve them. Networks find them far harder than
	// Hard puzzles of the same rating.
	Extreme Difficulty = "extreme"
	// Varied puzzles come from short climbs toward [Extreme] ones, half of them around
	// a pattern that many of the hardest known puzzles have. They teach a network most.
	Varied Difficulty = "varied"
	// Planted puzzles are a random full board with some of its cells as clues. They may have
	// other solutions, and have no rating. Up to 25x25 each gets a mix of rules of its own, unless
	// the variant names rules to draw, is classic, or is latin with a range of clues.
	// Without such a range, clues are given until a short search finds no other solution;
	// a large or balanced puzzle gets half of its cells.
	Planted Difficulty = "planted"
)

// MaxFamily is the most puzzles that one climb may give.
const MaxFamily = generate.MaxFamily

// GenerateOptions describes a set of puzzles. Only Count is needed.
type GenerateOptions struct {
	// Count is the number of puzzles in the whole set, over all shards.
	Count int
	// Size is the number of digits, from 4 to 25, or to 100 for a [Planted] classic board or
	// Latin square. The default is 9. A prime size needs a Variant without boxes.
	Size int
	// Variant has the terms of [graph.NewVariant], for every puzzle. Among them, the
	// bare words jigsaw, killer, kropki, futoshiki and those of rules with cells, such as
	// thermo, draw new regions, cages, dots or lines for each puzzle. The graph of a record's boards says which.
	Variant string
	// Difficulty is [Minimal] by default. With a range of clues and no
	// Difficulty, puzzles are spread over the range and need not be minimal.
	Difficulty Difficulty
	// MinClues and MaxClues bound the number of clues; 0 leaves an end open.
	MinClues, MaxClues int
	// Balanced leaves as many blanks in each row and column of a [Planted] puzzle.
	// If the range of clues has no multiple of Size, they differ by one.
	Balanced bool
	// Climbs is the most steps taken to make a [Hard] puzzle harder. The default
	// makes 9x9 puzzles rate like those of Sudoku-Extreme. For [Extreme], it is how
	// many such puzzles are passed for each that is kept; for [Varied], the steps of a climb.
	Climbs int
	// Family is how many [Extreme] or [Varied] puzzles in a row come from one climb.
	// They are related, but much cheaper. The default is 1.
	Family int
	// Seed chooses the set.
	Seed uint64
	// Skip leaves out the records before this index, and changes no other.
	Skip int
	// Shard is the part of the set to make. The default is all of it.
	Shard Shard
	// Threads has no effect on the result. The default is all cores.
	Threads int
}

// Check returns the error with which [Generate] would refuse the options, if any.
func (o GenerateOptions) Check() error {
	_, err := o.recipe()
	return err
}

func (o GenerateOptions) recipe() (generate.Recipe, error) {
	recipe, err := variantRecipe(cmp.Or(o.Size, 9), o.Variant)
	if err != nil {
		return recipe, err
	}
	recipe.MinClues, recipe.MaxClues, recipe.Balanced, recipe.Family = o.MinClues, o.MaxClues, o.Balanced, o.Family
	if o.MinClues != 0 && o.MaxClues == 0 {
		recipe.MaxClues = max(recipe.Graph.Cells(), o.MinClues)
	}
	switch o.Difficulty {
	case "":
	case Easy:
		recipe.Singles = true
	case Minimal:
		recipe.Minimal = true
	case Hard:
		recipe.Climbs = cmp.Or(o.Climbs, defaultClimbs(recipe))
	case Extreme:
		recipe.Extreme, recipe.Climbs = true, cmp.Or(o.Climbs, defaultExtremeClimbs)
	case Varied:
		recipe.Extreme, recipe.Varied, recipe.Climbs = true, true, cmp.Or(o.Climbs, defaultVariedClimbs)
	case Planted:
		recipe.Planted = true
	default:
		return recipe, fmt.Errorf("no difficulty %q: the choices are easy, minimal, hard, extreme, varied and planted", o.Difficulty)
	}
	if o.Climbs != 0 && recipe.Climbs == 0 {
		return recipe, errors.New("climbs apply only to the difficulties hard, extreme and varied")
	}
	if o.Count < 0 {
		return recipe, fmt.Errorf("cannot generate %d puzzles", o.Count)
	}
	if o.Skip < 0 {
		return recipe, fmt.Errorf("cannot skip %d puzzles", o.Skip)
	}
	return recipe, cmp.Or(o.Shard.Check(), recipe.Check())
}

const defaultExtremeClimbs, defaultVariedClimbs = 10, 500

// defaultClimbs falls as boards grow, since each climb takes longer.
func defaultClimbs(recipe generate.Recipe) int {
	switch size := recipe.Graph.Size(); {
	case size == 4:
		return 20
	case size > 16:
		return 3
	case size > 12:
		return 10
	case size > 9:
		return 30
	case len(recipe.Plant) > 0 || !recipe.Graph.HasOnlyUnitsAndCages():
		return 20
	case recipe.Killer:
		return 50
	case size == 9:
		return 150
	}
	return 200
}

// variantRecipe parts the words that ask for new regions, cages or rules from the terms that hold for every puzzle.
func variantRecipe(size int, variant string) (recipe generate.Recipe, err error) {
	var terms []string
	layout := ""
	for term := range strings.FieldsSeq(variant) {
		word := strings.ToLower(term)
		recipe.Classic = recipe.Classic || word == "classic"
		_, notTerm := graph.NewVariant(graph.Classic().Size(), word)
		switch {
		case word == "jigsaw":
			recipe.Jigsaw = true
		case word == "killer":
			recipe.Killer = true
		case word == "kropki":
			recipe.Plant = append(recipe.Plant, "nonconsecutive", "nonratio")
		case notTerm != nil && slices.Contains(graph.Plantable(), word):
			recipe.Plant = append(recipe.Plant, word)
		default:
			if name, _, _ := strings.Cut(word, "="); name == "boxes" || name == "latin" || name == "regions" || name == "disjoint" {
				layout = name
			}
			terms = append(terms, term)
		}
	}
	if recipe.Jigsaw {
		if layout != "" {
			return recipe, fmt.Errorf("the variant term jigsaw draws regions in place of boxes, so it does not go with %s", layout)
		}
		terms = append(terms, "latin")
	} else if slices.Contains(recipe.Plant, "futoshiki") {
		terms = append(terms, "latin")
	}
	recipe.Graph, err = graph.NewVariant(size, strings.Join(terms, " "))
	return recipe, err
}

// MaxRating is where the count of a generated puzzle's rating stops: at 100,000 above 9x9 and
// for variants, at 1,000 with lines, dots or sums, and otherwise never.
func MaxRating(g *graph.Graph) int { return generate.MaxRating(g) }

// Generate yields puzzles, each with its only solution and its search.Rating up to [MaxRating], in constant memory.
//
// Record i of a set depends only on i and on the options
// other than Count, Skip, Shard and Threads, on every platform. An error, such as
// that of ctx, ends the sequence.
func Generate(ctx context.Context, options GenerateOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		recipe, err := options.recipe()
		if err != nil {
			yield(Record{}, err)
			return
		}
		work := func(ctx context.Context, indexes []int) generated {
			return generateBatch(ctx, recipe, options.Seed, indexes)
		}
		newWorker := func() func(context.Context, []int) generated { return work }
		for batch := range parallel.Map(ctx, options.Threads, options.batches(recipe), newWorker) {
			for _, record := range batch.records {
				if !yield(record, nil) {
					return
				}
			}
			if batch.err != nil {
				yield(Record{}, batch.err)
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Record{}, err)
		}
	}
}

// quickBatch is how many puzzles go to a thread at once, if each takes only microseconds.
const quickBatch = 32

// batches yields the indexes of the shard's records, keeping each family together.
func (o GenerateOptions) batches(recipe generate.Recipe) iter.Seq[[]int] {
	size := 1
	if recipe.Graph.Size() <= 9 && recipe.Climbs == 0 && recipe.MaxClues == 0 && o.Variant == "" {
		size = quickBatch
	}
	family := recipe.FamilySize()
	first, stride := max(o.Shard.Index-1, 0), max(o.Shard.Count, 1)
	if o.Skip > first {
		first = o.Skip + (stride-(o.Skip-first)%stride)%stride
	}
	return func(yield func([]int) bool) {
		var batch []int
		for i := first; o.Skip <= i && i < o.Count; i += stride {
			last := o.Count-i <= stride
			endsFamily := stride >= family-i%family
			batch = append(batch, i)
			if len(batch) >= size && endsFamily || last {
				if !yield(batch) || last {
					return
				}
				batch = nil
			}
		}
	}
}

// generated is a batch of records, cut short if err is set.
type generated struct {
	records []Record
	err     error
}

func generateBatch(ctx context.Context, recipe generate.Recipe, seed uint64, indexes []int) generated {
	records := make([]Record, 0, len(indexes))
	var family []generate.Result
	for at, i := range indexes {
		size := recipe.FamilySize()
		if at == 0 || i/size != indexes[at-1]/size {
			var err error
			if family, err = generate.Generate(ctx, recipe, seed, uint64(i/size)); err != nil {
				return generated{records, err}
			}
		}
		made := family[i%size]
		records = append(records, Record{Puzzle: made.Puzzle, Solution: made.Solution, Rating: float64(made.Rating), Rated: !recipe.Planted})
	}
	return generated{records: records}
}
