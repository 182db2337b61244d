package train

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// Recipe is the settings of a run. The tags give each its key, its range and
// its meaning, for the command line, the run's records and the manual.
type Recipe struct {
	BatchRecipe
	optim.Settings
	ScheduleRecipe
	PoolRecipe
	GuessRecipe
	EvolutionRecipe
}

// BatchRecipe is the part of a [Recipe] that sizes a step.
type BatchRecipe struct {
	Batch   int     `json:"batch" range:"[1,16384]" help:"puzzles in a step, over all ranks; nbp plays a group on each"`
	Rate    float64 `json:"rate" range:"(0,inf)" help:"the peak learning rate"`
	Augment bool    `json:"augment" help:"put each drawn puzzle through a random symmetry of its rules"`
}

// ScheduleRecipe is the part of a [Recipe] that spreads over the budget.
type ScheduleRecipe struct {
	WarmUpSteps int     `json:"warm_up_steps" range:"[0,1000000]" help:"steps in which the learning rate rises to its peak"`
	FlatShare   float64 `json:"flat_share" range:"[0,1]" help:"the share of the budget after which the rate falls in a line"`
	FinalShare  float64 `json:"final_share" range:"[0,1]" help:"the share of the peak under which the rate does not fall"`
	DecaySteps  int     `json:"decay_steps,omitempty" range:"[0,1000000000]" help:"the step at which that line would reach 0, whatever the budget; 0 is the end of the budget"`
	AverageKeep float64 `json:"average_keep" range:"[0,1)" help:"what a step keeps of the moving average that is saved; 0 saves the raw weights"`

	Validations      int `json:"validations" range:"[1,100]" help:"validations in a run, at even shares of the budget"`
	ValidationRounds int `json:"validation_rounds" range:"[1,1000000]" help:"the rounds that rollout gets for a puzzle in a validation"`
	HeldOutEvery     int `json:"held_out_every" range:"[2,1000000]" help:"without --validation, one puzzle in so many is held out"`
	MaxHeldOut       int `json:"max_held_out" range:"[1,1000000]" help:"the most that are held out; a large board counts as several"`
}

// EvolutionRecipe is the part of a [Recipe] for the model nbp.
type EvolutionRecipe = nbp.Settings

// PoolRecipe is the part of a [Recipe] for models that run in rounds.
type PoolRecipe struct {
	Rounds        int     `json:"rounds" range:"[1,1024]" help:"rounds that a step runs and back-propagates through; even for a model that takes guesses"`
	PoolTurns     int     `json:"pool_turns" range:"[1,1024]" help:"batches of puzzles in progress, which take turns"`
	PoolPuzzles   int     `json:"pool_puzzles" range:"[1,1000000]" help:"there are fewer turns if the pool would hold more puzzles than this"`
	PoolMegabytes float64 `json:"pool_megabytes" range:"(0,1000000]" help:"or if their states would take more memory than this"`
	Life          int     `json:"life" range:"[1,1000000]" help:"rounds for which a puzzle without hints stays"`
	StayChance    float64 `json:"stay_chance" range:"[0,1]" help:"the chance that a solved puzzle stays another step, to teach holding a solution"`
	HintedShare   float64 `json:"hinted_share" range:"[0,1]" help:"the share of puzzles that get hints: noise that leans toward the true digit"`
	MaxHint       float64 `json:"max_hint" range:"[0,100]" help:"how far the noise leans at the end of a hinted puzzle's life"`
	MinHintLife   int     `json:"min_hint_life" range:"[1,1000000]" help:"the shortest life of a hinted puzzle, in rounds"`
	MaxHintLife   int     `json:"max_hint_life" range:"[1,1000000]" help:"the longest"`

	OracleConflicts int     `json:"oracle_conflicts" range:"[0,1000000]" help:"the budget of the search for another solution of a puzzle that has many; 0 takes the given one for the only one"`
	RetargetChance  float64 `json:"retarget_chance" range:"[0,1]" help:"the chance after a step that the target of such a puzzle, if it has no hints, moves to a solution near the prediction"`
	Thinning        float64 `json:"thinning" range:"[0,1]" help:"the greatest share of its wrong candidates that a drawn problem loses, in a run of under 1,000 problems, lest they be learnt by heart"`
}

