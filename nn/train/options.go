package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// MaxBatch is the most puzzles that a step may take.
const MaxBatch = 1 << 14

// Options configure a run. They need Sources, and Steps or Time; the rest have defaults.
type Options struct {
	// Sources are the puzzles. They are held in memory, at a byte for each cell.
	// Where a record has no solution, exact search supplies one. The model nbp needs none.
	Sources []Source
	// Validation, if set, is validated on. With it or with NoValidation, every
	// puzzle of Sources is trained on. Otherwise some are held out. Either way,
	// validation leaves out the puzzles that are also trained on.
	Validation   *Source
	NoValidation bool

	// Dir is the run folder. Without one, nothing is written.
	Dir string
	// Resume carries on from the folder's last checkpoint, if it has one. The
	// budget may differ from before; the model, data, Seed and recipe may not.
	// Without Resume, a folder that holds a run is refused.
	Resume bool
	// KeepEvery, if positive, keeps the weights of every so many steps in the folder.
	KeepEvery int

	// Steps is the step to train to. Such a run is reproducible to the bit on
	// processors with the same kernels, whatever the number of threads.
	Steps int
	// Time is how long to train, counting validation and the time before a
	// Resume. A validation that takes too much of it is cut short.
	Time time.Duration

	Seed uint64
	// Recipe, if set, changes the recipe, which starts as the [DefaultRecipe] or
	// as that of the run to resume. It may be called more than once.
	Recipe func(*Recipe)
	// Batch, if set, replaces the recipe's: the number of puzzles in a step, over
	// all ranks. The default suits the model, and is larger on many cores.
	Batch int
	// Rate, if set, replaces the recipe's peak learning rate.
	Rate float64
	// Init is the path of the checkpoint that the model's weights came from, if any.
	// The run records it, and counts its training data as its own.
	Init string
	// Preset names the [Preset] that the options were expanded from. Such a run
	// keeps the puzzles that it generates, so that it can resume in their midst.
	Preset string

	// Threads is the number of threads in this process. The default is all cores.
	Threads int
	// Cluster, if set, shares the run among several processes.
	Cluster Cluster
	// Report, if set, is called after every step, on rank 0.
	Report func(Progress)
	// Loading, if set, is called before training starts, after each puzzle of a source that is
	// made or read. searched counts those for which search has had to find a solution.
	Loading func(source Source, puzzles, searched int)
	// Warn, if set, is told what was repaired, and what seems a mistake but does not stop the run.
	Warn func(message string)
}

// Progress is the state of a run.
type Progress struct {
	// Metric is the latest line of the metrics, with the latest validation, and
	// with the present step and time.
	Metric
	// Done is the share of the budget that is spent, from 0 to 1.
	Done float64
	// Left estimates the time to go.
	Left time.Duration
	// GrownBatch is the batch, if the threads and ranks made it larger than the model's default.
	GrownBatch int
}

// ErrOptions is wrapped by the errors for options that cannot work.
var ErrOptions = errors.New("cannot train")

func (o Options) loading(source Source, puzzles, searched int) {
	if o.Loading != nil {
		o.Loading(source, puzzles, searched)
	}
}

func (o Options) warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// check refuses the options that are wrong whatever the recipe.
func (o Options) check(model nn.Model) error {
	switch {
	case len(o.Sources) == 0:
		return fmt.Errorf("%w: no puzzles", ErrOptions)
	case o.Steps < 0 || o.Time < 0 || (o.Steps > 0) == (o.Time > 0):
		return fmt.Errorf("%w: give either a number of steps or a time", ErrOptions)
	case !(o.Rate >= 0) || math.IsInf(o.Rate, 0):
		return fmt.Errorf("%w: the learning rate must be a positive number, not %v", ErrOptions, o.Rate)
	case reflect.TypeOf(model.Clone()) != reflect.TypeOf(model):
		// It is a clone that trains, so a wrapper without a Clone of its own would be passed over.
		return fmt.Errorf("%w: the Clone of a %T is of another type", ErrOptions, model)
	case o.Validation != nil && o.NoValidation:
		return fmt.Errorf("%w: give either Validation or NoValidation", ErrOptions)
	}
	for _, source := range o.Sources {
		if err := source.checkGenerate(model); err != nil {
			return fmt.Errorf("%w: %w", ErrOptions, err)
		}
	}
	return nil
}

// recipe returns base with the changes that the options ask for.
func (o Options) recipe(model nn.Model, base Recipe) (Recipe, error) {
	r, ranks := base, o.Cluster.Ranks()
	if o.Recipe != nil {
		o.Recipe(&r)
	}
	r.Batch, r.Rate = cmp.Or(o.Batch, r.Batch), cmp.Or(o.Rate, r.Rate)
	if err := r.check(model); err != nil {
		return r, fmt.Errorf("%w: %w", ErrOptions, err)
	}
	if r.Batch%ranks != 0 {
		return r, fmt.Errorf("%w: a batch of %d cannot be split evenly over %d ranks: change the batch to a multiple of %[3]d, such as %d, or change the number of ranks",
			ErrOptions, r.Batch, ranks, (r.Batch/ranks+1)*ranks)
	}
	return r, nil
}

// batchForCores grows a model's default batch until it splits evenly over the
// ranks, and has work for their threads. Every rank must call it, and gets the same.
func (o Options) batchForCores(model nn.Model, batch int) (int, error) {
	threads := []float32{float32(o.Threads)}
	err := o.Cluster.Sum(threads)
	perThread := boardsPerTask
	if infer.RunsInRounds(model) {
		perThread = 2
	}
	ranks := o.Cluster.Ranks()
	perRank := (max(batch, perThread*int(threads[0])) + ranks - 1) / ranks
	return ranks * min(perRank, MaxBatch/ranks), err
}

// Cluster is a group of processes, called ranks, that train one model together.
// Each rank calls [Run] with the same model, data and options, and computes its
// part of every batch. Only rank 0 reads and writes the run folder.
//
// All ranks call the methods that exchange data in the same order. If Run fails
// on one rank, its caller must end the others.
type Cluster interface {
	// Rank is this process's number, from 0.
	Rank() int
	// Ranks is the number of processes.
	Ranks() int
	// Sum replaces values by their sum over all ranks, the same bits on each.
	Sum(values []float32) error
	// Gather returns every rank's data, in order, on rank 0.
	Gather(data []byte) ([][]byte, error)
	// Broadcast returns rank 0's data on every rank.
	Broadcast(data []byte) ([]byte, error)
}

// alone is the cluster of one process.
type alone struct{}

func (alone) Rank() int                             { return 0 }
func (alone) Ranks() int                            { return 1 }
func (alone) Sum([]float32) error                   { return nil }
func (alone) Gather(data []byte) ([][]byte, error)  { return [][]byte{data}, nil }
func (alone) Broadcast(data []byte) ([]byte, error) { return data, nil }
