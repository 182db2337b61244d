package cdcl

import (
	"cmp"
	"slices"
)

// The number of clauses kept grows slowly, and no further than memory allows.
const (
	firstClauseLimit = 2000
	clauseLimitStep  = 200
	lastClauseLimit  = 40_000
)

// clause is a set of literals of which one must hold. Its first two are
// watched: nothing follows from it until one of them fails.
type clause struct {
	literals []literal
	glue     int // how many guesses it ties together; the fewer, the more useful
	used     int // the last conflict in which it took part
}

// watcher is a clause to look at when a literal fails, unless blocker holds.
type watcher struct {
	clause  int32
	blocker literal
}

// clauses is what a solver has learned.
type clauses struct {
	learned  []clause
	limit    int
	watchers [][]watcher // for each literal
	watched  int         // the trail before this has been shown to the watchers
}

func (k *clauses) forgetAll() {
	k.unwatchAll()
	k.learned, k.limit = k.learned[:0], firstClauseLimit
}

func (k *clauses) unwatchAll() {
	for _, c := range k.learned {
		for _, l := range c.literals[:min(2, len(c.literals))] {
			k.watchers[l] = k.watchers[l][:0]
		}
	}
}

func (k *clauses) add(c clause) reason {
	index := int32(len(k.learned))
	k.learned = append(k.learned, c)
	if l := c.literals; len(l) > 1 {
		k.watchers[l[0]] = append(k.watchers[l[0]], watcher{index, l[1]})
		k.watchers[l[1]] = append(k.watchers[l[1]], watcher{index, l[0]})
	}
	return reason{byClause, index}
}

func (s *Solver) learn(literals []literal, glue int) reason {
	return s.add(clause{slices.Clone(literals), glue, s.conflicts})
}

// applyClauses visits the clauses that watch a literal that has just failed,
// and reports whether it met no conflict.
func (s *Solver) applyClauses(failed literal) bool {
	watchers, holds := s.watchers[failed], s.holds
	s.work += watchWork * len(watchers)
	kept, ok := 0, true
next:
	for _, w := range watchers {
		if ok && !holds[w.blocker] {
			literals := s.learned[w.clause].literals
			other := literals[0] ^ literals[1] ^ failed
			w.blocker = other
			if !holds[other] {
				literals[0], literals[1] = other, failed
				for i := 2; i < len(literals); i++ {
					if l := literals[i]; !holds[l.not()] {
						literals[1], literals[i] = l, failed
						s.watchers[l] = append(s.watchers[l], w)
						continue next
					}
				}
				ok = s.imply(other, reason{byClause, w.clause})
			}
		}
		watchers[kept] = w
		kept++
	}
	s.watchers[failed] = watchers[:kept]
	return ok
}

// forgetWorst drops half of the clauses once there are too many.
func (s *Solver) forgetWorst() {
	if len(s.learned) < s.limit {
		return
	}
	s.limit = min(s.limit+clauseLimitStep, lastClauseLimit)
	s.unwatchAll()
	old := s.learned
	s.learned = make([]clause, 0, s.limit)
	// A clause that is the reason of a literal on the trail has to stay.
	for _, l := range s.trail {
		if why := &s.reasons[l.candidate()]; why.kind == byClause {
			c := &old[why.index]
			*why, c.literals = s.add(*c), nil
		}
	}
	old = slices.DeleteFunc(old, func(c clause) bool { return c.literals == nil })
	slices.SortStableFunc(old, func(a, b clause) int { return cmp.Or(a.glue-b.glue, b.used-a.used) })
	for _, c := range old[:len(old)/2] {
		s.add(c)
	}
}
