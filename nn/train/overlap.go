package train

import (
	"cmp"
	"context"
	"hash/maphash"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

var keySeed = maphash.MakeSeed()

// keyOf identifies a puzzle, by its rules and givens, within this process.
func keyOf(puzzle cover.Puzzle) uint64 {
	if board, ok := puzzle.(graph.Board); ok {
		return maphash.Bytes(keySeed, example{Puzzle: board, Solution: board}.pack())
	}
	return puzzle.Hash()
}

// TrainedOn returns a test of whether a puzzle is in the training data of the
// checkpoint at path, whose record of training is given. The test is nil if none
// of that data can be found. Goroutines may share it. The only error is ctx's.
//
// The data is the files that the run read, with the puzzles that it held out of
// them; the puzzles that a preset keeps beside the checkpoint; and the data of
// the checkpoint that the run started from. A relative name is looked for in the
// working folder, and then in the checkpoint's folder and those above it.
//
// Files that have changed are not believed. Where all of a run's files are in
// place, its fingerprint decides; otherwise a file must still have as many
// puzzles as it had. This reads the files once, and keeps 8 bytes a puzzle.
func TrainedOn(ctx context.Context, path string, training *checkpoints.Training) (func(puzzle cover.Puzzle) bool, error) {
	var keys []uint64
	for seen := map[string]bool{}; training != nil && !seen[path]; {
		seen[path] = true
		bases := baseFolders(path)
		keys = append(keys, trainingKeys(ctx, training, filepath.Dir(path), bases)...)
		if path = findFile(training.Init, bases); path == "" {
			break
		}
		earlier, err := checkpoints.Load(path)
		if err != nil {
			break
		}
		training = earlier.Training
	}
	if ctx.Err() != nil || len(keys) == 0 {
		return nil, ctx.Err()
	}
	slices.Sort(keys)
	return func(puzzle cover.Puzzle) bool {
		_, found := slices.BinarySearch(keys, keyOf(puzzle))
		return found
	}, nil
}

// baseFolders lists where the run that wrote a checkpoint may have been started.
func baseFolders(checkpoint string) []string {
	bases := []string{"."}
	for dir, _ := filepath.Abs(checkpoint); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		bases = append(bases, filepath.Dir(dir))
	}
	return bases
}

// findFile returns the first file of a name, or "". It passes over pipes and
// devices, which a checkpoint could name and which could block for ever.
func findFile(name string, bases []string) string {
	if filepath.IsAbs(name) {
		bases = []string{""}
	}
	for _, base := range bases {
		path := filepath.Join(base, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			return path
		}
	}
	return ""
}

// trainingKeys returns the puzzles of those of a run's files that are unchanged.
func trainingKeys(ctx context.Context, training *checkpoints.Training, runDir string, bases []string) []uint64 {
	var all, sameLength []uint64
	digest, complete := newFingerprint(), len(training.Data) > 0
	for _, source := range training.Data {
		path := findFile(source.Name, bases)
		if source.Generated.Count > 0 {
			path = findFile(puzzlesFile(source.Generated), []string{runDir})
		}
		digest.startSource(cmp.Or(source.Weight, 1))
		// Puzzles that were appended later are left out, and spoil nothing.
		keys, more := reread(ctx, path, source, source.Puzzles, digest)
		all, complete = append(all, keys...), complete && len(keys) == source.Puzzles
		if len(keys) == source.Puzzles && !more {
			sameLength = append(sameLength, keys...)
		}
	}
	if complete && training.Validation != "" && training.Validation != NoValidation {
		digest.startValidation()
		keys, _ := reread(ctx, findFile(training.Validation, bases), training.Data[0], math.MaxInt, digest)
		complete = len(keys) > 0
	}
	switch {
	case !complete:
		return sameLength
	case digest.String() == training.Fingerprint:
		return all
	}
	return nil
}

// reread reads up to limit puzzles as a run read them, and adds them to its
// fingerprint. more reports that the file goes on after those returned.
func reread(ctx context.Context, path string, was checkpoints.Source, limit int, digest fingerprint) (keys []uint64, more bool) {
	if path == "" {
		return nil, false
	}
	source := Source{Records: dataset.Checked(dataset.Reader{Variant: was.Variant, Colours: was.Colours}.ReadFile(ctx, path))}
	if was.SkipInvalid {
		source.Skip = func(error) {}
	}
	for record, err := range source.solved(ctx, parallel.Threads(0)) {
		if err != nil || len(keys) == limit {
			return keys, true
		}
		digest.add(example{Puzzle: record.Task(), Solution: record.Answer()})
		keys = append(keys, keyOf(record.Task()))
	}
	return keys, false
}
