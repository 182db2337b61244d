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
	"github.com/sudokugnn/sudokugnn/nn"
)

func (s Source) generateOptions() dataset.GenerateOptions {
	g := s.Generate
	return dataset.GenerateOptions{
		Count: g.Count, Size: g.Size, Difficulty: dataset.Difficulty(g.Difficulty), MinClues: g.Clues, MaxClues: g.Clues,
		Climbs: g.Climbs, Family: g.Family, Variant: g.Variant, Seed: g.Seed,
	}
}

// checkGenerate finds before the work what would be found after it.
func (s Source) checkGenerate(model nn.Model) error {
	if s.Records != nil {
		return nil
	}
	if err := s.generateOptions().Check(); err != nil {
		return err
	}
	if g, err := graph.OfSize(s.Generate.Size); err == nil && s.Generate.Variant == "" {
		return model.Accepts(g)
	}
	return nil
}

// generate yields a source's puzzles, after the first skip.
func (o Options) generate(ctx context.Context, source Source, skip int) iter.Seq2[dataset.Record, error] {
	options := source.generateOptions()
	options.Threads, options.Skip = o.Threads, skip
	return func(yield func(dataset.Record, error) bool) {
		made := skip
		for record, err := range dataset.Generate(ctx, options) {
			if made++; err == nil && o.Generating != nil {
				o.Generating(source, made)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// withRecords gives its records to a source that is to be generated. Every rank must call it.
func (r *run) withRecords(ctx context.Context, source Source) (_ Source, err error) {
	switch {
	case source.Records != nil:
	case r.options.Preset == "":
		source.Records = r.options.generate(ctx, source, 0)
	default:
		source.Records, err = r.generateAndKeep(ctx, source)
	}
	return source, err
}

// puzzlesFile names the file in which a preset keeps a set. The name depends on
// how the set is generated, so that one set cannot be taken for another.
func puzzlesFile(g checkpoints.Generation) string {
	identity, _ := json.Marshal(g) // numbers and strings always encode
	return fmt.Sprintf("puzzles-%.4x.csv", sha256.Sum256(identity))
}

// generateAndKeep makes the puzzles that the folder lacks, and saves them as it goes.
func (r *run) generateAndKeep(ctx context.Context, source Source) (iter.Seq2[dataset.Record, error], error) {
	name := puzzlesFile(source.Generate)
	made, err := r.keptPuzzles(ctx, name)
	if err != nil {
		return nil, err
	}
	records := func(yield func(dataset.Record, error) bool) {
		for _, record := range made {
			if !yield(record, nil) {
				return
			}
		}
	}
	saved, savedAt := len(made), time.Now()
	save := func() error {
		if r.folder == nil || saved == len(made) {
			return nil
		}
		saved, savedAt = len(made), time.Now()
		return dataset.WriteFile(r.folder.path(name), records)
	}
	for record, err := range r.options.generate(ctx, source, len(made)) {
		if err != nil {
			return nil, errors.Join(err, save())
		}
		if made = append(made, record); time.Since(savedAt) >= saveInterval {
			if err := save(); err != nil {
				return nil, err
			}
		}
	}
	return records, save()
}

// keptPuzzles returns on every rank the puzzles of a file in rank 0's folder, if it has one.
func (r *run) keptPuzzles(ctx context.Context, name string) (records []dataset.Record, err error) {
	var text []byte
	if r.folder != nil {
		if text, err = os.ReadFile(r.folder.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if text, err = r.options.Cluster.Broadcast(text); err != nil || len(text) == 0 {
		return nil, err
	}
	for record, err := range dataset.Checked(dataset.Read(ctx, bytes.NewReader(text), name)) {
		if err != nil {
			return nil, fmt.Errorf("%w: delete that file from the run folder, and it is made again", err)
		}
		records = append(records, record)
	}
	return records, nil
}
