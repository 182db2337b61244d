package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// formatVersion is that of the config.json and the snapshot that a run writes, and the newest that it reads.
const formatVersion = 2

// NoValidation is what a [Config] has as its Validation if it does not validate.
const NoValidation = "none"

// Config is how a run is set up: the content of its config.json.
type Config struct {
	nn.Architecture
	checkpoints.Training
	KeepEvery     int `json:"keep_every,omitempty"`
	FormatVersion int `json:"format_version"`
}

// ReadConfig reads the configuration of a run folder.
func ReadConfig(dir string) (Config, error) {
	path := filepath.Join(dir, configFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	config, err := parseConfig(text)
	if err != nil {
		return config, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

// Earlier returns the configuration with which [Run] would resume a folder, from
// config.json or, if that is lost, from the last checkpoint. It is nil if the
// folder holds no run. started reports whether the run has weights to go on from.
func Earlier(dir string) (config *Config, started bool, err error) {
	f := folder{dir: dir}
	if config, err = f.config(); config != nil || err != nil || !f.has(lastFile) {
		return config, f.has(lastFile), err
	}
	state, err := f.lastState()
	if err != nil {
		return nil, true, err
	}
	s, err := parseSnapshot(state)
	if err != nil {
		return nil, true, err
	}
	return &s.Config, true, nil
}

// config returns the folder's configuration, or nil. It refuses a file that no run wrote.
func (f *folder) config() (*Config, error) {
	config, err := ReadConfig(f.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, errNewer) || errors.As(err, new(*fs.PathError)):
		return nil, err
	case err == nil && config.Name != "" && len(config.Data) > 0 && config.Batch > 0:
		return &config, nil
	case f.has(lastFile):
		return nil, fmt.Errorf("%s is damaged, or another program's: move it away, and it is made again from %s", f.path(configFile), lastFile)
	}
	return nil, fmt.Errorf("%s is not from a training run of this program: choose another folder", f.path(configFile))
}

func parseConfig(text []byte) (config Config, err error) {
	if err := checkVersion(text); err != nil {
		return config, err
	}
	if err := json.Unmarshal(text, &config); err != nil {
		return config, err
	}
	if config.FormatVersion < 2 {
		config.fillInVersion1()
	}
	return config, nil
}

var errNewer = errors.New("upgrade sudokugnn")

// checkVersion looks only at the version of a JSON object, since a newer one may differ in all else.
func checkVersion(object []byte) error {
	var stated struct {
		Version int `json:"format_version"`
	}
	if json.Unmarshal(object, &stated) == nil && stated.Version > formatVersion {
		return fmt.Errorf("the run's format version %d is newer than version %d, which this program reads: %w", stated.Version, formatVersion, errNewer)
	}
	return nil
}

// newConfig describes a run whose puzzles are yet to be counted.
func newConfig(model nn.Model, o Options, recipe Recipe) (Config, error) {
	text, err := recipe.Record(model.Architecture())
	c := Config{Architecture: model.Architecture(), KeepEvery: o.KeepEvery, FormatVersion: formatVersion, Training: checkpoints.Training{
		Steps: o.Steps, Seconds: o.Time.Seconds(), Seed: o.Seed, Batch: recipe.Batch, Rate: recipe.Rate, Recipe: text, Preset: o.Preset, Init: o.Init,
	}}
	for _, source := range o.Sources {
		c.Data = append(c.Data, checkpoints.Source{
			Name: source.Name, Puzzles: source.Generate.Count, Weight: source.weight(), Since: source.Since,
			Generated: source.Generate, Variant: source.Variant, Colours: source.Colours, SkipInvalid: source.Skip != nil,
		})
	}
	switch {
	case o.NoValidation:
		c.Validation = NoValidation
	case o.Validation != nil:
		c.Validation = cmp.Or(o.Validation.Name, "unnamed puzzles")
	}
	return c, err
}

func (c Config) sameBudget(other Config) bool {
	return c.Steps == other.Steps && c.Seconds == other.Seconds
}

// continues returns an error unless c is the earlier run, with at most another budget.
func (c Config) continues(earlier Config) error {
	if d, found := c.differenceFrom(earlier); found {
		return fmt.Errorf("%w: the run to resume has %v: keep that, or start a run in another folder", ErrOptions, d)
	}
	return nil
}

// agreeAcross returns an error on each rank whose configuration is not that of rank 0.
func (c Config) agreeAcross(cluster Cluster) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	if text, err = cluster.Broadcast(text); err != nil {
		return err
	}
	first, err := parseConfig(text)
	if err != nil {
		return err
	}
	const advice = "give every rank the same settings and data"
	if d, found := c.differenceFrom(first); found {
		return fmt.Errorf("%w: rank 0 has %v: %s", ErrOptions, d, advice)
	}
	if !c.sameBudget(first) {
		return fmt.Errorf("%w: rank 0 has another budget: %s", ErrOptions, advice)
	}
	return nil
}

// difference is a setting in which two runs differ.
type difference struct{ name, theirs, ours string }

func (d difference) String() string { return fmt.Sprintf("%s %s, not %s", d.name, d.theirs, d.ours) }

// differenceFrom finds the first setting, apart from the budget, in which c and other
// differ. It compares the fingerprints only once c has one.
func (c Config) differenceFrom(other Config) (difference, bool) {
	of := func(name string, theirs, ours int) difference {
		return difference{name, fmt.Sprint(theirs), fmt.Sprint(ours)}
	}
	// Both recipes have been parsed before, so neither fails.
	ours, _ := RecipeOf(c.Architecture, c.Training)
	theirs, _ := RecipeOf(other.Architecture, other.Training)
	all := slices.Concat([]difference{
		{"the model", other.Name, c.Name},
		of("the hidden width", other.Hidden, c.Hidden),
		of("the depth", other.Layers, c.Layers),
		of("the number of heads", other.Heads, c.Heads),
		// A model that was registered only later has the first revision.
		of("the revision", max(1, other.Revision), max(1, c.Revision)),
		of("boards of size", other.Size, c.Size),
		{"the seed", fmt.Sprint(other.Seed), fmt.Sprint(c.Seed)},
		{"the preset", cmp.Or(other.Preset, "none"), cmp.Or(c.Preset, "none")},
		{"its first weights from", cmp.Or(other.Init, "its seed"), cmp.Or(c.Init, "its seed")},
		{"validation on", other.validatesOn(), c.validatesOn()},
	}, ours.differences(theirs), []difference{{"other puzzles, with the fingerprint", other.Fingerprint, cmp.Or(c.Fingerprint, other.Fingerprint)}})
	for _, d := range all {
		if d.theirs != d.ours {
			return d, true
		}
	}
	return difference{}, false
}

// validatesOn leaves out the name of a file, which may move.
func (c Config) validatesOn() string {
	switch c.Validation {
	case "":
		return "held-out puzzles"
	case NoValidation:
		return "nothing"
	}
	return "a file"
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
