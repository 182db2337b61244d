package cdcl

import "math/bits"

// maxHoles bounds the numbers of the pigeons and holes of a [Pairing].
const maxHoles = 128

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
	open := v.openSeats(pairings)
	defer v.undo(len(v.marks))
	v.marks = append(v.marks, len(v.trail))
	for before := -1; before < len(v.trail); {
		before = len(v.trail)
		for _, pairing := range open {
			if !v.pair(pairing) {
				return true
			}
		}
	}
	return false
}

// openSeats returns the pairings without the seats that are decided, which are most of them.
func (v *assignment) openSeats(pairings []Pairing) []Pairing {
	open, seats := make([]Pairing, len(pairings)), v.seats[:0]
	for i, pairing := range pairings {
		from := len(seats)
		for _, seat := range pairing {
			if c := candidate(seat.Candidate); v.holds[c.excluded()] == v.holds[c.placed()] {
				seats = append(seats, seat)
			}
		}
		open[i] = seats[from:]
		v.work += cliqueWork * len(pairing)
	}
	v.seats = seats
	return open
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
	var buffer [maxHoles]uint8
	for _, pigeon := range pigeons.appendTo(buffer[:0]) {
		m.tried = set{}
		if !m.move(pigeon) {
			return false
		}
	}
	if m.held != holes { // with holes to spare, the test below would exclude too much
		return true
	}
	// A pigeon can move to another hole if a chain of moves from there ends in its own.
	var leadsTo [maxHoles]set
	held := holes.appendTo(buffer[:0])
	for _, hole := range held {
		leadsTo[hole] = m.wants[m.holder[hole]]
	}
	for _, via := range held {
		onward := leadsTo[via]
		for _, hole := range held {
			to := &leadsTo[hole]
			all := -to.bit(via) // without a branch, which would be a coin toss
			to[0] |= onward[0] & all
			to[1] |= onward[1] & all
		}
	}
	for _, seat := range seats {
		if leadsTo[seat.Hole].bit(m.home[seat.Pigeon]) == 0 && !v.imply(candidate(seat.Candidate).excluded(), reason{}) {
			return false
		}
	}
	return v.applySingles()
}

// matching puts pigeons in different holes.
type matching struct {
	wants        [maxHoles]set   // for each pigeon, the holes that it fits
	holder, home [maxHoles]uint8 // the pigeon of each held hole, and the hole of each pigeon
	held, tried  set
}

// move finds a hole for a pigeon, if need be by moving others, and reports whether it can.
func (m *matching) move(pigeon uint8) bool {
	for {
		untried := m.wants[pigeon].without(m.tried)
		if untried == (set{}) {
			return false
		}
		if free := untried.without(m.held); free != (set{}) {
			untried = free
		}
		hole := untried.first()
		m.tried.add(hole)
		if m.held.bit(hole) == 0 || m.move(m.holder[hole]) {
			m.holder[hole], m.home[pigeon] = pigeon, hole
			m.held.add(hole)
			return true
		}
	}
}

// set is a set of pigeons, or of holes.
type set [maxHoles / 64]uint64

func (s *set) add(i uint8)        { s[i/64] |= 1 << (i % 64) }
func (s *set) bit(i uint8) uint64 { return s[i/64] >> (i % 64) & 1 }
func (s *set) without(t set) set  { return set{s[0] &^ t[0], s[1] &^ t[1]} }

// first returns the lowest member of a set that is not empty.
func (s *set) first() uint8 {
	if s[0] != 0 {
		return uint8(bits.TrailingZeros64(s[0]))
	}
	return uint8(64 + bits.TrailingZeros64(s[1]))
}

func (s *set) appendTo(members []uint8) []uint8 {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, uint8(64*i+bits.TrailingZeros64(word)))
		}
	}
	return members
}
