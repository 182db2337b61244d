package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/internal/settings"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// trainingRecipe is the flags that change the recipe.
type trainingRecipe struct {
	file        string
	assignments []string
}

func (t *trainingRecipe) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&t.assignments, "set", nil, "one setting of the recipe, as `KEY=VALUE`; may be repeated")
	pathFlag(cmd, &t.file, "recipe", "a `FILE` with a JSON object of settings, or a run's config.json")
	var keys []string
	for _, setting := range settings.List(train.Recipe{}) {
		keys = append(keys, setting.Key+"=\t"+setting.Help)
	}
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("set", cobra.FixedCompletions(keys, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace))
}

// recipeHelp lists the settings, with their defaults.
func recipeHelp() string {
	recurrent, errRecurrent := nn.New(nn.Architecture{Name: nn.RecurrentName}, 0)
	nbp, errNBP := nn.New(nn.Architecture{Name: nn.NBPName}, 0)
	if errRecurrent != nil || errNBP != nil {
		return "" // training will say why
	}
	r, forNBP := train.DefaultRecipe(recurrent), train.DefaultRecipe(nbp)
	usual := slices.Concat(settings.List(r.BatchRecipe), settings.List(r.ScheduleRecipe))
	var others []string
	for _, s := range slices.Concat(settings.List(forNBP.BatchRecipe), settings.List(forNBP.ScheduleRecipe)) {
		if !slices.Contains(usual, s) {
			others = append(others, "  "+s.Key+"="+s.Value+"\n")
		}
	}
	return "Settings for --set and --recipe, with the defaults of recurrent:\n" + settings.Help(r.BatchRecipe) + settings.Help(r.ScheduleRecipe) +
		"\nFor every model but nbp:\n" + settings.Help(r.Settings) +
		"\nFor those of them that run in rounds:\n" + settings.Help(r.PoolRecipe) +
		"\nFor those that also take guesses:\n" + settings.Help(r.GuessRecipe) +
		"\nFor nbp:\n" + settings.Help(forNBP.EvolutionRecipe) +
		"\nThe other defaults of nbp:\n" + strings.Join(others, "")
}

// over returns the change that makes the settings of base, then those of the file, then those of --set.
func (t *trainingRecipe) over(cmd *cobra.Command, base []byte) (change func(*train.Recipe), err error) {
	fromFile := func(*train.Recipe) {}
	if t.file != "" {
		if fromFile, err = train.ReadRecipe(t.file); errors.As(err, new(*fs.PathError)) {
			return nil, err
		} else if err != nil {
			return nil, usageError{err}
		}
	}
	for _, assignment := range t.assignments {
		if key, _, _ := strings.Cut(assignment, "="); (key == "batch" || key == "rate") && cmd.Flags().Changed(key) {
			return nil, usagef("give --%s or --set %s, not both", key, assignment)
		}
	}
	apply := func(r *train.Recipe) error {
		if len(base) > 0 {
			if err := settings.Read(r, base); err != nil {
				return fmt.Errorf("the recipe in the run's config.json: %w", err)
			}
		}
		fromFile(r)
		for _, assignment := range t.assignments {
			if err := settings.Set(r, assignment); err != nil {
				return usagef("--set: %w", err)
			}
		}
		return nil
	}
	// Whether a setting is allowed does not depend on the recipe that it is made in.
	return func(r *train.Recipe) { _ = apply(r) }, apply(new(train.Recipe))
}
