package search

import (
	"context"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/search/internal/compose"
)

// Recipe describes puzzles to compose. Package dataset makes whole sets from
// one, and is the usual way in.
type Recipe struct {
	// Graph is the board to fill.
	Graph *graph.Graph
	// Singles asks for puzzles that naked and hidden singles solve.
	Singles bool
	// Minimal asks for puzzles from which no clue can go, even with a range of clues.
	Minimal bool
	// Climbs is the most steps to take in making each puzzle harder. A recipe
	// takes only one of Singles, Minimal and Climbs.
	Climbs int
	// MinClues and MaxClues bound the number of clues. With both 0, clues are
	// removed for as long as the puzzle stays unique.
	MinClues, MaxClues int
}

// Composition is a puzzle that has been proved to have one solution.
type Composition struct {
	Puzzle, Solution graph.Board
	// Rating is the puzzle's [Rating]. On boards larger than 9x9 the count
	// stops at 100,000.
	Rating int
}

// Check returns an error if the recipe is contradictory or its clues are out of reach.
func (r Recipe) Check() error { return compose.Recipe(r).Check() }

// Compose returns a puzzle that depends only on the recipe, seed and index.
func (r Recipe) Compose(ctx context.Context, seed, index uint64) (Composition, error) {
	made, err := compose.Compose(ctx, compose.Recipe(r), seed, index)
	return Composition(made), err
}
