//go:build !mpi

package mpi

import "fmt"

// Join returns nil, since this build has no MPI. If a launcher started several
// ranks it is an error: each would train alone, into the same folder.
func Join() (Job, error) {
	if ranks := launchedRanks(); ranks > 1 {
		return nil, fmt.Errorf("started as one of %d MPI ranks, but this binary has no MPI: build it with `go build -tags mpi`", ranks)
	}
	return nil, nil
}
