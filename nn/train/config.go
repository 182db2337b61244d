package train

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// Config is how a run is set up: the content of its config.json.
type Config struct {
	nn.Architecture
	checkpoints.Training
}

// ReadConfig reads the configuration of a run folder.
func ReadConfig(dir string) (config Config, err error) {
	path := filepath.Join(dir, configFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return config, err
	}
	if err := json.Unmarshal(text, &config); err != nil {
		return config, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

func newConfig(model nn.Model, data *puzzles, o Options) Config {
	return Config{model.Architecture(), checkpoints.Training{
		Steps: o.Steps, Seconds: o.Time.Seconds(), Seed: o.Seed, Batch: o.Batch, Rate: o.Rate,
		Data: data.sources, Fingerprint: data.fingerprint, Init: o.Init,
	}}
}

// continues returns an error unless c is the earlier run, with at most another budget.
func (c Config) continues(earlier Config) error {
	if difference := c.differenceFrom(earlier); difference != "" {
		return fmt.Errorf("%w: the run to resume has %s: keep that, or start a run in another folder", ErrOptions, difference)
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
	var first Config
	if err := json.Unmarshal(text, &first); err != nil {
		return err
	}
	difference := c.differenceFrom(first)
	if c.Steps != first.Steps || c.Seconds != first.Seconds {
		difference = "another budget"
	}
	if difference != "" {
		return fmt.Errorf("%w: rank 0 has %s: give every rank the same settings and data", ErrOptions, difference)
	}
	return nil
}

// differenceFrom describes the first setting, apart from the budget, that other has and c lacks.
func (c Config) differenceFrom(other Config) string {
	for _, setting := range [][3]string{
		{"model", fmt.Sprintf("%+v", other.Architecture), fmt.Sprintf("%+v", c.Architecture)},
		{"seed", fmt.Sprint(other.Seed), fmt.Sprint(c.Seed)},
		{"batch", fmt.Sprint(other.Batch), fmt.Sprint(c.Batch)},
		{"learning rate", fmt.Sprint(other.Rate), fmt.Sprint(c.Rate)},
		{"data fingerprint", other.Fingerprint, c.Fingerprint},
	} {
		if name, theirs, ours := setting[0], setting[1], setting[2]; theirs != ours {
			return fmt.Sprintf("the %s %s, not %s", name, theirs, ours)
		}
	}
	return ""
}
