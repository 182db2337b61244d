package problems

import "github.com/sudokugnn/sudokugnn/graph"

// OfBoard lists a board as a problem. Its first options are the digits that its cells may
// hold, and each starts with items such as r1c2 and row1=5. The solution may be the zero Board.
func OfBoard(name string, puzzle, solution graph.Board) (Problem, error) {
	listing, chosen := listingOf(puzzle.Problem(), solution.Values(), boardNames(puzzle.Graph()))
	return listing.problem(name, chosen)
}

func boardNames(g *graph.Graph) naming {
	size, plain := g.Size(), plainNames(0)
	hasBoxes := g.RegionOf(0) >= 0
	return naming{
		func(v int) item {
			if v < g.Cells() {
				return itemf("r%dc%d", v/size+1, v%size+1)
			}
			return plain.variable(v)
		},
		func(unit int) item {
			switch house, digit := unit/size, unit%size+1; {
			case house < size:
				return itemf("row%d=%d", house+1, digit)
			case house < 2*size:
				return itemf("col%d=%d", house-size+1, digit)
			case house < 3*size && hasBoxes:
				return itemf("box%d=%d", house-2*size+1, digit)
			case house < g.Units():
				return itemf("h%d=%d", house+1, digit)
			}
			return plain.unit(unit)
		},
	}
}
