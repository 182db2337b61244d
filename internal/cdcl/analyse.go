package cdcl

import "slices"

// maxProofDepth bounds the search for a proof that a learned literal is redundant.
const maxProofDepth = 8

// analysis is the scratch space for explaining a conflict.
type analysis struct {
	seen    []bool // for each candidate
	touched []candidate
	clause  []literal
	buffers [maxProofDepth + 1][]literal
	spanned []int32
	// For shrink: the cause of each literal, and how many literals each candidate has caused.
	causes  []candidate
	effects []int32
}

// antecedents returns a reason as a clause: literals that are all false, but for the one
// that it implies, which may be listed too. The list lasts until the next call with the same depth.
func (s *Solver) antecedents(why reason, depth int) []literal {
	list := s.buffers[depth][:0]
	switch why.kind {
	case byClause:
		literals := s.literalsOf(why.index)
		s.work += blameWork * len(literals)
		return literals
	case byPlaced:
		list = append(list, candidate(why.index).excluded())
	case bySupport:
		support := s.allSupports[why.index]
		for rest := support.rest; rest != 0; rest &= rest - 1 {
			list = append(list, s.first(int(support.group), rest).placed())
		}
	case byGroup:
		for _, c := range s.groups.At(int(why.index)) {
			if s.levels[c] > 0 {
				list = append(list, c.placed())
			}
		}
	}
	s.work += blameWork * (len(list) + 1)
	s.buffers[depth] = list
	return list
}

func (s *Solver) see(c candidate) {
	s.seen[c] = true
	s.touched = append(s.touched, c)
}

// analyse traces the conflict back until a single literal since the last guess
// explains it. It returns a clause that starts with the opposite of that
// literal, the level at which the clause first implies it, and the clause's glue.
func (s *Solver) analyse() (learned []literal, level, glue int) {
	s.clause = append(s.clause[:0], 0)
	pending := s.blame(s.failed)
	why := s.failure
	for i := len(s.trail) - 1; ; i-- {
		if why.kind == byClause {
			s.arena[why.index+usedAt] = literal(s.conflicts)
		}
		for _, l := range s.antecedents(why, 0) {
			pending += s.blame(l)
		}
		for !s.seen[s.trail[i].candidate()] {
			i--
		}
		pending--
		if pending == 0 {
			s.clause[0] = s.trail[i].not()
			break
		}
		why = s.reasons[s.trail[i].candidate()]
	}
	rest := slices.DeleteFunc(s.clause[1:], func(l literal) bool { return s.redundant(l.candidate(), 0) })
	if s.tuned {
		rest = s.shrink(rest)
	}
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

// blame notes a false literal as part of the conflict. It returns 1 if the
// literal is new and dates from the last guess, so that it needs explaining.
func (s *Solver) blame(l literal) int {
	c := l.candidate()
	if s.seen[c] || s.levels[c] == 0 {
		return 0
	}
	s.see(c)
	s.reward(c)
	if int(s.levels[c]) == len(s.marks) {
		return 1
	}
	s.clause = append(s.clause, l)
	return 0
}

// redundant reports whether the literals already blamed imply the state of c.
func (s *Solver) redundant(c candidate, depth int) bool {
	if s.reasons[c].kind == byChoice || depth > maxProofDepth {
		return false
	}
	for _, l := range s.antecedents(s.reasons[c], depth) {
		if antecedent := l.candidate(); antecedent != c && !s.seen[antecedent] && s.levels[antecedent] > 0 {
			if !s.redundant(antecedent, depth+1) {
				return false
			}
			s.see(antecedent)
		}
	}
	return true
}
