package generate

import (
	"errors"
	"fmt"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Recipe describes puzzles to generate. It takes only one of Singles, Minimal and Climbs.
type Recipe struct {
	Graph *graph.Graph
	// Jigsaw draws regions for each puzzle, and needs a Graph that is latin.
	// Killer draws cages over the cells that are in none, and gives no clues.
	Jigsaw, Killer bool
	// Plant names rules to draw over each puzzle's solution. Planted does without the proof
	// that there is no other solution, and draws a mix of rules if Plant names none, unless Classic is set.
	Plant            []string
	Planted, Classic bool
	// Balanced leaves a planted puzzle as many blanks in each row and column.
	Balanced bool
	// Singles asks for puzzles that naked and hidden singles solve.
	Singles bool
	// Minimal asks for puzzles from which no clue can go, even with a range of clues.
	Minimal bool
	// Climbs is the most steps to take in making each puzzle harder.
	Climbs int
	// Extreme has the climb keep to 9x9 puzzles that probing cannot solve, and
	// Family is how many of them one climb gives. Varied makes it a short one that may not get there.
	Extreme, Varied bool
	Family          int
	// With both bounds 0, clues are removed for as long as the puzzle stays unique.
	MinClues, MaxClues int
}

// MaxFamily is the most puzzles that one climb may give.
const MaxFamily = 1000

// FamilySize is how many puzzles [Generate] returns.
func (r Recipe) FamilySize() int { return max(r.Family, 1) }

// reach has the numbers of clues that are found within a second or so, as measured, and the effort to spend.
type reach struct {
	fewest int
	// fewestQuickly is the fewest clues to draw from a range that also allows more.
	fewestQuickly              int
	fewestMinimal, mostMinimal int
	// shakes is how long one full board is tried; poor boards are common on small sizes.
	shakes int
	// attempts is how many full boards are tried before a number of clues is given up.
	attempts int
	// guessed says that these numbers were not measured, so that any in a range must do.
	guessed bool
}

// reachBySize is for classic boards.
var reachBySize = map[int]reach{
	4:  {4, 4, 4, 6, 200, 100, false},
	6:  {8, 9, 8, 13, 2000, 100, false},
	9:  {19, 20, 19, 30, 20_000, 100, false},
	12: {42, 45, 42, 51, 2000, 100, false},
	16: {84, 88, 88, 94, 1000, 100, false},
	25: {256, 264, 262, 268, 300, 100, false},
}

func (r Recipe) reach() reach {
	size := r.Graph.Size()
	if known, ok := reachBySize[size]; ok && r.isClassic() {
		return known
	}
	guess := reach{mostMinimal: r.Graph.Cells(), shakes: 200, attempts: 20, guessed: true}
	if size > 9 {
		guess.shakes, guess.attempts = 20, 3
	}
	if r.Graph.Cages() == 0 && r.Graph.HasOnlyUnitsAndCages() && !r.plants() {
		// Two digits that no clue shows could be swapped.
		guess.fewest, guess.fewestMinimal = size-1, size-1
	}
	return guess
}

func (r Recipe) isClassic() bool { return r.Graph.IsClassic() && !r.Killer && !r.plants() }

func (r Recipe) plants() bool { return r.Planted || len(r.Plant) > 0 }

// walks reports whether the recipe is for a planted classic board or Latin square that comes
// of a random walk. Search fills the others, since the puzzles of their seeds must not change.
func (r Recipe) walks() bool {
	switch g := r.Graph; {
	case !r.Planted || r.Jigsaw || r.Killer || len(r.Plant) > 0:
		return false
	case g.IsLarge():
		return true
	case g.IsLatin():
		return r.Balanced || r.boundsClues() && !r.Classic
	default:
		return g.IsClassic() && r.Classic && r.Balanced
	}
}

func (r Recipe) boundsClues() bool { return r.MinClues != 0 || r.MaxClues != 0 }

func hasBoxes(size int) bool {
	_, err := graph.OfSize(size)
	return err == nil
}

// Check returns an error if the recipe cannot be followed.
func (r Recipe) Check() error {
	switch {
	case r.Graph.IsLarge() && (r.Jigsaw || r.Killer || len(r.Plant) > 0):
		return fmt.Errorf("above %[1]dx%[1]d a board is classic or latin, and has no other rule", graph.MaxSize)
	case r.Graph.IsLarge() && !r.Planted:
		return fmt.Errorf("above %[1]dx%[1]d the only difficulty is planted, whose puzzles may have many solutions", graph.MaxSize)
	case r.Balanced && (!r.Planted || r.Killer):
		return errors.New("only the difficulty planted can be balanced, and not for a killer")
	case r.Climbs < 0:
		return fmt.Errorf("cannot climb %d times", r.Climbs)
	case r.Extreme && (r.Graph != graph.Classic() || r.Killer || r.plants() || r.boundsClues()):
		return errors.New("extreme and varied puzzles are climbed, classic 9x9, and take no range of clues")
	case r.Family < 0 || r.Family > MaxFamily || r.Family > 1 && !r.Extreme:
		return fmt.Errorf("only extreme and varied puzzles come in families, of at most %d", MaxFamily)
	case r.Jigsaw && r.Graph.Size() > largestFreeJigsaw && !hasBoxes(r.Graph.Size()):
		return fmt.Errorf("jigsaws of a prime size can be generated up to %[1]dx%[1]d", largestFreeJigsaw)
	case r.Killer && r.Graph.Size() > largestKiller:
		return fmt.Errorf("killers can be generated up to %[1]dx%[1]d", largestKiller)
	case r.Killer && r.boundsClues():
		return errors.New("killers are generated without givens, so they take no number of clues")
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
