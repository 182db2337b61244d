package bitboard

func (g *Grid) propagate() bool { return g.propagatePlain() }
