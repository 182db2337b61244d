package cdcl

import "math/bits"

// MaxHoles bounds the numbers of the pigeons and holes of a [Pairing].
const MaxHoles = 128

// Pairing is a part of a problem in which each pigeon sits in exactly one hole, and no two in the same.
type Pairing []Seat

// Seat is a candidate, by its index, that puts a pigeon in a hole.
type Seat struct {
	Candidate    int32
	Pigeon, Hole uint8
}

// pigeonholed reports whether counting proves that there is no solution, as when ten pigeons
// have nine holes between them. Clauses would need exponentially many conflicts to learn that.
// It leaves the assignment as it was.
//
// A seat that is in no complete pairing is excluded, which may in turn leave another pairing incomplete.
func (v *assignment) pigeonholed(pairings []Pairing) bool {
	defer v.undo(len(v.marks))
	v.marks = append(v.marks, len(v.trail))
	for before := -1; before < len(v.trail); {
		before = len(v.trail)
		for _, pairing := range pairings {
			if !v.pair(pairing) {
				return true
			}
		}
	}
	return false
}

// pair excludes the seats that no complete pairing uses, and reports whether it met no conflict.
func (v *assignment) pair(seats Pairing) bool {
	var m matching
	var pigeons, holes set
	for _, seat := range seats {
		if c := candidate(seat.Candidate); !v.holds[c.excluded()] {
			m.wants[seat.Pigeon].add(seat.Hole)
			pigeons.add(seat.Pigeon)
			holes.add(seat.Hole)
		}
	}
	v.work += seatWork * len(seats)
	for pigeon := range pigeons.all {
		m.tried = set{}
		if !m.move(pigeon) {
			return false
		}
	}
	if m.held != holes { // with holes to spare, the test below would exclude too much
		return true
	}
	// A pigeon can move to another hole if a chain of moves from there ends in its own.
	var leadsTo [MaxHoles]set
	for hole := range holes.all {
		leadsTo[hole] = m.wants[m.holder[hole]]
	}
	for via := range holes.all {
		for hole := range holes.all {
			if leadsTo[hole].has(via) {
				leadsTo[hole] = leadsTo[hole].or(leadsTo[via])
			}
		}
	}
	for _, seat := range seats {
		if !leadsTo[seat.Hole].has(m.home[seat.Pigeon]) && !v.imply(candidate(seat.Candidate).excluded(), reason{}) {
			return false
		}
	}
	return v.applySingles()
}

// matching puts pigeons in different holes.
type matching struct {
	wants        [MaxHoles]set   // for each pigeon, the holes that it fits
	holder, home [MaxHoles]uint8 // the pigeon of each held hole, and the hole of each pigeon
	held, tried  set
}

// move finds a hole for a pigeon, if need be by moving others, and reports whether it can.
func (m *matching) move(pigeon uint8) bool {
	for hole := range m.wants[pigeon].all {
		if m.tried.has(hole) {
			continue
		}
		m.tried.add(hole)
		if !m.held.has(hole) || m.move(m.holder[hole]) {
			m.holder[hole], m.home[pigeon] = pigeon, hole
			m.held.add(hole)
			return true
		}
	}
	return false
}

// set is a set of pigeons, or of holes.
type set [MaxHoles / 64]uint64

func (s *set) add(i uint8)      { s[i/64] |= 1 << (i % 64) }
func (s *set) has(i uint8) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s *set) or(t set) set     { return set{s[0] | t[0], s[1] | t[1]} }

func (s *set) all(yield func(uint8) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
