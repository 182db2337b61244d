package compose

import (
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Recipe describes puzzles to compose. It takes only one of Singles, Minimal and Climbs.
type Recipe struct {
	Graph *graph.Graph
	// Singles asks for puzzles that naked and hidden singles solve.
	Singles bool
	// Minimal asks for puzzles from which no clue can go, even with a range of clues.
	Minimal bool
	// Climbs is the most steps to take in making each puzzle harder.
	Climbs int
	// Extreme has the climb keep to 9x9 puzzles that probing cannot solve, and
	// Family is how many of them one climb gives.
	Extreme bool
	Family  int
	// With both bounds 0, clues are removed for as long as the puzzle stays unique.
	MinClues, MaxClues int
}

// MaxFamily is the most puzzles that one climb may give.
const MaxFamily = 1000

// FamilySize is how many puzzles [Compose] returns.
func (r Recipe) FamilySize() int { return max(r.Family, 1) }

// reach is the numbers of clues that are found within a second or so, as measured.
type reach struct {
	fewest int
	// fewestQuickly is as low as a range goes if it offers more clues too.
	fewestQuickly              int
	fewestMinimal, mostMinimal int
	// shakes is how long one full board is tried; poor boards are common on small sizes.
	shakes int
}

var reachBySize = map[int]reach{
	4:  {4, 4, 4, 6, 200},
	6:  {8, 9, 8, 13, 2000},
	9:  {19, 20, 19, 30, 20_000},
	12: {42, 45, 42, 51, 2000},
	16: {84, 88, 88, 94, 1000},
	25: {256, 264, 262, 268, 300},
}

func (r Recipe) reach() reach {
	if known, ok := reachBySize[r.Graph.Size()]; ok {
		return known
	}
	return reach{mostMinimal: r.Graph.Cells(), shakes: 100}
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
	case r.Extreme && (r.Graph != graph.Classic() || r.boundsClues() || r.Climbs == 0):
		return errors.New("extreme puzzles are climbed, 9x9, and take no range of clues")
	case r.Family < 0 || r.Family > MaxFamily || r.Family > 1 && !r.Extreme:
		return fmt.Errorf("only extreme puzzles come in families, of at most %d", MaxFamily)
	case !r.boundsClues():
		return nil
	}
	size, cells := r.Graph.Size(), r.Graph.Cells()
	known := r.reach()
	kind, fewest, most := "", known.fewest, cells
	if r.Minimal {
		kind, fewest, most = "minimal ", known.fewestMinimal, known.mostMinimal
	}
	switch {
	case r.MinClues < 0 || r.MinClues > r.MaxClues:
		return fmt.Errorf("from %d to %d is not a range of clues", r.MinClues, r.MaxClues)
	case r.MaxClues > cells:
		return fmt.Errorf("%d clues do not fit on a %dx%d board, which has %d cells", r.MaxClues, size, size, cells)
	case r.MaxClues < fewest:
		return fmt.Errorf("%d clues are out of reach: %s%dx%d puzzles can be generated with %d or more", r.MaxClues, kind, size, size, fewest)
	case r.MinClues > most:
		return fmt.Errorf("%d clues are out of reach: minimal %dx%d puzzles can be generated with at most %d "+
			"(give no difficulty to get puzzles that have clues to spare)", r.MinClues, size, size, most)
	}
	return nil
}
