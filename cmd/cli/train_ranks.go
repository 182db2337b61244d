package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/mpi"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// asRank does work as one rank of an MPI job, or alone where there is none. All
// ranks end alike, and only rank 0 says how.
func asRank(cmd *cobra.Command, options *train.Options, work func() error) error {
	job, err := mpi.Join()
	if err != nil {
		// Every rank says this: they cannot reach each other, and the first to exit may end the rest.
		return usageError{err}
	}
	if job == nil {
		return work()
	}
	defer job.Finish()
	if job.Rank() != 0 {
		cmd.Root().SetOut(io.Discard)
		cmd.Root().SetErr(io.Discard)
	}
	team := mpi.NewTeam(job)
	options.Cluster, options.Threads = team, cmp.Or(options.Threads, job.Cores())
	own := work()
	if errors.Is(own, mpi.ErrOtherRank) {
		own = nil
	}
	switch first := team.End(statusOf(own), fmt.Sprint(own)); {
	case first.Status == exitDone || first.Rank == job.Rank():
		return own
	case first.Status == exitInterrupted:
		return context.Canceled
	case first.Status == exitUsage:
		return usagef("rank %d: %s", first.Rank, first.Message)
	default:
		return fmt.Errorf("rank %d: %s", first.Rank, first.Message)
	}
}

// refuseAsRank has a fault of the command line, if there is one, reported once for a whole job.
func refuseAsRank(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return asRank(cmd, new(train.Options), func() error { return usageError{err} })
}
