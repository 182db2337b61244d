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
	return checkpoints.Training{Preset: ShippedNBP, Steps: 6000, Seed: 1, Recipe: json.RawMessage(`{"batch": 8}`), Data: seeded(far+100,
		generated("easier 25x25 boards", 1, planted(500, 25, "classic", 200, 260, false)),
		generated("25x25 boards", 2, planted(500, 25, "classic", 270, 300, false)),
		generated("36x36 boards", 2, planted(500, 36, "classic", 635, 680, false)),
		generated("balanced 36x36 boards", 1, planted(300, 36, "classic", 648, 684, true)),
		generated("Latin squares of order 30", 1, planted(500, 30, "latin", 540, 600, false)),
		generated("Latin squares of order 40", 1, planted(300, 40, "latin", 1030, 1100, false)),
		generated("balanced Latin squares of order 40", 1, planted(300, 40, "latin", 1040, 1120, true)),
		generated("nearly empty Latin squares of order 22", 0.5, planted(200, 22, "latin", 20, 150, false)),
		generated("varied puzzles", 2, generation{Count: 1000, Size: 9, Difficulty: "varied", Family: 5}),
		generated("killers", 1, generation{Count: 500, Size: 9, Variant: "killer"}),
		generated("thermometers", 0.5, generation{Count: 300, Size: 9, Variant: "thermo"}),
		generated("arrows", 0.5, generation{Count: 200, Size: 9, Variant: "arrow"}),
		generated("futoshiki", 0.5, generation{Count: 300, Size: 9, Variant: "futoshiki"}),
		generated("graphs of 3 colours", 1, generation{Count: 500, Problem: "colouring", Size: 100, MaxSize: 300, Colours: 3}),
		generated("graphs of 5 colours", 1, generation{Count: 500, Problem: "colouring", Size: 60, MaxSize: 200, Colours: 5}),
		generated("blocked queens", 1, generation{Count: 500, Problem: "queens", Size: 12, MaxSize: 50}),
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
