package cdcl

import (
	"iter"
	"math"
	"math/bits"
)

// A search starts with plain tactics, and turns to tuned ones after [Solver.TuneAfter] conflicts. Those are
// several times as quick on hard problems. The plain ones must stay as they are: what they
// prove within a budget decides which puzzles a seed generates, and which weights it trains.
const (
	tunedDecay = 0.99
	// targetRestarts is how many restarts the longest trail is remembered for.
	targetRestarts = 8
	// A restart waits for so much work for each literal that it undoes, or a huge problem would do little else.
	restartWork = 600
)

// members yields the problem's own candidates that are left in the span of a group.
func (v *assignment) members(group int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		span, firstHelper := v.spans[group], candidate(v.problem.Candidates())
		for link := int(span.from); link < int(span.to); link += 2 {
			for live := v.live[link]; live != 0; live &= live - 1 {
				if c := v.first(link, live); c < firstHelper && !yield(c) {
					return
				}
			}
		}
	}
}

// width is about the number of members that are left in the span of a group.
func (v *assignment) width(group int) (count int) {
	span := v.spans[group]
	for link := span.from; link < span.to; link += 2 {
		count += bits.OnesCount32(v.live[link])
	}
	return count
}

// tunedScore is high for a variable with an active candidate and few others, and 0 for one that is decided.
func (s *Solver) tunedScore(group int) float64 {
	span, live := s.spans[group], s.live[group]
	if int(span.from) != group || span.to == span.from+1 && live&(live-1) == 0 {
		return 0
	}
	count, top := 0, uint64(0)
	for c := range s.members(group) {
		count++
		if s.holds[c.placed()] {
			return 0
		}
		top = max(top, math.Float64bits(s.activity[c]))
	}
	if count == 0 {
		return 0
	}
	if s.mainGroups >= manyVariables { // that finds solutions sooner, and proofs later
		count *= count
	}
	return (math.Float64frombits(top) + leastActivity) / float64(count)
}

// tunedChoice goes back to the longest trail if it can. Otherwise it prefers the candidate that its
// groups can least do without, which fills a sparse board with hardly a conflict.
func (s *Solver) tunedChoice(group int) (best candidate) {
	top := -1.0
	for c := range s.members(group) {
		if s.wasPlaced[c] {
			return c
		}
		score, places := s.activity[c]+leastActivity, s.places.At(int(c))
		s.work += placeWork * len(places)
		for _, place := range places[1:] {
			score /= float64(s.width(place.group()))
		}
		if score > top {
			best, top = c, score
		}
	}
	return best
}

// shrink puts a placed candidate in place of several exclusions that it caused, which leaves about a third of a clause.
func (s *Solver) shrink(literals []literal) []literal {
	const listed = -1
	causes := s.causes[:0]
	for _, l := range literals {
		cause := l.candidate()
		if why := s.reasons[cause]; why.kind == byPlaced {
			cause = candidate(why.index)
		}
		causes = append(causes, cause)
		s.effects[cause]++
	}
	kept := literals[:0]
	for i, cause := range causes {
		switch s.effects[cause] {
		case listed:
		case 1:
			kept = append(kept, literals[i])
		default:
			kept, s.effects[cause] = append(kept, cause.excluded()), listed
			s.reward(cause)
		}
	}
	for _, cause := range causes {
		s.effects[cause] = 0
	}
	s.causes = causes
	return kept
}
