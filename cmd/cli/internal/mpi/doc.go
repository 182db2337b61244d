// Package mpi joins the processes that mpiexec or srun started into a
// train.Cluster. It binds the system's MPI only in a build with the tag mpi.
package mpi

import "github.com/sudokugnn/sudokugnn/nn/train"

// Job is this process's place in an MPI job. One goroutine at a time may use it.
type Job interface {
	train.Cluster
	// Cores is this rank's fair share of its machine.
	Cores() int
	// Finish leaves a job that went well. Every rank must call it.
	Finish()
	// Abort ends every rank, with an exit status for the job.
	Abort(status int)
}
