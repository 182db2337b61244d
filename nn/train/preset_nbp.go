package train

import (
	"encoding/json"

	"github.com/sudokugnn/sudokugnn/checkpoints"
)

// planted describes random full boards, classic or latin, with a range of clues.
func planted(count, size int, variant string, clues, maxClues int, balanced bool) generation {
	return generation{Count: count, Size: size, Difficulty: "planted", Variant: variant, Clues: clues, MaxClues: maxClues, Balanced: balanced}
}

// seeded gives each source a seed of its own, from first on.
func seeded(first uint64, sources ...checkpoints.Source) []checkpoints.Source {
	for i := range sources {
		sources[i].Generated.Seed = first + uint64(i)
	}
	return sources
}

// shippedNBP is the run that gives the embedded nbp.
func shippedNBP() checkpoints.Training {
	const recipe = `{"batch": 16, "spread": 0.06, "small_first": 1500, "lengthening": 0.00026, "flat_share": 0.3, "final_share": 0.2, "average_keep": 0.995}`
	colouring := func(colours, least, most int) generation {
		return generation{Count: 1000, Problem: "colouring", Colours: colours, Size: least, MaxSize: most}
	}
	// Most planted boards are near the share of clues at which their size is hardest.
	return checkpoints.Training{Preset: ShippedNBP, Steps: 2800, Seed: 1, Recipe: json.RawMessage(recipe), Data: seeded(far+100,
		generated("varied puzzles", 40, generation{Count: 1200, Size: 9, Difficulty: "varied", Family: 3}),
		generated("16x16 boards", 4, planted(500, 16, "classic", 80, 110, false)),
		generated("25x25 boards", 20, planted(1000, 25, "classic", 268, 296, false)),
		generated("36x36 boards", 15, planted(1000, 36, "classic", 610, 660, false)),
		generated("49x49 boards", 4, planted(400, 49, "classic", 1130, 1220, false)),
		generated("nearly empty 25x25 boards", 3, planted(200, 25, "classic", 1, 200, false)),
		generated("Latin squares of order 22", 6, planted(1000, 22, "latin", 260, 300, false)),
		generated("Latin squares of order 30", 18, planted(1000, 30, "latin", 550, 600, false)),
		generated("Latin squares of order 40", 15, planted(1000, 40, "latin", 1010, 1090, false)),
		generated("Latin squares of order 50", 8, planted(500, 50, "latin", 1550, 1750, false)),
		generated("balanced Latin squares of order 35", 8, planted(500, 35, "latin", 735, 805, true)),
		generated("nearly empty Latin squares of order 16", 2, planted(200, 16, "latin", 1, 80, false)),
		generated("nearly empty Latin squares of order 30", 4, planted(200, 30, "latin", 1, 320, false)),
		generated("nearly empty Latin squares of order 45", 1, planted(100, 45, "latin", 1, 700, false)),
		generated("killers", 16, generation{Count: 600, Size: 9, Variant: "killer"}),
		generated("thermometers", 2, generation{Count: 200, Size: 9, Variant: "thermo"}),
		generated("arrows", 2, generation{Count: 200, Size: 9, Variant: "arrow"}),
		generated("futoshiki", 3, generation{Count: 300, Size: 9, Variant: "futoshiki"}),
		generated("puzzles with a mix of rules", 5, generation{Count: 400, Size: 9, Difficulty: "planted"}),
		generated("graphs of 3 colours", 6, colouring(3, 100, 200)),
		generated("small graphs of 5 colours", 8, colouring(5, 30, 40)),
		generated("graphs of 5 colours", 16, colouring(5, 90, 200)),
		generated("blocked queens", 7, generation{Count: 500, Problem: "queens", Size: 20, MaxSize: 45}),
	)}
}

// Mix returns puzzles of several kinds, for a run of nbp that is given none. They take a second or two to make.
func Mix(seed uint64) []checkpoints.Source {
	return seeded(seed,
		generated("minimal puzzles", 1, generation{Count: 1000, Size: 9}),
		generated("puzzles with a mix of rules", 1, generation{Count: 100, Size: 9, Difficulty: "planted"}),
		generated("16x16 boards", 1, planted(200, 16, "classic", 90, 115, false)),
		generated("25x25 boards", 1, planted(100, 25, "classic", 240, 300, false)),
		generated("Latin squares of order 25", 1, planted(200, 25, "latin", 340, 390, false)),
		generated("graphs of 3 colours", 1, generation{Count: 200, Problem: "colouring", Size: 50, MaxSize: 200, Colours: 3}),
		generated("blocked queens", 1, generation{Count: 200, Problem: "queens", Size: 10, MaxSize: 30}),
	)
}
