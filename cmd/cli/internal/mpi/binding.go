//go:build mpi

package mpi

/*
// Debian keeps its chosen MPI's headers here. Elsewhere, build with CC=mpicc.
#cgo linux,amd64 CFLAGS: -isystem /usr/include/x86_64-linux-gnu/mpi
#cgo linux,arm64 CFLAGS: -isystem /usr/include/aarch64-linux-gnu/mpi
#cgo LDFLAGS: -lmpi
#include <mpi.h>
#include <unistd.h>

// MPI's handles are macros whose types differ between implementations, so they
// stay in C. Its default error handler ends the job, so these return nothing.

static int start(int *rank, int *ranks, int *cores) {
	int provided, neighbours;
	MPI_Comm machine;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, rank);
	MPI_Comm_size(MPI_COMM_WORLD, ranks);
	MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
	MPI_Comm_size(machine, &neighbours);
	MPI_Comm_free(&machine);
	*cores = sysconf(_SC_NPROCESSORS_ONLN) / neighbours;
	return provided >= MPI_THREAD_SERIALIZED;
}

static const char *library(void) {
#if defined(OPEN_MPI)
	return "Open MPI";
#elif defined(MPICH)
	return "MPICH or a derivative";
#else
	return "which is neither MPICH nor Open MPI";
#endif
}

static void sum(void *values, int n) { MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD); }
static void broadcast(void *data, int n) { MPI_Bcast(data, n, MPI_BYTE, 0, MPI_COMM_WORLD); }
static void sendToFirst(void *data, int n) { MPI_Send(data, n, MPI_BYTE, 0, 0, MPI_COMM_WORLD); }
static void receive(void *data, int n, int from) { MPI_Recv(data, n, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); }
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"unsafe"
)

type job struct {
	rank, ranks, cores C.int
	finish, finished   chan struct{}
}

// Join starts MPI. A process that no launcher started is a job of one rank.
func Join() (Job, error) {
	j := &job{finish: make(chan struct{}), finished: make(chan struct{})}
	started := make(chan bool)
	// MPI must end on the thread that started it. The calls between may come from any.
	go func() {
		runtime.LockOSThread()
		var rank, ranks, cores C.int
		serialized := C.start(&rank, &ranks, &cores) != 0
		j.rank, j.ranks, j.cores = rank, ranks, cores
		started <- serialized
		<-j.finish
		C.MPI_Finalize()
		close(j.finished)
	}()
	if !<-started {
		return nil, errors.New("this MPI library lacks MPI_THREAD_SERIALIZED")
	}
	// Under another MPI's launcher, each process takes itself for a whole job.
	if launched := launchedRanks(); launched > 1 && j.ranks == 1 {
		j.Finish()
		return nil, fmt.Errorf("started as one of %d MPI ranks, but the launcher does not belong to this binary's MPI, %s: "+
			"use the mpiexec of that MPI, or build again with the launcher's, by `CC=mpicc go build -tags mpi`", launched, C.GoString(C.library()))
	}
	return j, nil
}

func (j *job) Rank() int  { return int(j.rank) }
func (j *job) Ranks() int { return int(j.ranks) }
func (j *job) Cores() int { return max(1, min(int(j.cores), runtime.GOMAXPROCS(0))) }

func (j *job) Finish() {
	close(j.finish)
	<-j.finished
}

func (j *job) Sum(values []float32) error {
	n, err := count(values)
	if err == nil {
		C.sum(start(values), n)
	}
	return err
}

func (j *job) Broadcast(data []byte) ([]byte, error) {
	n, err := count(data)
	if err != nil {
		return nil, err
	}
	C.broadcast(address(&n), C.sizeof_int)
	if j.rank != 0 {
		data = make([]byte, n)
	}
	C.broadcast(start(data), n)
	return data, nil
}

func (j *job) Gather(data []byte) ([][]byte, error) {
	n, err := count(data)
	if err != nil {
		return nil, err
	}
	if j.rank != 0 {
		C.sendToFirst(address(&n), C.sizeof_int)
		C.sendToFirst(start(data), n)
		return nil, nil
	}
	all := [][]byte{data}
	for from := C.int(1); from < j.ranks; from++ {
		C.receive(address(&n), C.sizeof_int, from)
		all = append(all, make([]byte, n))
		C.receive(start(all[from]), n, from)
	}
	return all, nil
}

// address keeps &n out of the C calls, where cgo expands it to code that gocritic rejects.
func address(n *C.int) unsafe.Pointer { return unsafe.Pointer(n) }

func start[T byte | float32](data []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

func count[T byte | float32](data []T) (C.int, error) {
	if len(data) > math.MaxInt32 {
		return 0, fmt.Errorf("a message of %d items is too long for MPI", len(data))
	}
	return C.int(len(data)), nil
}