// GuessRecipe is the part of a [Recipe] for models that take guesses.
type GuessRecipe struct {
	GuessChance     float64 `json:"guess_chance" range:"[0,1]" help:"the chance of a guess after a step, in a puzzle without hints"`
	TrueGuessShare  float64 `json:"true_guess_share" range:"[0,1]" help:"the share of guesses taken from the solution; the rest are drawn from the beliefs"`
	DeadWeight      float64 `json:"dead_weight" range:"[0,100]" help:"the weight in the loss of noticing a wrong guess"`
	LookAheadWeight float64 `json:"look_ahead_weight" range:"[0,100]" help:"the weight in the loss of foreseeing how much a guess would settle"`
	NoticedDead     float64 `json:"noticed_dead" range:"[0,1]" help:"a wrongly guessed puzzle leaves when the model is this sure of it"`
	MaxWrongSteps   int     `json:"max_wrong_steps" range:"[0,1000000]" help:"or after so many more steps"`
}

// DefaultRecipe returns the recipe of a new run of a model, on few cores.
func DefaultRecipe(model nn.Model) Recipe {
	r := version1Recipe()
	if evolves(model.Architecture()) {
		r.Batch, r.Rate, r.ValidationRounds = 8, 1, 2000
		r.WarmUpSteps, r.FlatShare, r.FinalShare, r.AverageKeep = 0, 0.5, 0.25, 0.99
		return r
	}
	advice := nn.AdviceFor(model)
	r.Batch, r.Rate, r.Augment, r.Rounds = advice.Batch, advice.Rate, advice.Augment, cmp.Or(advice.Rounds, r.Rounds)
	r.Settings = optim.DefaultSettings(model.Weights())
	r.PoolMegabytes, r.LookAheadWeight, r.OracleConflicts, r.RetargetChance, r.Thinning = 128, 1, 1000, 1, 0.3
	return r
}

// Record returns, as a JSON object, the settings that a run of a model records.
func (r Recipe) Record(arch nn.Architecture) ([]byte, error) {
	if evolves(arch) {
		return json.Marshal(struct {
			BatchRecipe
			ScheduleRecipe
			EvolutionRecipe
		}{r.BatchRecipe, r.ScheduleRecipe, r.EvolutionRecipe})
	}
	return json.Marshal(struct {
		BatchRecipe
		optim.Settings
		ScheduleRecipe
		PoolRecipe
		GuessRecipe
	}{r.BatchRecipe, r.Settings, r.ScheduleRecipe, r.PoolRecipe, r.GuessRecipe})
}

// RecipeOf returns the recipe that a checkpoint or a [Config] records.
func RecipeOf(arch nn.Architecture, training checkpoints.Training) (Recipe, error) {
	// A setting that a run does not record came later, and so has its first value.
	recipe := version1RecipeOf(arch, training)
	if len(training.Recipe) == 0 {
		return recipe, nil
	}
	err := settings.Read(&recipe, training.Recipe)
	return recipe, err
}

