package train

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// trainedOnFile has the [cover.Problem.Digest] of each puzzle that the weights have seen,
// as ascending little-endian uint64s, and then their [seal].
const trainedOnFile = "trained-on.bin"

// TrainedOn returns a test of whether a puzzle is in the training data of the
// checkpoint at path, whose record of training is given. That data is the run's
// sources, with the puzzles that it held out of them, and the data of the
// checkpoint that it started from. Goroutines may share the test.
//
// The test is nil if this cannot be known: for a checkpoint that is not in the
// folder of its run, for a run of an earlier release, and for a run that started from either.
func TrainedOn(path string, training *checkpoints.Training) func(cover.Puzzle) bool {
	digests := digestsBeside(path, training)
	if digests == nil {
		return nil
	}
	return func(puzzle cover.Puzzle) bool {
		_, found := slices.BinarySearch(digests, puzzle.Problem().Digest())
		return found
	}
}

// digestsBeside returns the digests in a checkpoint's folder, or nil unless they are whole and its own.
func digestsBeside(checkpoint string, training *checkpoints.Training) []uint64 {
	path, err := filepath.EvalSymlinks(checkpoint)
	if err != nil || training == nil {
		return nil
	}
	file, err := os.ReadFile(filepath.Join(filepath.Dir(path), trainedOnFile))
	list := file[:max(0, len(file)-sha256.Size)]
	if err != nil || !bytes.Equal(file[len(list):], seal(training, list)) {
		return nil
	}
	digests := make([]uint64, len(list)/8)
	for i := range digests {
		digests[i] = binary.LittleEndian.Uint64(list[8*i:])
	}
	return digests
}

// seal ties a list of digests to the checkpoints that have its data and its first weights.
func seal(training *checkpoints.Training, list []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(training.Fingerprint + " " + training.Init + " " + training.InitSHA256 + "\n"))
	hash.Write(list)
	return hash.Sum(nil)
}

// origin is the checkpoint that a run starts from.
type origin struct {
	sha256 string
	// digests is nil if what the checkpoint was trained on cannot be known.
	digests []uint64
}

// originAt returns the zero origin where path names no checkpoint.
func originAt(path string) origin {
	if path == "" {
		return origin{}
	}
	checkpoint, err := checkpoints.Load(path)
	if err != nil {
		return origin{}
	}
	return origin{checkpoint.SHA256, digestsBeside(path, checkpoint.Training)}
}

// writeTrainedOn gives the folder the digests of a run's own puzzles and of its origin's,
// unless it has them. It writes nothing if the origin's cannot be known.
func (f *folder) writeTrainedOn(training *checkpoints.Training, own []uint64, from origin) error {
	unknown := training.Init != "" && (from.digests == nil || from.sha256 != training.InitSHA256)
	if unknown || digestsBeside(f.path(lastFile), training) != nil {
		return nil
	}
	all := slices.Concat(own, from.digests)
	slices.Sort(all)
	list, err := binary.Append(nil, binary.LittleEndian, slices.Compact(all))
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.path(trainedOnFile), append(list, seal(training, list)...))
}
