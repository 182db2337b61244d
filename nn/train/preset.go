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
	switch name {
	case Quick:
		// These seeds are far from any that would be typed for a test set.
		t.Steps, t.Recipe, t.Data = 14000, json.RawMessage(`{"batch": 8}`), []checkpoints.Source{
			set("minimal puzzles", 2, generation{Count: 10000, Size: 9, Seed: 1<<32 + 1}),
			set("extreme puzzles", 4, generation{Count: 1000, Size: 9, Difficulty: "extreme", Climbs: 2, Family: 25, Seed: 1<<32 + 2}),
			set("puzzles of 20 clues", 2, generation{Count: 600, Size: 9, Clues: 20, Seed: 1<<32 + 3}),
		}
	case Shipped:
		t.Steps, t.Seed, t.Recipe, t.Data = 70000, 1, json.RawMessage(`{"batch": 16, "rate": 0.007}`), []checkpoints.Source{
			set("minimal puzzles", 6, generation{Count: 20000, Size: 9, Seed: 1}),
			set("hard puzzles", 2, generation{Count: 4000, Size: 9, Difficulty: "hard", Climbs: 25, Seed: 2}),
			set("extreme puzzles", 13, generation{Count: 5000, Size: 9, Difficulty: "extreme", Climbs: 2, Family: 25, Seed: 3}),
			set("puzzles of 20 clues", 10, generation{Count: 6000, Size: 9, Clues: 20, Seed: 4}),
			set("16x16 puzzles", 1, generation{Count: 600, Size: 16, Seed: 6}),
		}
	default:
		return Config{}, fmt.Errorf("%w: there is no preset %q: the choices are %s and %s", ErrOptions, name, Quick, Shipped)
	}
	return Config{Training: t, FormatVersion: formatVersion}, nil
}
