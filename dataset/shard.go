package dataset

import "fmt"

// Shard is one of Count parts of a set, which take its records in turn. Index
// runs from 1 to Count. The zero Shard is the whole set.
type Shard struct{ Index, Count int }

// Holds reports whether record i of the whole set, from 0, belongs to s.
func (s Shard) Holds(i int) bool { return s.Count <= 0 || i%s.Count == s.Index-1 }

// Check returns an error unless s is the zero Shard or its Index is from 1 to Count.
func (s Shard) Check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("there is no shard %d of %d: shards are numbered from 1 to their count", s.Index, s.Count)
	}
	return nil
}
