package cdcl

import "slices"

// maxProofDepth bounds the search for a proof that a learned literal is redundant.
const maxProofDepth = 8

// analysis is the scratch space for explaining a dead end.
type analysis struct {
	seen    []bool // for each candidate
	touched []candidate
	clause  []literal
	buffers [maxProofDepth + 1][]literal
	spanned []int32
}

// premises returns the false literals that, by why, leave only l. The list may
// hold l too, and lasts until the next call with the same depth.
func (s *Solver) premises(why cause, depth int) []literal {
	list := s.buffers[depth][:0]
	switch why.kind {
	case byClause:
		return s.learned[why.index].literals
	case byRival:
		list = append(list, candidate(why.index).excluded())
	case byGroup:
		for _, c := range s.membersOf(int(why.index)) {
			if s.levels[c] > 0 {
				list = append(list, c.placed())
			}
		}
	}
	s.buffers[depth] = list
	return list
}

func (s *Solver) see(c candidate) {
	s.seen[c] = true
	s.touched = append(s.touched, c)
}

// analyse traces the dead end back until a single literal since the last guess
// explains it. It returns a clause that starts with the opposite of that
// literal, the level at which the clause first implies it, and the clause's glue.
func (s *Solver) analyse() (learned []literal, level, glue int) {
	s.clause = append(s.clause[:0], 0)
	pending := s.blame(s.failed)
	why := s.failure
	for i := len(s.trail) - 1; ; i-- {
		if why.kind == byClause {
			s.learned[why.index].used = s.deadEnds
		}
		for _, l := range s.premises(why, 0) {
			pending += s.blame(l)
		}
		for !s.seen[s.trail[i].candidate()] {
			i--
		}
		if pending--; pending == 0 {
			s.clause[0] = s.trail[i].not()
			break
		}
		why = s.causes[s.trail[i].candidate()]
	}
	rest := slices.DeleteFunc(s.clause[1:], func(l literal) bool { return s.redundant(l.candidate(), 0) })
	for _, c := range s.touched {
		s.seen[c] = false
	}
	s.touched, s.spanned = s.touched[:0], s.spanned[:0]
	for i, l := range rest {
		at := s.levels[l.candidate()]
		if !slices.Contains(s.spanned, at) {
			s.spanned = append(s.spanned, at)
		}
		if int(at) > level { // the latest literal must be the second watch
			level, rest[0], rest[i] = int(at), l, rest[0]
		}
	}
	return s.clause[:1+len(rest)], level, len(s.spanned)
}

// blame notes a false literal as part of the dead end. It returns 1 if the
// literal is new and dates from the last guess, so that it needs explaining.
func (s *Solver) blame(l literal) int {
	c := l.candidate()
	if s.seen[c] || s.levels[c] == 0 {
		return 0
	}
	s.see(c)
	s.activity[c] += s.bump
	if int(s.levels[c]) == len(s.marks) {
		return 1
	}
	s.clause = append(s.clause, l)
	return 0
}

// redundant reports whether the literals already blamed imply the state of c.
func (s *Solver) redundant(c candidate, depth int) bool {
	if s.causes[c].kind == byChoice || depth > maxProofDepth {
		return false
	}
	for _, l := range s.premises(s.causes[c], depth) {
		if premise := l.candidate(); premise != c && !s.seen[premise] && s.levels[premise] > 0 {
			if !s.redundant(premise, depth+1) {
				return false
			}
			s.see(premise)
		}
	}
	return true
}
