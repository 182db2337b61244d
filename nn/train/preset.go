package train

import (
	"encoding/json"
	"fmt"

	"github.com/sudokugnn/sudokugnn/checkpoints"
)

// The names of the presets.
const (
	// Quick takes about 5 minutes on 2 cores.
	Quick = "quick"
	// Shipped makes the embedded model.
	Shipped = "shipped"
)

// Preset returns a whole run from nothing: its puzzles, its steps, its seed, and
// those settings of the recipe that it does not leave to the model. A run stores
// all of that, so a preset may improve without changing a run that is resumed.
func Preset(name string) (Config, error) {
	type generation = checkpoints.Generation
	set := func(name string, weight float64, g generation) checkpoints.Source {
		return checkpoints.Source{Name: "generated " + name, Puzzles: g.Count, Weight: weight, Generated: g}
	}
	t := checkpoints.Training{Preset: name}
	// These seeds are far from any that would be typed for a test set.
	const far = 1 << 32
	// Branch gives the network 8 rounds to think about a guess.
	const shortSteps = `"rounds": 8, "pool_turns": 32, "max_wrong_steps": 16`
	switch name {
	case Quick:
		t.Steps, t.Recipe, t.Data = 24000, json.RawMessage(`{"batch": 8, `+shortSteps+`}`), []checkpoints.Source{
			set("minimal puzzles", 2, generation{Count: 10000, Size: 9, Seed: far + 1}),
			set("varied puzzles", 7, generation{Count: 2400, Size: 9, Difficulty: "varied", Family: 2, Seed: far + 2}),
			set("puzzles of 20 clues", 1, generation{Count: 500, Size: 9, Clues: 20, Seed: far + 3}),
		}
	case Shipped:
		t.Steps, t.Seed, t.Recipe = 115000, 1, json.RawMessage(`{"batch": 16, "average_keep": 0.998, `+shortSteps+`}`)
		t.Data = []checkpoints.Source{
			set("minimal puzzles", 30, generation{Count: 20000, Size: 9, Seed: far + 1}),
			set("varied puzzles", 130, generation{Count: 8000, Size: 9, Difficulty: "varied", Family: 2, Seed: far + 2}),
			set("puzzles of 20 clues", 50, generation{Count: 3000, Size: 9, Clues: 20, Seed: far + 3}),
			set("varied puzzles from long climbs", 60, generation{Count: 2000, Size: 9, Difficulty: "varied", Climbs: 2000, Family: 5, Seed: far + 4}),
			set("killers", 12, generation{Count: 2000, Size: 9, Variant: "killer", Seed: far + 5}),
			set("jigsaws", 10, generation{Count: 1000, Size: 9, Variant: "jigsaw", Seed: far + 6}),
			set("windoku jigsaws", 8, generation{Count: 1000, Size: 9, Variant: "jigsaw windoku", Seed: far + 7}),
			set("diagonal puzzles", 4, generation{Count: 2000, Size: 9, Variant: "diagonal", Seed: far + 8}),
			set("disjoint puzzles", 3, generation{Count: 2000, Size: 9, Variant: "disjoint", Seed: far + 9}),
			set("16x16 puzzles", 5, generation{Count: 300, Size: 16, Seed: far + 10}),
			set("diagonal jigsaws", 10, generation{Count: 800, Size: 9, Variant: "jigsaw diagonal", Seed: far + 11}),
		}
	default:
		return Config{}, fmt.Errorf("%w: there is no preset %q: the choices are %s and %s", ErrOptions, name, Quick, Shipped)
	}
	return Config{Training: t, FormatVersion: formatVersion}, nil
}
