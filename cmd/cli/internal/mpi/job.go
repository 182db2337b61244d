// Package mpi joins the processes that mpiexec or srun started into a
// train.Cluster. It binds the system's MPI only in a build with the tag mpi.
package mpi

import (
	"os"
	"strconv"

	"github.com/sudokugnn/sudokugnn/nn/train"
)

// Job is this process's place in an MPI job. One goroutine at a time may use it.
type Job interface {
	train.Cluster
	// Cores is this rank's fair share of its machine.
	Cores() int
	// Finish leaves the job. Every rank must call it.
	Finish()
}

// launchedRanks is the number of ranks that a launcher says it has started, or 1.
func launchedRanks() int {
	variables := []string{"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"} // MPICH and its kin; Open MPI
	if os.Getenv("PMIX_RANK") != "" {
		variables = append(variables, "SLURM_STEP_NUM_TASKS")
	}
	for _, variable := range variables {
		if ranks, err := strconv.Atoi(os.Getenv(variable)); err == nil && ranks > 1 {
			return ranks
		}
	}
	return 1
}

// MutedOnInterrupt reports whether the launcher drops what ranks print after
// Ctrl-C, as Open MPI's does.
func MutedOnInterrupt() bool { return os.Getenv("OMPI_COMM_WORLD_SIZE") != "" }
