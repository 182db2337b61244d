//go:build !mpi

package mpi

import (
	"fmt"
	"os"
	"strconv"
)

// Join returns nil, since this build has no MPI. If a launcher started several
// ranks it is an error: each would train alone, into the same folder.
func Join() (Job, error) {
	variables := []string{"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"} // MPICH and its kin; Open MPI
	if os.Getenv("PMIX_RANK") != "" {
		variables = append(variables, "SLURM_STEP_NUM_TASKS")
	}
	for _, variable := range variables {
		if ranks, err := strconv.Atoi(os.Getenv(variable)); err == nil && ranks > 1 {
			return nil, fmt.Errorf("started as one of %d MPI ranks, but this binary has no MPI: build it with `go build -tags mpi`", ranks)
		}
	}
	return nil, nil
}
