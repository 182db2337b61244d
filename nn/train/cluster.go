package train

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
