package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
)

// setting returns a function for Options.Recipe.
func setting(t *testing.T, assignments ...string) func(*Recipe) {
	return func(r *Recipe) {
		for _, assignment := range assignments {
			if err := settings.Set(r, assignment); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestEverySettingChangesWhatItShould(t *testing.T) {
	// In this run every event of an episode comes within a few steps.
	base := []string{"batch=4", "rounds=2", "pool_turns=2", "life=12", "min_hint_life=4", "max_hint_life=12", "warm_up_steps=2", "rate=0.05", "true_guess_share=0.3", "validations=2", "validation_rounds=4"}
	train := func(assignment ...string) ([]float32, []Validation) {
		_, options := small(t, nn.RecurrentName)
		model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 8}, 1)
		if err != nil {
			t.Fatal(err)
		}
		// Those with few clues have many solutions.
		options.Sources[0].Records = dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 40, Size: 6, Difficulty: dataset.Planted, Variant: "classic", MinClues: 8, MaxClues: 34})
		options.Sources = append(options.Sources, Source{Name: "queens", Weight: 0.3, Generate: checkpoints.Generation{Problem: "queens", Count: 4, Size: 6}})
		options.Dir, options.Batch, options.Recipe = "", 0, setting(t, slices.Concat(base, assignment)...)
		var validations []Validation
		options.Report = func(p Progress) {
			if p.Validation != nil {
				validations = append(validations, *p.Validation)
			}
		}
		mustRun(t, model, options)
		return model.Weights().Data, validations
	}
	values := map[string]string{
		"batch": "3", "rate": "0.04", "augment": "true", "optimizer": "adam", "weight_decay": "0", "momentum": "0.5", "adam_decay": "0.9",
		"adam_epsilon": "0.001", "muon_iterations": "2", "clip": "0.01", "warm_up_steps": "0", "flat_share": "1", "final_share": "0.5",
		"decay_steps": "3", "average_keep": "0", "validations": "7", "validation_rounds": "2", "held_out_every": "3", "max_held_out": "1",
		"rounds": "4", "pool_turns": "1", "pool_puzzles": "4", "pool_megabytes": "0.001", "life": "2", "stay_chance": "1",
		"hinted_share": "0", "max_hint": "0", "min_hint_life": "1", "max_hint_life": "100", "oracle_conflicts": "0", "retarget_chance": "0", "thinning": "0",
		"guess_chance": "0", "true_guess_share": "0", "dead_weight": "0", "look_ahead_weight": "0", "noticed_dead": "0", "max_wrong_steps": "0",
	}
	usualWeights, usualValidations := train()
	for _, s := range settings.List(Recipe{}) {
		if ofEvolution(s.Key) {
			continue
		}
		weights, validations := train(s.Key + "=" + values[s.Key])
		onlyValidation := strings.HasPrefix(s.Key, "validation")
		if slices.Equal(weights, usualWeights) != onlyValidation || onlyValidation && slices.Equal(validations, usualValidations) {
			t.Errorf("%s=%s does not change what it should", s.Key, values[s.Key])
		}
	}
}

func TestLessonsFollowTheRecipe(t *testing.T) {
	for share, wantHints := range map[string]bool{"0": false, "1": true} {
		model, options := small(t, nn.RecurrentName)
		options.Steps, options.Recipe = 3, setting(t, "rounds=6", "dead_weight=0.5", "hinted_share="+share)
		seeds, steps := map[uint64]bool{}, 0
		mustRun(t, tampered(model, func(lessons []nn.Lesson, _ []float32) {
			lesson := lessons[0]
			if seeds[lesson.Seed] || *lesson.DeadWeight != 0.5 || lesson.Rounds == 6 && (lesson.Noise != nil) != wantHints {
				t.Errorf("hinted_share=%s: got %+v", share, lesson)
			}
			seeds[lesson.Seed] = true
			if lesson.Rounds == 6 {
				steps++
			}
		}), options)
		if steps != 3*4 {
			t.Errorf("%d lessons had 6 rounds", steps)
		}
	}
}

func TestARunRecordsItsRecipeAndKeepsIt(t *testing.T) {
	model, options := small(t, nn.GCNName)
	var warnings []string
	options.Recipe, options.Warn = setting(t, "optimizer=muon", "hinted_share=0", "decay_steps=100"), func(w string) { warnings = append(warnings, w) }
	runUntil(t, 3, model, options)
	if len(warnings) != 1 || !strings.HasSuffix(warnings[0], "no effect on the model gcn: hinted_share") {
		t.Errorf("got warnings %q", warnings)
	}
	options.Resume, options.Recipe = true, setting(t, "optimizer=adam")
	if _, err := Run(t.Context(), model, options); !errors.Is(err, ErrOptions) || !strings.Contains(err.Error(), "optimizer muon, not adam") {
		t.Errorf("got %v", err)
	}
	options.Recipe = nil
	mustRun(t, model, options)
	var config struct{ Recipe map[string]any }
	err := json.Unmarshal(read(t, options.Dir, configFile), &config)
	if err != nil || config.Recipe["optimizer"] != "muon" || len(config.Recipe) != len(settings.List(Recipe{}))-len(settings.List(EvolutionRecipe{})) {
		t.Errorf("got %v (error %v)", config.Recipe, err)
	}
}

func TestReadRecipe(t *testing.T) {
	for text, want := range map[string]string{
		`{"rounds": 8}`:       "rounds=8",
		"\ufeff{\"life\": 5}": "life=5",
		"\xff\xfe{\x00\"\x00l\x00i\x00f\x00e\x00\"\x00:\x007\x00}\x00":           "life=7",
		`{"model": "gcn", "format_version": 2, "recipe": {"weight_decay": 0.5}}`: "weight_decay=0.5",
		string(read(t, fixtureRun, configFile)):                                  "optimizer=muon",
		`{"format_version": 3, "recipe": {}}`:                                    "upgrade",
		`{"round": 8}`:                                                           "the nearest is rounds",
		`rounds=8`:                                                               "invalid character",
	} {
		path := filepath.Join(t.TempDir(), "recipe.json")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		var got string
		if change, err := ReadRecipe(path); err != nil {
			got = err.Error()
		} else {
			var recipe Recipe
			change(&recipe)
			got = settings.Help(recipe)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestEveryPresetHasARecipeAndCanBeGenerated(t *testing.T) {
	for _, name := range []string{Quick, Shipped, ShippedNBP} {
		preset, errPreset := Preset(name)
		model, errModel := nn.New(nn.Architecture{Name: cmp.Or(preset.Name, nn.RecurrentName)}, 0)
		err := errors.Join(errPreset, errModel, settings.Read(new(Recipe), preset.Recipe))
		for _, source := range preset.Data {
			err = errors.Join(err, Source{Generate: source.Generated}.checkGenerate(model))
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABatchThatTheCoresChoseIsReported(t *testing.T) {
	for _, c := range []struct{ threads, batch, want int }{{2, 0, 0}, {8, 0, 16}, {8, 4, 0}} {
		model, options := small(t, nn.RecurrentName)
		options.Dir, options.Steps, options.Threads, options.Batch = "", 1, c.threads, c.batch
		if got := mustRun(t, model, options).GrownBatch; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// ofEvolution reports whether a setting is one of nbp alone.
func ofEvolution(key string) bool {
	return slices.ContainsFunc(settings.List(EvolutionRecipe{}), func(s settings.Setting) bool { return s.Key == key })
}
