package cli

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/mpi"
)

// rankZeroGrace is how long another rank that failed waits for rank 0. Most
// failures hit every rank, and then rank 0 reports once and ends the job.
const rankZeroGrace = 5 * time.Second

// runAsRank trains as one rank of an MPI job, or alone where there is none.
func (t *trainCommand) runAsRank(cmd *cobra.Command) error {
	job, err := mpi.Join()
	if err != nil {
		return usageError{err}
	}
	if job == nil {
		return t.run(cmd)
	}
	t.options.Cluster, t.options.Threads = job, cmp.Or(t.options.Threads, job.Cores())
	if job.Rank() != 0 {
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
	}
	err = t.run(cmd)
	if err == nil || job.Ranks() == 1 {
		job.Finish()
		return err
	}
	if job.Rank() != 0 {
		time.Sleep(rankZeroGrace)
		err = fmt.Errorf("rank %d: %w", job.Rank(), err)
	}
	// The other ranks may be waiting for this one, and must not wait for ever.
	job.Abort(reportError(cmd, err))
	return err
}
