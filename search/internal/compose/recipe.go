package compose

import (
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Recipe is documented as search.Recipe.
type Recipe struct {
	Graph              *graph.Graph
	Singles, Minimal   bool
	Climbs             int
	MinClues, MaxClues int
}

// reach is the numbers of clues that are found in reasonable time, as measured.
type reach struct {
	fewest, fewestBySingles int
	mostMinimal             int
}

var reachBySize = map[int]reach{
	4:  {4, 4, 6},
	6:  {8, 8, 13},
	9:  {19, 19, 30},
	12: {43, 44, 55},
	16: {90, 94, 98},
	25: {275, 285, 290},
}

// reach returns the fewest and the most clues that can be asked of the recipe.
func (r Recipe) reach() (fewest, most int) {
	known, ok := reachBySize[r.Graph.Size()]
	if !ok {
		return 1, r.Graph.Cells()
	}
	switch {
	case r.Singles:
		return known.fewestBySingles, r.Graph.Cells()
	case r.Minimal:
		return known.fewest, known.mostMinimal
	}
	return known.fewest, r.Graph.Cells()
}

func (r Recipe) boundsClues() bool { return r.MinClues != 0 || r.MaxClues != 0 }

// Check returns an error if the recipe cannot be followed.
func (r Recipe) Check() error {
	switch {
	case r.Graph == nil:
		return errors.New("the recipe has no graph")
	case r.Climbs < 0:
		return fmt.Errorf("cannot climb %d times", r.Climbs)
	case r.Singles && (r.Minimal || r.Climbs > 0), r.Minimal && r.Climbs > 0:
		return errors.New("a recipe takes only one of Singles, Minimal and Climbs")
	case !r.boundsClues():
		return nil
	}
	size, cells := r.Graph.Size(), r.Graph.Cells()
	fewest, most := r.reach()
	switch {
	case r.MinClues < 0 || r.MinClues > r.MaxClues:
		return fmt.Errorf("from %d to %d is not a range of clues", r.MinClues, r.MaxClues)
	case r.MaxClues > cells:
		return fmt.Errorf("%d clues do not fit on a %dx%d board, which has %d cells", r.MaxClues, size, size, cells)
	case r.MaxClues < fewest:
		return fmt.Errorf("%d clues are out of reach: such %dx%d puzzles can be generated with %d or more", r.MaxClues, size, size, fewest)
	case r.MinClues > most:
		return fmt.Errorf("%d clues are out of reach: minimal %dx%d puzzles can be generated with at most %d "+
			"(give no difficulty to get puzzles that have clues to spare)", r.MinClues, size, size, most)
	}
	return nil
}
