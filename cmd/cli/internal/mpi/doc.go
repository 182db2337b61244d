// Package mpi joins the processes that mpiexec or srun started into a
// train.Cluster. It binds the system's MPI only in a build with the tag mpi.
package mpi

import (
	"cmp"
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

// LaunchedRank is the rank that a launcher has given this process, or 0.
func LaunchedRank() int {
	rank, _ := strconv.Atoi(cmp.Or(os.Getenv("PMI_RANK"), os.Getenv("PMIX_RANK")))
	return rank
}
