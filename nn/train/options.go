package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/nn"
)

// MaxBatch is the most puzzles that a step may take.
const MaxBatch = 1 << 14

// Options configure a run. They need Sources, and Steps or Time; the rest have defaults.
type Options struct {
	// Sources are the puzzles. They are held in memory, at a byte for each cell.
	// Where a record has no solution, exact search supplies one.
	Sources []Source
	// Dir is the run folder. Without one, nothing is written.
	Dir string
	// Resume carries on from the folder's last checkpoint, if it has one. The
	// budget may differ from before; the model, data, Seed, Batch and Rate may not.
	// Without Resume, a folder that holds a run is refused.
	Resume bool

	// Steps is the step to train to. Such a run is reproducible to the bit on
	// processors with the same kernels, whatever the number of threads.
	Steps int
	// Time is how long to train, counting the time before a Resume.
	Time time.Duration

	Seed uint64
	// Batch is the number of puzzles in a step, over all ranks. The default is 8
	// for a recurrent model and 64 for others, and more on many cores.
	Batch int
	// Rate is the peak learning rate. The default suits the model.
	Rate float64
	// Init names where the model's first weights came from, for the record.
	Init string

	// Threads is the number of threads in this process. The default is all cores.
	Threads int
	// Cluster, if set, shares the run among several processes.
	Cluster Cluster
	// Report, if set, is called after every step, on rank 0.
	Report func(Progress)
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
}

// ErrOptions is wrapped by the errors for options that cannot work.
var ErrOptions = errors.New("cannot train")

// complete checks the options and fills in the defaults, which for a resumed
// run are those that it started with.
func (o Options) complete(model nn.Model, earlier Config) (Options, error) {
	o.Threads = parallel.Threads(o.Threads)
	ranks := o.Cluster.Ranks()
	batch, perThread, rate := 64, boardsPerTask, 0.01
	if _, recurrent := model.(*nn.Recurrent); recurrent {
		batch, perThread, rate = 8, 2, 0.008
	}
	perRank := max((batch+ranks-1)/ranks, perThread*o.Threads)
	o.Batch = cmp.Or(o.Batch, earlier.Batch, ranks*min(perRank, MaxBatch/ranks))
	o.Rate = cmp.Or(o.Rate, earlier.Rate, rate)
	o.Init = cmp.Or(earlier.Init, o.Init)

	switch {
	case len(o.Sources) == 0:
		return o, fmt.Errorf("%w: no puzzles", ErrOptions)
	case o.Steps < 0 || o.Time < 0 || (o.Steps > 0) == (o.Time > 0):
		return o, fmt.Errorf("%w: give either a number of steps or a time", ErrOptions)
	case !(o.Rate > 0) || math.IsInf(o.Rate, 0):
		return o, fmt.Errorf("%w: the learning rate must be a positive number, not %v", ErrOptions, o.Rate)
	case o.Batch < 1 || o.Batch > MaxBatch:
		return o, fmt.Errorf("%w: a batch of %d is outside 1 to %d", ErrOptions, o.Batch, MaxBatch)
	case o.Batch%ranks != 0:
		return o, fmt.Errorf("%w: a batch of %d cannot be split evenly over %d ranks: change the batch to a multiple of %[3]d, such as %d, or change the number of ranks",
			ErrOptions, o.Batch, ranks, (o.Batch/ranks+1)*ranks)
	}
	return o, nil
}
