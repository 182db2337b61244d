package mpi

import (
	"errors"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/train"
)

// ErrOtherRank is the error of an exchange after another rank has failed.
var ErrOtherRank = errors.New("another rank has stopped")

// Team is a cluster that a rank may leave at any time. Each exchange starts with
// an all-reduce of the ranks' statuses, so none waits for a rank that has failed.
type Team struct {
	train.Cluster
	// statuses holds the exit status of each rank that has failed, and 0 for the others.
	statuses []float32
}

// NewTeam returns the team of all the ranks. Each must call [Team.End].
func NewTeam(cluster train.Cluster) *Team {
	return &Team{cluster, make([]float32, cluster.Ranks())}
}

// shareStatus tells every rank this one's status. After a failure it exchanges nothing more.
func (t *Team) shareStatus(status int) error {
	if t.firstFailed() < 0 {
		t.statuses[t.Rank()] = float32(status)
		if err := t.Cluster.Sum(t.statuses); err != nil {
			return err
		}
	}
	if t.firstFailed() >= 0 {
		return ErrOtherRank
	}
	return nil
}

func (t *Team) firstFailed() int {
	return slices.IndexFunc(t.statuses, func(status float32) bool { return status != 0 })
}

// Sum implements [train.Cluster].
func (t *Team) Sum(values []float32) error {
	if err := t.shareStatus(0); err != nil {
		return err
	}
	return t.Cluster.Sum(values)
}

// Gather implements [train.Cluster].
func (t *Team) Gather(data []byte) ([][]byte, error) {
	if err := t.shareStatus(0); err != nil {
		return nil, err
	}
	return t.Cluster.Gather(data)
}

// Broadcast implements [train.Cluster].
func (t *Team) Broadcast(data []byte) ([]byte, error) {
	if err := t.shareStatus(0); err != nil {
		return nil, err
	}
	return t.Cluster.Broadcast(data)
}

// Failure is how a rank ended. Only rank 0 learns the Message.
type Failure struct {
	Rank, Status int
	Message      string
}

// End tells the others how this rank ended, and returns the failure of the lowest
// rank that had one. If none did, its Status is 0.
func (t *Team) End(status int, message string) Failure {
	if err := t.shareStatus(status); !errors.Is(err, ErrOtherRank) {
		return Failure{Rank: t.Rank(), Status: status}
	}
	rank := t.firstFailed()
	failure := Failure{Rank: rank, Status: int(t.statuses[rank])}
	if messages, _ := t.Cluster.Gather([]byte(message)); len(messages) > 0 {
		failure.Message = string(messages[rank])
	}
	return failure
}
