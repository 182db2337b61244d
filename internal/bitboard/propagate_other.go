//go:build !amd64 || purego

package bitboard

func (g *Grid) propagate() bool { return g.propagatePlain() }
