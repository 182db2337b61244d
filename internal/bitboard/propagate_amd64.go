//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

// propagateAVX2 equals [Grid.propagatePlain]. The rules only ever remove
// candidates, so any order of applying them ends with the same grid.
//
//go:noescape
func propagateAVX2(grid *Grid) bool

func (g *Grid) propagate() bool {
	if cpu.X86.HasAVX2 {
		return propagateAVX2(g)
	}
	return g.propagatePlain()
}
