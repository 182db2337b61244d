package cdcl

import (
	"math"
	"math/bits"
)

// leastActivity lets the number of candidates decide before there is any conflict.
const leastActivity = 1e-9

// ranking keeps the open variables in the order in which to guess among them. It is a
// tournament tree, so a guess costs what has changed since the last one, whatever the problem's size.
type ranking struct {
	// activity is high for the candidates of recent conflicts.
	activity []float64
	bump     float64

	// Node i of tree has the greater key of nodes 2i and 2i+1. Its second half has the groups' keys.
	tree []uint64
	// stale lists the groups whose keys may be out of date, apart from those of the trail from ranked on.
	stale   []int32
	isStale []bool
	ranked  int
}

func newRanking(x *Index) ranking {
	return ranking{activity: make([]float64, x.candidates),
		tree: make([]uint64, 2<<bits.Len(uint(x.variableGroups))), isStale: make([]bool, x.variableGroups)}
}

func (r *ranking) touchGroup(group int) {
	if !r.isStale[group] {
		r.isStale[group], r.stale = true, append(r.stale, int32(group))
	}
}

func (r *ranking) touchAll() {
	for group := range r.isStale {
		r.touchGroup(group)
	}
}

// touch notes that a candidate's state or activity has changed.
func (s *Solver) touch(c candidate) {
	for _, place := range s.places.at(int(c)) {
		if place.group() >= s.variableGroups {
			return
		}
		if s.tuned {
			s.touchGroup(int(s.spans[place.group()].from))
		} else {
			s.touchGroup(place.group())
		}
	}
}

// reward raises the activity of a candidate that has a part in a conflict.
func (s *Solver) reward(c candidate) {
	s.activity[c] += s.bump
	s.touch(c)
}

// decay makes later conflicts count for more.
func (r *ranking) decay(factor float64) {
	r.bump /= factor
	if r.bump > 1e100 {
		for c := range r.activity {
			r.activity[c] /= r.bump
		}
		r.bump = 1
		r.touchAll()
	}
}

// mostActive returns the best member of a group, with its activity for each member that is left.
func (s *Solver) mostActive(group int) (best candidate, top float64) {
	live, members := s.live[group], s.groups.at(group)
	weight := 1 / float64(bits.OnesCount32(live))
	for ; live != 0; live &= live - 1 {
		c := members[bits.TrailingZeros32(live)]
		if score := (s.activity[c] + leastActivity) * weight; score > top {
			best, top = c, score
		}
	}
	return best, top
}

// plainChoice goes back to the longest trail if it can.
func (s *Solver) plainChoice(group int) candidate {
	best, _ := s.mostActive(group)
	for live := s.live[group]; live != 0; live &= live - 1 {
		if c := s.first(group, live); s.wasPlaced[c] {
			best = c
		}
	}
	return best
}

// key is 0 for a group that is decided. Any variable comes before an auxiliary one.
func (s *Solver) key(group int) uint64 {
	var score float64
	if s.tuned {
		score = s.tunedScore(group)
	} else if live := s.live[group]; live&(live-1) != 0 {
		_, score = s.mostActive(group)
	}
	key := math.Float64bits(score) // positive numbers are in the order of their bits
	if key != 0 && group < s.mainGroups {
		key |= 1 << 63
	}
	return key
}

// bestGroup returns the first of the open groups that have the highest key, or -1.
func (s *Solver) bestGroup() int {
	for _, l := range s.trail[s.ranked:] {
		s.touch(l.candidate())
	}
	tree, leaves := s.tree, len(s.tree)/2
	for _, group := range s.stale {
		s.isStale[group] = false
		key := s.key(int(group))
		for node := leaves + int(group); node > 0 && tree[node] != key; node /= 2 {
			tree[node], key = key, max(key, tree[node^1])
		}
	}
	s.work += rankWork * len(s.stale)
	s.stale, s.ranked = s.stale[:0], len(s.trail)
	if tree[1] == 0 {
		return -1
	}
	node := 1
	for node < leaves {
		node *= 2
		if tree[node] != tree[1] {
			node++
		}
	}
	return node - leaves
}
