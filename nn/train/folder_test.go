package train

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

// put writes a file, or removes it if there is no text.
func put(t *testing.T, dir, name, text string) {
	t.Helper()
	err := os.RemoveAll(filepath.Join(dir, name))
	if text != "" {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return copied
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		if entry.Name() != lockFile {
			files[entry.Name()] = string(read(t, dir, entry.Name()))
		}
	}
	return files
}

func checkRefused(t *testing.T, model nn.Model, options Options, want string) {
	t.Helper()
	before := contents(t, options.Dir)
	if _, err := Run(t.Context(), model, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
	if !maps.Equal(before, contents(t, options.Dir)) {
		t.Errorf("%s: the folder changed", want)
	}
}

func TestAnotherProgramsFilesAreLeftAlone(t *testing.T) {
	for _, c := range []struct{ config, metrics, want string }{
		{`{"model": "resnet", "seed": 1, "batch": 8, "data": "cifar"}`, "{\"step\": 1}\n", "not from a training run"},
		{`{"lr": 0.1}`, "", "not from a training run"},
		{"lr: 0.1", "", "not from a training run"},
		{"", "{\"step\": 1}\n", "no last.safetensors"},
	} {
		model, options := small(t, nn.GCNName)
		options.Resume = true
		put(t, options.Dir, configFile, c.config)
		put(t, options.Dir, metricsFile, c.metrics)
		checkRefused(t, model, options, c.want)
	}
}

func TestResumingRecordsNothingThatDidNotHappen(t *testing.T) {
	model, options := small(t, nn.GCNName)
	runUntil(t, 10, model, options)
	options.Resume = true
	for want, change := range map[string]func(*Options){
		"already at step 11,":           func(o *Options) { o.Steps = 5 },
		"already at step 11":            func(o *Options) { o.Steps = 11 },
		"give a larger budget":          func(o *Options) { o.Steps, o.Time = 0, time.Nanosecond },
		"its seed, not other":           func(o *Options) { o.Init = "other" },
		"held-out puzzles, not nothing": func(o *Options) { o.NoValidation = true },
	} {
		changed := options
		change(&changed)
		checkRefused(t, model, changed, want)
	}
}

func TestADamagedFolderIsRepairedOrExplained(t *testing.T) {
	model, whole := small(t, nn.GCNName)
	mustRun(t, model, whole)
	for _, c := range []struct{ name, text, warning, refusal string }{
		{name: configFile},
		{name: bestFile, warning: "take its place"},
		{name: bestFile, text: "rubbish", warning: "take its place"},
		{name: metricsFile, text: "rubbish\n" + string(read(t, whole.Dir, metricsFile)), warning: "metrics.jsonl:1"},
		{name: configFile, text: `{"model": `, refusal: "move it away"},
		{name: configFile, text: `{"format_version": 3, "model": []}`, refusal: "version 3 is newer"},
	} {
		options, warnings := whole, ""
		options.Dir, options.Resume, options.Warn = copyOf(t, whole.Dir), true, func(w string) { warnings += w }
		put(t, options.Dir, c.name, c.text)
		if c.refusal != "" {
			checkRefused(t, model, options, c.refusal)
			continue
		}
		if config, started, err := Earlier(options.Dir); err != nil || !started || config.Steps != whole.Steps {
			t.Errorf("%s: got %+v (error %v)", c.name, config, err)
		}
		mustRun(t, model, options)
		checkSameRun(t, options.Dir, whole.Dir)
		if !strings.Contains(warnings, c.warning) {
			t.Errorf("%s: got the warnings %q", c.name, warnings)
		}
	}
}

func TestANewerSnapshotIsRefused(t *testing.T) {
	if _, err := parseSnapshot(joinSections([]byte(`{"format_version": 3, "step": "later"}`))); !errors.Is(err, errNewer) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderThatCannotBeLockedStillTrains(t *testing.T) {
	model, options := small(t, nn.GCNName)
	if err := os.Symlink(filepath.Join("missing", "lock"), filepath.Join(options.Dir, lockFile)); err != nil {
		t.Skip(err)
	}
	warnings := ""
	options.Steps, options.Warn = 1, func(w string) { warnings += w }
	mustRun(t, model, options)
	if !strings.Contains(warnings, "cannot be locked") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestWeightsAreKeptAtIntervalsAcrossAResume(t *testing.T) {
	model, options := small(t, nn.GCNName)
	options.KeepEvery = 20
	runUntil(t, 25, model, options)
	options.KeepEvery, options.Resume = 0, true
	mustRun(t, model, options)
	kept, _ := filepath.Glob(filepath.Join(options.Dir, "step-*"))
	middle, err := checkpoints.Load(filepath.Join(options.Dir, "step-000020.safetensors"))
	if err != nil || middle.Step != 20 || len(kept) != 2 || !slices.Equal(savedWeights(t, kept[1]), savedWeights(t, filepath.Join(options.Dir, lastFile))) {
		t.Errorf("kept %v (error %v)", kept, err)
	}
}

func TestTensorBoardGetsEachMetricOnce(t *testing.T) {
	model, options := small(t, nn.GCNName)
	options.Resume = true
	events := func() []string {
		files, _ := filepath.Glob(filepath.Join(options.Dir, "*tfevents*"))
		return files
	}
	finish := func(wantFiles int) {
		t.Helper()
		mustRun(t, model, options)
		losses := 0
		for _, file := range events() {
			losses += bytes.Count(read(t, "", file), []byte("\x0a\x04loss"))
		}
		if losses != options.Steps || len(events()) != wantFiles {
			t.Errorf("%d losses in %v", losses, events())
		}
	}
	// As after a kill, the checkpoint is older than the events.
	runUntil(t, 10, model, options)
	older := read(t, options.Dir, lastFile)
	runUntil(t, 25, model, options)
	put(t, options.Dir, lastFile, string(older))
	finish(3)
	finish(3)
	whole := read(t, "", events()[2])
	put(t, "", events()[2], string(whole[:len(whole)/2]))
	finish(4)
}

// TensorBoard's own RecordWriter gave these bytes for the same event.
func TestAnEventHasTensorBoardsBytes(t *testing.T) {
	const want = "3e00000000000000d9d240e7090000000000408f4010ac022a300a0b0a046c6f7373150000c03f0a140a0d63656c6c5f6163637572616379150000803e0a0b0a0472617465150000003e0599eec0"
	if got := fmt.Sprintf("%x", appendMetricEvent(nil, Metric{Step: 300, Loss: 1.5, CellAccuracy: 0.25, Rate: 0.125}, time.Unix(1000, 0))); got != want {
		t.Errorf("got %s", got)
	}
}

// setMode changes the permissions of both checkpoints. A read-only one cannot be replaced.
func setMode(t *testing.T, dir string, mode os.FileMode) {
	t.Helper()
	if err := errors.Join(os.Chmod(filepath.Join(dir, bestFile), mode), os.Chmod(filepath.Join(dir, lastFile), mode)); err != nil {
		t.Fatal(err)
	}
}

func TestTrainingOutlastsACheckpointThatCannotBeReplaced(t *testing.T) {
	model, alone := small(t, nn.GCNName)
	mustRun(t, model, alone)
	for _, freedAt := range []int{30, alone.Steps, 0} {
		model, options := small(t, nn.GCNName)
		runUntil(t, 10, model, options)
		setMode(t, options.Dir, 0o444)
		warnings := 0
		options.Resume, options.Warn = true, func(string) { warnings++ }
		options.Report = func(p Progress) {
			if p.Step == freedAt {
				setMode(t, options.Dir, 0o644)
			}
		}
		p, err := Run(t.Context(), model, options)
		if p.Step != options.Steps || warnings != 1 || (err != nil) != (freedAt == 0) {
			t.Fatalf("freed at step %d: ended at step %d with %d warnings (error %v)", freedAt, p.Step, warnings, err)
		}
		if err != nil {
			if !strings.Contains(err.Error(), lastFile+spareSuffix) {
				t.Errorf("got %v", err)
			}
			setMode(t, options.Dir, 0o644)
			options.Report = func(Progress) { t.Error("a step was taken again") }
			mustRun(t, model, options)
		}
		checkSameRun(t, options.Dir, alone.Dir)
		if spares, _ := filepath.Glob(filepath.Join(options.Dir, "*"+spareSuffix)); len(spares) > 0 {
			t.Errorf("%v are left", spares)
		}
	}
}
