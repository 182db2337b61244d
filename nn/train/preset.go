package train

import (
	"encoding/json"
	"fmt"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// The names of the presets.
const (
	// Quick takes about 5 minutes on 2 cores.
	Quick = "quick"
	// Shipped makes the embedded recurrent.
	Shipped = "shipped"
	// ShippedNBP makes the embedded nbp.
	ShippedNBP = "shipped-nbp"
)

type generation = checkpoints.Generation

// The seeds of the presets are far from any that would be typed for a test set.
const far = 1 << 32

func generated(name string, weight float64, g generation) checkpoints.Source {
	return checkpoints.Source{Name: "generated " + name, Puzzles: g.Count, Weight: weight, Generated: g}
}

// Preset returns a whole run from nothing: its puzzles, its steps, its seed, and
// those settings of the recipe that it does not leave to the model. A run stores
// all of that, so a preset may improve without changing a run that is resumed.
func Preset(name string) (Config, error) {
	t := checkpoints.Training{Preset: name}
	// Branch gives the network 8 rounds to think about a guess.
	const shortSteps = `"rounds": 8, "pool_turns": 32, "max_wrong_steps": 16`
	switch name {
	case Quick:
		t.Steps, t.Recipe, t.Data = 24000, json.RawMessage(`{"batch": 8, `+shortSteps+`}`), []checkpoints.Source{
			generated("minimal puzzles", 2, generation{Count: 10000, Size: 9, Seed: far + 1}),
			generated("varied puzzles", 7, generation{Count: 2400, Size: 9, Difficulty: "varied", Family: 2, Seed: far + 2}),
			generated("puzzles of 20 clues", 1, generation{Count: 500, Size: 9, Clues: 20, Seed: far + 3}),
		}
	case Shipped:
		t.Steps, t.Seed, t.Recipe = 100000, 1, json.RawMessage(`{"batch": 16, "average_keep": 0.998, "oracle_conflicts": 200, "thinning": 0, `+shortSteps+`}`)
		t.Data = []checkpoints.Source{
			generated("minimal puzzles", 30, generation{Count: 20000, Size: 9, Seed: far + 1}),
			generated("varied puzzles", 140, generation{Count: 8000, Size: 9, Difficulty: "varied", Family: 2, Seed: far + 2}),
			generated("puzzles of 20 clues", 45, generation{Count: 3000, Size: 9, Clues: 20, Seed: far + 3}),
			generated("varied puzzles from long climbs", 70, generation{Count: 2000, Size: 9, Difficulty: "varied", Climbs: 2000, Family: 5, Seed: far + 4}),
			generated("killers", 12, generation{Count: 2000, Size: 9, Variant: "killer", Seed: far + 5}),
			generated("jigsaws", 6, generation{Count: 1000, Size: 9, Variant: "jigsaw", Seed: far + 6}),
			generated("windoku jigsaws", 4, generation{Count: 1000, Size: 9, Variant: "jigsaw windoku", Seed: far + 7}),
			generated("diagonal puzzles", 3, generation{Count: 2000, Size: 9, Variant: "diagonal", Seed: far + 8}),
			generated("disjoint puzzles", 2, generation{Count: 2000, Size: 9, Variant: "disjoint", Seed: far + 9}),
			generated("16x16 puzzles", 3, generation{Count: 300, Size: 16, Seed: far + 10}),
			generated("diagonal jigsaws", 4, generation{Count: 800, Size: 9, Variant: "jigsaw diagonal", Seed: far + 11}),
			generated("6x6 puzzles with a mix of rules", 26, generation{Count: 8000, Size: 6, Difficulty: "planted", Seed: far + 12}),
			generated("puzzles with a mix of rules", 10, generation{Count: 4000, Size: 9, Difficulty: "planted", Seed: far + 13}),
			generated("futoshiki", 9, generation{Count: 1500, Size: 9, Variant: "futoshiki", Seed: far + 14}),
			generated("kropki", 1, generation{Count: 300, Size: 9, Variant: "kropki", Seed: far + 15}),
			generated("open 16x16 boards", 5, generation{Count: 1500, Size: 16, Difficulty: "planted", Variant: "classic", Clues: 102, Seed: far + 16}),
			generated("open 25x25 boards", 1, generation{Count: 400, Size: 25, Difficulty: "planted", Variant: "classic", Clues: 290, Seed: far + 17}),
			generated("graphs of 3 colours", 12, generation{Count: 3000, Problem: "colouring", Size: 30, MaxSize: 130, Colours: 3, Seed: far + 18}),
			generated("graphs of 5 colours", 16, generation{Count: 2500, Problem: "colouring", Size: 30, MaxSize: 110, Colours: 5, Seed: far + 19}),
			generated("blocked queens", 5, generation{Count: 2000, Problem: "queens", Size: 8, MaxSize: 30, Seed: far + 20}),
		}
	case ShippedNBP:
		return Config{Architecture: nn.Architecture{Name: nn.NBPName}, Training: shippedNBP(), FormatVersion: formatVersion}, nil
	default:
		return Config{}, fmt.Errorf("%w: there is no preset %q: the choices are %s, %s and %s", ErrOptions, name, Quick, Shipped, ShippedNBP)
	}
	return Config{Training: t, FormatVersion: formatVersion}, nil
}
