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
	k.add(packBoard(record.Puzzle, record.Solution))
	record.Puzzle, record.Solution = graph.Board{}, graph.Board{}
	k.rest = append(k.rest, record)
}

func (k *keptSet) records(yield func(dataset.Record, error) bool) {
	for i, record := range k.rest {
		record.Puzzle, record.Solution, _ = unpackBoard(k.packed(i)) // what keep packed always unpacks
		if !yield(record, nil) {
			return
		}
	}
}

// generated returns the records of a source that has none. A preset makes only the boards
// that the folder lacks, and saves them as it goes. Every rank must call it.
func (l loader) generated(ctx context.Context, source Source) (iter.Seq2[dataset.Record, error], error) {
	if l.options.Preset == "" || source.Generate.Problem != "" { // problems are quicker to make than to read
		return source.generate(ctx, l.options.Threads, 0), nil
	}
	name := puzzlesFile(source.Generate)
	made, err := l.keptPuzzles(ctx, name)
	if err != nil {
		return nil, err
	}
	saved, savedAt := made.len(), time.Now()
	save := func() error {
		if l.folder == nil || saved == made.len() {
			return nil
		}
		saved, savedAt = made.len(), time.Now()
		return dataset.WriteFile(l.folder.path(name), made.records)
	}
	for record, err := range source.generate(ctx, l.options.Threads, made.len()) {
		if err != nil {
			return nil, errors.Join(err, save())
		}
		made.keep(record)
		l.options.loading(source, made.len(), 0)
		if time.Since(savedAt) >= saveInterval {
			if err := save(); err != nil {
				return nil, err
			}
		}
	}
	return made.records, save()
}

// keptPuzzles returns on every rank the puzzles of a file in rank 0's folder, if it has one.
func (l loader) keptPuzzles(ctx context.Context, name string) (_ *keptSet, err error) {
	var text []byte
	if l.folder != nil {
		if text, err = os.ReadFile(l.folder.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	kept := new(keptSet)
	if text, err = l.options.Cluster.Broadcast(text); err != nil || len(text) == 0 {
		return kept, err
	}
	for record, err := range dataset.Checked(dataset.Read(ctx, bytes.NewReader(text), name)) {
		if err != nil {
			return nil, fmt.Errorf("%s: delete that file from the run folder, and it is made again", err.Error())
		}
		kept.keep(record)
	}
	return kept, nil
}
