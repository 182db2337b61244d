package train

import (
	"fmt"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// A run of format version 1 does not record its recipe, so it stands for these
// constants. They must never change. A better default goes in DefaultRecipe, and
// a new setting gets the value here under which it does nothing.
func version1Recipe() Recipe {
	return Recipe{
		OptimizerSettings: nn.OptimizerSettings{
			Optimizer: nn.Adam, WeightDecay: 0.01, Momentum: 0.9, AdamDecay: 0.99, AdamEpsilon: 1e-8, MuonIterations: 5, Clip: 1,
		},
		WarmUpSteps: 50, FlatShare: 0.3, FinalShare: 0.005, AverageKeep: 0.99,
		Validations: 10, ValidationRounds: 64, HeldOutEvery: 10, MaxHeldOut: 200,
		PoolRecipe: PoolRecipe{
			Rounds: 16, PoolTurns: 16, PoolPuzzles: 1024, PoolMegabytes: 1e6, Life: 256, StayChance: 0.25,
			HintedShare: 0.3, MaxHint: 1.2, MinHintLife: 64, MaxHintLife: 512,
		},
		GuessRecipe: GuessRecipe{GuessChance: 0.6, TrueGuessShare: 0.6, DeadWeight: 0.04, NoticedDead: 0.98, MaxWrongSteps: 12},
	}
}

func version1RecipeOf(arch nn.Architecture, training checkpoints.Training) Recipe {
	recipe := version1Recipe()
	recipe.Batch, recipe.Rate = training.Batch, training.Rate
	// Only a recurrent model took every size, and only it had Muon.
	if arch.Size == 0 {
		recipe.Optimizer = nn.Muon
	}
	return recipe
}

// fillInVersion1 adds what a configuration of version 1 leaves unsaid. Of
// generated puzzles it has only a name, out of these few.
func (c *Config) fillInVersion1() {
	c.FormatVersion, c.Architecture = 1, c.Explicit()
	if len(c.Data) != 1 {
		return
	}
	source := &c.Data[0]
	for _, difficulty := range []string{"easy", "minimal", "hard", "extreme"} {
		for _, size := range []int{4, 6, 9, 12, 16, 25} {
			if source.Name == fmt.Sprintf("generated %s puzzles of size %d", difficulty, size) {
				source.Generated = checkpoints.Generation{Count: source.Puzzles, Size: size, Difficulty: difficulty, Seed: ^c.Seed}
			}
		}
	}
}
