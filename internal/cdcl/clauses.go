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
	maxArena         = 1 << 28 // literals, so that a place in it fits 32 bits
)

// A clause is a set of literals of which one must hold. Its first two are watched: nothing follows
// from it until one of them fails. It is known by where it starts in the arena, and has a header there.
const (
	lengthAt = iota
	glueAt   // how many guesses it ties together; the fewer, the more useful
	usedAt   // the last conflict in which it took part
	headerLength
)

// watcher is a clause to look at when a literal fails, unless blocker holds.
type watcher struct {
	clause  int32
	blocker literal
}

// clauses is what a solver has learned.
type clauses struct {
	// arena has the clauses end to end, so that a visit to one costs one cache miss. spare is the one before.
	arena, spare []literal
	learned      []int32
	limit        int
	watchers     [][]watcher // for each literal
	watched      int         // the trail before this has been shown to the watchers
}

func (k *clauses) literalsOf(clause int32) []literal {
	return k.arena[clause+headerLength:][:k.arena[clause+lengthAt]]
}

func (k *clauses) forgetAll() {
	k.unwatchAll()
	k.arena, k.learned, k.limit = k.arena[:0], k.learned[:0], firstClauseLimit
}

func (k *clauses) unwatchAll() {
	for _, clause := range k.learned {
		literals := k.literalsOf(clause)
		for _, l := range literals[:min(2, len(literals))] {
			k.watchers[l] = k.watchers[l][:0]
		}
	}
}

func (k *clauses) learn(l []literal, glue, used literal) reason {
	clause := int32(len(k.arena))
	k.arena, k.learned = append(append(k.arena, literal(len(l)), glue, used), l...), append(k.learned, clause)
	if len(l) > 1 {
		k.watchers[l[0]] = append(k.watchers[l[0]], watcher{clause, l[1]})
		k.watchers[l[1]] = append(k.watchers[l[1]], watcher{clause, l[0]})
	}
	return reason{byClause, clause}
}

// applyClauses visits the clauses that watch a literal that has just failed,
// and reports whether it met no conflict.
func (s *Solver) applyClauses(failed literal) bool {
	watchers, holds := s.watchers[failed], s.holds
	if len(watchers) == 0 {
		return true
	}
	s.work += watchWork * len(watchers)
	kept, ok := 0, true
next:
	for _, w := range watchers {
		if ok && !holds[w.blocker] {
			literals := s.literalsOf(w.clause)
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
	if len(s.learned) < s.limit && len(s.arena) < maxArena {
		return
	}
	s.limit = min(s.limit+clauseLimitStep, lastClauseLimit)
	s.unwatchAll()
	old, arena := s.learned, s.arena
	s.learned, s.arena, s.spare = make([]int32, 0, s.limit), s.spare[:0], arena
	move := func(clause int32) reason {
		c := arena[clause:]
		why := s.learn(c[headerLength:][:c[lengthAt]], c[glueAt], c[usedAt])
		c[lengthAt] = 0
		return why
	}
	// A clause that is the reason of a literal on the trail has to stay.
	for _, l := range s.trail {
		if why := &s.reasons[l.candidate()]; why.kind == byClause {
			*why = move(why.index)
		}
	}
	old = slices.DeleteFunc(old, func(clause int32) bool { return arena[clause+lengthAt] == 0 })
	slices.SortStableFunc(old, func(a, b int32) int {
		return int(cmp.Or(arena[a+glueAt]-arena[b+glueAt], arena[b+usedAt]-arena[a+usedAt]))
	})
	for _, clause := range old[:len(old)/2] {
		move(clause)
	}
}
