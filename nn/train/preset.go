package train

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"time"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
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
		t.Steps, t.Seed, t.Recipe = 100000, 1, json.RawMessage(`{"batch": 16, "average_keep": 0.998, "oracle_conflicts": 200, "thinning": 0, `+shortSteps+`}`)
		t.Data = []checkpoints.Source{
			set("minimal puzzles", 30, generation{Count: 20000, Size: 9, Seed: far + 1}),
			set("varied puzzles", 140, generation{Count: 8000, Size: 9, Difficulty: "varied", Family: 2, Seed: far + 2}),
			set("puzzles of 20 clues", 45, generation{Count: 3000, Size: 9, Clues: 20, Seed: far + 3}),
			set("varied puzzles from long climbs", 70, generation{Count: 2000, Size: 9, Difficulty: "varied", Climbs: 2000, Family: 5, Seed: far + 4}),
			set("killers", 12, generation{Count: 2000, Size: 9, Variant: "killer", Seed: far + 5}),
			set("jigsaws", 6, generation{Count: 1000, Size: 9, Variant: "jigsaw", Seed: far + 6}),
			set("windoku jigsaws", 4, generation{Count: 1000, Size: 9, Variant: "jigsaw windoku", Seed: far + 7}),
			set("diagonal puzzles", 3, generation{Count: 2000, Size: 9, Variant: "diagonal", Seed: far + 8}),
			set("disjoint puzzles", 2, generation{Count: 2000, Size: 9, Variant: "disjoint", Seed: far + 9}),
			set("16x16 puzzles", 3, generation{Count: 300, Size: 16, Seed: far + 10}),
			set("diagonal jigsaws", 4, generation{Count: 800, Size: 9, Variant: "jigsaw diagonal", Seed: far + 11}),
			set("6x6 puzzles with a mix of rules", 26, generation{Count: 8000, Size: 6, Difficulty: "planted", Seed: far + 12}),
			set("puzzles with a mix of rules", 10, generation{Count: 4000, Size: 9, Difficulty: "planted", Seed: far + 13}),
			set("futoshiki", 9, generation{Count: 1500, Size: 9, Variant: "futoshiki", Seed: far + 14}),
			set("kropki", 1, generation{Count: 300, Size: 9, Variant: "kropki", Seed: far + 15}),
			set("open 16x16 boards", 5, generation{Count: 1500, Size: 16, Difficulty: "planted", Variant: "classic", Clues: 102, Seed: far + 16}),
			set("open 25x25 boards", 1, generation{Count: 400, Size: 25, Difficulty: "planted", Variant: "classic", Clues: 290, Seed: far + 17}),
			set("graphs of 3 colours", 12, generation{Count: 3000, Problem: "colouring", Size: 30, MaxSize: 130, Colours: 3, Seed: far + 18}),
			set("graphs of 5 colours", 16, generation{Count: 2500, Problem: "colouring", Size: 30, MaxSize: 110, Colours: 5, Seed: far + 19}),
			set("blocked queens", 5, generation{Count: 2000, Problem: "queens", Size: 8, MaxSize: 30, Seed: far + 20}),
		}
	default:
		return Config{}, fmt.Errorf("%w: there is no preset %q: the choices are %s and %s", ErrOptions, name, Quick, Shipped)
	}
	return Config{Training: t, FormatVersion: formatVersion}, nil
}

// puzzlesFile names the file in which a preset keeps a set. The name depends on
// how the set is generated, so that one set cannot be taken for another.
func puzzlesFile(g checkpoints.Generation) string {
	identity, _ := json.Marshal(g) // numbers and strings always encode
	return fmt.Sprintf("puzzles-%.4x.csv", sha256.Sum256(identity))
}

// keptSet holds generated puzzles. They are packed, since a board keeps its compiled rules alive.
type keptSet struct {
	store
	// rest has the records without their boards.
	rest []dataset.Record
}

func (k *keptSet) keep(record dataset.Record) {
	k.add(example{Puzzle: record.Puzzle, Solution: record.Solution}.pack())
	record.Puzzle, record.Solution = graph.Board{}, graph.Board{}
	k.rest = append(k.rest, record)
}

func (k *keptSet) records(yield func(dataset.Record, error) bool) {
	for i, record := range k.rest {
		boards := k.at(i, nil).record()
		if record.Puzzle, record.Solution = boards.Puzzle, boards.Solution; !yield(record, nil) {
			return
		}
	}
}

// generateAndKeep makes the puzzles that the folder lacks, and saves them as it goes.
func (r *run) generateAndKeep(ctx context.Context, source Source) (iter.Seq2[dataset.Record, error], error) {
	name := puzzlesFile(source.Generate)
	made, err := r.keptPuzzles(ctx, name)
	if err != nil {
		return nil, err
	}
	saved, savedAt := made.len(), time.Now()
	save := func() error {
		if r.folder == nil || saved == made.len() {
			return nil
		}
		saved, savedAt = made.len(), time.Now()
		return dataset.WriteFile(r.folder.path(name), made.records)
	}
	for record, err := range r.options.generate(ctx, source, made.len()) {
		if err != nil {
			return nil, errors.Join(err, save())
		}
		if made.keep(record); time.Since(savedAt) >= saveInterval {
			if err := save(); err != nil {
				return nil, err
			}
		}
	}
	return made.records, save()
}

// keptPuzzles returns on every rank the puzzles of a file in rank 0's folder, if it has one.
func (r *run) keptPuzzles(ctx context.Context, name string) (_ *keptSet, err error) {
	var text []byte
	if r.folder != nil {
		if text, err = os.ReadFile(r.folder.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	kept := new(keptSet)
	if text, err = r.options.Cluster.Broadcast(text); err != nil || len(text) == 0 {
		return kept, err
	}
	for record, err := range dataset.Checked(dataset.Read(ctx, bytes.NewReader(text), name)) {
		if err != nil {
			return nil, fmt.Errorf("%w: delete that file from the run folder, and it is made again", err)
		}
		kept.keep(record)
	}
	return kept, nil
}