// ReadRecipe reads a JSON object of settings, or a run's config.json, and returns
// a function for [Options].Recipe that makes those settings.
func ReadRecipe(path string) (func(*Recipe), error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, err = settingsIn(text); err == nil {
		err = settings.Read(new(Recipe), text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return func(r *Recipe) { _ = settings.Read(r, text) }, nil
}

// settingsIn returns the object of settings that a file is or holds.
func settingsIn(file []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	var members struct{ Recipe, Fingerprint json.RawMessage }
	if err != nil || json.Unmarshal(text, &members) != nil || members.Recipe == nil && members.Fingerprint == nil {
		return text, err
	}
	config, err := parseConfig(text)
	if err != nil || config.Recipe != nil {
		return config.Recipe, err
	}
	return json.Marshal(version1RecipeOf(config.Architecture, config.Training))
}

func (r Recipe) check(model nn.Model) error {
	if _, guesses := model.(nn.Guessing); guesses && r.Rounds%2 != 0 {
		return fmt.Errorf("rounds must be even for the model %s, not %d", model.Architecture().Name, r.Rounds)
	}
	if r.MinHintLife > r.MaxHintLife {
		return fmt.Errorf("min_hint_life, %d, is above max_hint_life, %d", r.MinHintLife, r.MaxHintLife)
	}
	return settings.Check(r)
}

// unusedSettings lists the keys that differ from the model's defaults, but mean nothing to it.
func (r Recipe) unusedSettings(model nn.Model) (keys []string) {
	defaults, used := DefaultRecipe(model), r
	if evolves(model.Architecture()) {
		used.Settings = defaults.Settings
	} else {
		used.EvolutionRecipe = defaults.EvolutionRecipe
	}
	if _, ok := model.(nn.Iterative); !ok {
		used.PoolRecipe = defaults.PoolRecipe
	}
	if _, ok := model.(nn.Guessing); !ok {
		used.GuessRecipe = defaults.GuessRecipe
	}
	for _, d := range r.differences(used) {
		keys = append(keys, d.name)
	}
	return keys
}

func (r Recipe) differences(other Recipe) (found []difference) {
	theirs := settings.List(other)
	for i, ours := range settings.List(r) {
		if ours != theirs[i] {
			found = append(found, difference{ours.Key, theirs[i].Value, ours.Value})
		}
	}
	return found
}

// learningRate is the rate of a step, counted from 1, when done (0 to below 1) of
// the run's budget is spent: a warm-up, a plateau, then a straight line down.
func (r *Recipe) learningRate(step int, done float64) float64 {
	if r.DecaySteps > 0 {
		done = float64(step-1) / float64(r.DecaySteps)
	}
	warmUp := min(1, float64(step)/float64(r.WarmUpSteps))
	return r.Rate * warmUp * max(r.FinalShare, min(1, (1-done)/(1-r.FlatShare)))
}

// averageKeep is the share of the moving average of the weights that a step
// leaves. It starts low, so that a short run forgets its random start.
func (r *Recipe) averageKeep(step int) float32 {
	return min(float32(r.AverageKeep), float32(step)/float32(step+9))
}

// A run of format version 1 does not record its recipe, so it stands for these
// constants. They must never change. A better default goes in DefaultRecipe, and
// a new setting gets the value here under which it does nothing.
func version1Recipe() Recipe {
	return Recipe{
		Settings: optim.Settings{
			Optimizer: nn.Adam, WeightDecay: 0.01, Momentum: 0.9, AdamDecay: 0.99, AdamEpsilon: 1e-8, MuonIterations: 5, Clip: 1,
		},
		ScheduleRecipe: ScheduleRecipe{
			WarmUpSteps: 50, FlatShare: 0.3, FinalShare: 0.005, AverageKeep: 0.99,
			Validations: 10, ValidationRounds: 64, HeldOutEvery: 10, MaxHeldOut: 200,
		},
		PoolRecipe: PoolRecipe{
			Rounds: 16, PoolTurns: 16, PoolPuzzles: 1024, PoolMegabytes: 1e6, Life: 256, StayChance: 0.25,
			HintedShare: 0.3, MaxHint: 1.2, MinHintLife: 64, MaxHintLife: 512,
		},
		GuessRecipe: GuessRecipe{GuessChance: 0.6, TrueGuessShare: 0.6, DeadWeight: 0.04, NoticedDead: 0.98, MaxWrongSteps: 12},
		// Every run that uses these records them.
		EvolutionRecipe: nbp.DefaultSettings(),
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
