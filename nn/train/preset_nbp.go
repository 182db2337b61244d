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
//
// Hard 9x9 puzzles come first and alone, since they teach it to stay fluid and mend its mistakes.
// Each larger size joins once the model can solve some of it. Before that, all it could learn there is to freeze early.
// The run ends with its rate at a half. Later steps fit the model to the horizon, and it then solves less in long attempts.
func shippedNBP() checkpoints.Training {
	const recipe = `{"batch": 16, "mean_rate": 0.9, "small_first": 0, "lengthening": 0.0006, "last_horizon": 2000, "flat_share": 0.26, "decay_steps": 1600}`
	since := func(step int, name string, weight float64, g generation) checkpoints.Source {
		source := generated(name, weight, g)
		source.Since = step
		return source
	}
	colouring := func(colours, least, most int) generation {
		return generation{Count: 1000, Problem: "colouring", Colours: colours, Size: least, MaxSize: most}
	}
	// Unless its name says otherwise, a planted board has about the share of clues at which its size is hardest.
	return checkpoints.Training{Preset: ShippedNBP, Steps: 1000, Seed: 1, Recipe: json.RawMessage(recipe), Data: seeded(far+100,
		since(0, "varied puzzles", 40, generation{Count: 1200, Size: 9, Difficulty: "varied", Family: 3}),
		since(150, "16x16 boards", 8, planted(500, 16, "classic", 80, 110, false)),
		since(300, "25x25 boards", 30, planted(1000, 25, "classic", 268, 296, false)),
		since(500, "36x36 boards", 24, planted(1000, 36, "classic", 610, 660, false)),
		since(550, "49x49 boards", 8, planted(400, 49, "classic", 1130, 1220, false)),
		since(500, "nearly empty 25x25 boards", 2, planted(200, 25, "classic", 1, 200, false)),
		since(150, "Latin squares of order 22", 14, planted(1000, 22, "latin", 260, 300, false)),
		since(250, "Latin squares of order 30", 24, planted(1000, 30, "latin", 550, 600, false)),
		since(450, "Latin squares of order 40", 16, planted(1000, 40, "latin", 1010, 1090, false)),
		since(500, "Latin squares of order 50", 8, planted(500, 50, "latin", 1550, 1750, false)),
		since(550, "balanced Latin squares of order 35", 8, planted(500, 35, "latin", 735, 805, true)),
		since(200, "nearly empty Latin squares of order 16", 3, planted(200, 16, "latin", 1, 80, false)),
		since(450, "nearly empty Latin squares of order 30", 4, planted(200, 30, "latin", 1, 320, false)),
		since(650, "nearly empty Latin squares of order 45", 2, planted(100, 45, "latin", 1, 700, false)),
		since(150, "killers", 10, generation{Count: 600, Size: 9, Variant: "killer"}),
		since(400, "thermometers", 2, generation{Count: 200, Size: 9, Variant: "thermo"}),
		since(400, "arrows", 2, generation{Count: 200, Size: 9, Variant: "arrow"}),
		since(300, "futoshiki", 2, generation{Count: 300, Size: 9, Variant: "futoshiki"}),
		since(400, "puzzles with a mix of rules", 4, generation{Count: 400, Size: 9, Difficulty: "planted"}),
		since(300, "graphs of 3 colours", 4, colouring(3, 100, 200)),
		since(150, "small graphs of 5 colours", 6, colouring(5, 30, 40)),
		since(400, "graphs of 5 colours", 20, colouring(5, 90, 200)),
		since(400, "blocked queens", 6, generation{Count: 500, Problem: "queens", Size: 20, MaxSize: 45}),
		since(250, "easy 25x25 boards", 10, planted(300, 25, "classic", 200, 260, false)),
		since(400, "easy 36x36 boards", 8, planted(300, 36, "classic", 500, 600, false)),
		since(400, "easy Latin squares of order 40", 4, planted(300, 40, "latin", 800, 1000, false)),
		since(600, "Latin squares of order 60", 4, planted(200, 60, "latin", 2350, 2560, false)),
		since(700, "64x64 boards", 2, planted(100, 64, "classic", 1970, 2200, false)),
		since(420, "more killers", 36, generation{Count: 1000, Size: 9, Variant: "killer"}),
		since(420, "more graphs of 5 colours", 10, colouring(5, 120, 256)),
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
