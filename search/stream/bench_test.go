package stream

import "testing"

// goals runs a benchmark to the first solution and to exhaustion.
func goals(b *testing.B, name string, search func(b *testing.B, all bool)) {
	b.Run("first/"+name, func(b *testing.B) { search(b, false) })
	b.Run("all/"+name, func(b *testing.B) { search(b, true) })
}

// BenchmarkSolutions times whole calls, on both sides with the choice of the cell order.
func BenchmarkSolutions(b *testing.B) {
	puzzle := parse(b, sample)
	goals(b, "stream", func(b *testing.B, all bool) {
		for b.Loop() {
			for _, err := range Solutions(b.Context(), puzzle) {
				if err != nil {
					b.Fatal(err)
				}
				if !all {
					break
				}
			}
		}
	})
	goals(b, "backtracker", func(b *testing.B, all bool) {
		for b.Loop() {
			backtrack(puzzle.Graph(), newBoard(puzzle), stageOrder(puzzle), func(*board) bool { return all })
		}
	})
}

// BenchmarkRowOrder times the search alone, on a tree large enough to hide the set-up.
func BenchmarkRowOrder(b *testing.B) {
	puzzle := parse(b, sample)
	order := rowOrder(puzzle)
	goals(b, "stream", func(b *testing.B, all bool) {
		for b.Loop() {
			for range pipeline(b.Context(), puzzle, order, new(int)) {
				if !all {
					break
				}
			}
		}
	})
	goals(b, "backtracker", func(b *testing.B, all bool) {
		for b.Loop() {
			backtrack(puzzle.Graph(), newBoard(puzzle), order, func(*board) bool { return all })
		}
	})
}
