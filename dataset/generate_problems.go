package dataset

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
)

// ProblemKind is a kind of problem to generate.
type ProblemKind string

// The kinds of problem. Each is drawn around a solution, and may have many others.
const (
	// Colouring is a random graph, whose neighbours must differ in colour.
	Colouring ProblemKind = "colouring"
	// Queens is a chessboard with blocked squares, on which no two queens may attack each other.
	Queens ProblemKind = "queens"
)

// Range holds the numbers from Min to Max.
type Range struct{ Min, Max float64 }

// ProblemOptions describes a set of problems. Only Kind and Count are needed.
type ProblemOptions struct {
	Kind ProblemKind
	// Count is the number of problems in the whole set, over all shards.
	Count int
	// MinSize and MaxSize bound the number of vertices or queens. The defaults are 30 to 130
	// vertices, and 8 to 28 queens.
	MinSize, MaxSize int
	// Density bounds a graph's mean degree, or the share of squares that are blocked. The default
	// lies near the threshold at which random problems cease to have a solution: for three
	// colours a degree of 3.4 to 4.7, and for queens 4 to 7 open squares in a row.
	Density *Range
	// Colours is the number of a graph's colours. The default is 3.
	Colours int
	// Seed chooses the set.
	Seed uint64
	// Skip leaves out the records before this index, and changes no other.
	Skip int
	// Shard is the part of the set to make. The default is all of it.
	Shard Shard
}

// maxQueens keeps an open board within cover.MaxCandidates.
const maxQueens = 700

// Check returns the error with which [GenerateProblems] would refuse the options, if any.
func (o ProblemOptions) Check() error {
	o = o.withDefaults()
	switch d := o.Density; {
	case o.Count < 0 || o.Skip < 0:
		return fmt.Errorf("cannot generate %d problems, skipping %d", o.Count, o.Skip)
	case o.MinSize > o.MaxSize:
		return fmt.Errorf("the sizes run down, from %d to %d", o.MinSize, o.MaxSize)
	case d != nil && !(0 <= d.Min && d.Min <= d.Max):
		return fmt.Errorf("the densities must rise from 0 or more, and not from %v to %v", d.Min, d.Max)
	case o.Kind == Colouring:
		return cmp.Or(o.checkColouring(), o.Shard.Check())
	case o.Kind == Queens:
		return cmp.Or(o.checkQueens(), o.Shard.Check())
	}
	return fmt.Errorf("no kind of problem %q: the choices are %s and %s", o.Kind, Colouring, Queens)
}

func (o ProblemOptions) withDefaults() ProblemOptions {
	least, most := 8, 28
	if o.Kind == Colouring {
		least, most, o.Colours = 30, 130, cmp.Or(o.Colours, 3)
	}
	o.MaxSize = cmp.Or(o.MaxSize, max(most, o.MinSize))
	o.MinSize = cmp.Or(o.MinSize, min(least, o.MaxSize))
	return o
}

func (o ProblemOptions) checkColouring() error {
	if o.Colours < 2 || o.MinSize < 2 {
		return errors.New("a graph needs at least 2 colours and 2 vertices")
	}
	if err := problems.CheckGraph(o.MaxSize, 0, o.Colours); err != nil {
		return err
	}
	if most := 2 * float64(problems.MostEdges(o.MinSize, o.Colours)) / float64(o.MinSize); o.Density != nil && o.Density.Max > most {
		return fmt.Errorf("a graph of %d vertices in %d colours has a mean degree of at most %.4g", o.MinSize, o.Colours, most)
	}
	_, edges := o.edges(o.MaxSize)
	return problems.CheckGraph(o.MaxSize, edges, o.Colours)
}

func (o ProblemOptions) checkQueens() error {
	switch {
	case o.Colours != 0:
		return errors.New("colours apply only to colouring")
	case o.MinSize < 4 || o.MaxSize > maxQueens:
		return fmt.Errorf("there must be from 4 to %d queens", maxQueens)
	case o.Density != nil && o.Density.Max > 1-1/float64(o.MinSize):
		return fmt.Errorf("with %d queens, the share of blocked squares is at most %.4g", o.MinSize, 1-1/float64(o.MinSize))
	}
	return nil
}

// edges bounds the number of a graph's edges.
func (o ProblemOptions) edges(vertices int) (least, most int) {
	threshold := problems.Threshold(o.Colours)
	degree := cmp.Or(o.Density, &Range{0.75 * threshold, 1.05 * threshold})
	return degree.times(float64(vertices)/2, problems.MostEdges(vertices, o.Colours))
}

// blocked bounds the number of blocked squares.
func (o ProblemOptions) blocked(size int) (least, most int) {
	if o.Density == nil {
		return size * max(size-7, 0), size * (size - 4)
	}
	return o.Density.times(float64(size*size), size*(size-1))
}

func (r Range) times(factor float64, limit int) (least, most int) {
	return min(int(math.Round(r.Min*factor)), limit), min(int(math.Round(r.Max*factor)), limit)
}

// Record returns record i of the set, whatever Count, Skip and Shard are.
func (o ProblemOptions) Record(i int) (Record, error) {
	if err := o.Check(); err != nil {
		return Record{}, err
	}
	o = o.withDefaults()
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], o.Seed)
	binary.LittleEndian.PutUint64(seed[8:], uint64(i))
	random := rand.New(rand.NewChaCha8(seed))
	draw := func(least, most int) int { return least + random.IntN(most-least+1) }

	var p problems.Problem
	var err error
	if size := draw(o.MinSize, o.MaxSize); o.Kind == Colouring {
		p, err = problems.Colouring(random, size, draw(o.edges(size)), o.Colours)
	} else {
		p, err = problems.Queens(random, size, draw(o.blocked(size)))
	}
	if err != nil {
		return Record{}, err
	}
	p.Name = fmt.Sprintf("%s %d: %s", o.Kind, i, p.Name)
	return Record{Problem: &p}, nil
}

// GenerateProblems yields problems, each with a solution, in constant memory.
//
// Record i of a set depends only on i and on the options other than Count, Skip and Shard, on
// every platform. An error, such as that of ctx, ends the sequence.
func GenerateProblems(ctx context.Context, options ProblemOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if err := options.Check(); err != nil {
			yield(Record{}, err)
			return
		}
		for i := options.Skip; i < options.Count; i++ {
			if err := ctx.Err(); err != nil {
				yield(Record{}, err)
				return
			}
			if !options.Shard.Holds(i) {
				continue
			}
			if record, err := options.Record(i); !yield(record, err) || err != nil {
				return
			}
		}
	}
}
