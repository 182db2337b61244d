package cdcl

import (
	"math"
	"math/bits"
)

const (
	// leastActivity lets the number of candidates decide before there is any conflict.
	leastActivity = 1e-9
	// manyVariables is between those of a 16x16 and a 25x25 board.
	manyVariables = 500
)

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

// touch notes that the state or activity of some literals' candidates has changed.
func (s *Solver) touch(literals ...literal) {
	if s.variableGroups < manyVariables {
		return
	}
	firstHelper := candidate(s.problem.Candidates())
	for _, l := range literals {
		places := s.places.At(int(l.candidate()))
		if l.candidate() < firstHelper { // only the helpers of a chain are in several of a variable's groups
			places = places[:1]
		}
		for _, place := range places {
			switch group := place.group(); {
			case group >= s.variableGroups:
			case s.tuned:
				s.touchGroup(int(s.spans[group].from))
			default:
				s.touchGroup(group)
			}
		}
	}
}

// reward raises the activity of a candidate that has a part in a conflict.
func (s *Solver) reward(c candidate) {
	s.activity[c] += s.bump
	s.touch(c.placed())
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

// plainScore is the highest activity in a group, for each member that is left. It is 0 for one that is decided.
func (s *Solver) plainScore(group int) float64 {
	live, members := s.live[group], s.groups.At(group)
	if live&(live-1) == 0 {
		return 0
	}
	weight, top := 1/float64(bits.OnesCount32(live)), uint64(0)
	for ; live != 0; live &= live - 1 {
		top = max(top, math.Float64bits(s.activity[members[bits.TrailingZeros32(live)]])) // whole numbers need no branch
	}
	return (math.Float64frombits(top) + leastActivity) * weight
}

// plainChoice goes back to the longest trail if it can. Otherwise it takes the first member that gives the group its plain score.
func (s *Solver) plainChoice(group int) (best candidate) {
	weight, top := 1/float64(bits.OnesCount32(s.live[group])), 0.0
	for live := s.live[group]; live != 0; live &= live - 1 {
		c := s.first(group, live)
		if s.wasPlaced[c] {
			best, top = c, math.Inf(1)
		} else if score := (s.activity[c] + leastActivity) * weight; score > top {
			best, top = c, score
		}
	}
	return best
}

// key is 0 for a group that is decided. Any variable comes before an auxiliary one.
func (s *Solver) key(group int) uint64 {
	var score float64
	if s.tuned {
		score = s.tunedScore(group)
	} else {
		score = s.plainScore(group)
	}
	key := math.Float64bits(score) // positive numbers are in the order of their bits
	if key != 0 && group < s.mainGroups {
		key |= 1 << 63
	}
	return key
}

// scanGroups is bestGroup without the tree, which costs more than it saves among few variables.
func (s *Solver) scanGroups() int {
	best, top := -1, uint64(0)
	for group, live := range s.live[:s.variableGroups] {
		if live&(live-1) == 0 && !s.tuned {
			continue
		}
		s.work += scanWork
		if key := s.key(group); key > top {
			best, top = group, key
		}
	}
	return best
}

// bestGroup returns the first of the open groups that have the highest key, or -1.
func (s *Solver) bestGroup() int {
	if s.variableGroups < manyVariables {
		return s.scanGroups()
	}
	s.touch(s.trail[s.ranked:]...)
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
