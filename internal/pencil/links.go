package pencil

import "math/bits"

// link is what a rule about two cells, such as a dot, lets one of them say of the other.
type link struct {
	other uint8
	// partners has, for each digit of this cell, the digits that the other may hold.
	partners *[maxSize]uint16
}

// addLinks adds a rule for each cell that has links.
func (r *rules) addLinks() {
	for cell := range r.cells {
		r.links[cell] = r.links[cell][:0]
	}
	for constraint := range r.graph.Constraints() {
		pairs, allows := constraint.Pairs()
		var forth, back [maxSize]uint16
		for a := range r.size {
			for b := range r.size {
				if allows(a+1, b+1) {
					forth[a] |= 1 << b
					back[b] |= 1 << a
				}
			}
		}
		for _, pair := range pairs {
			r.links[pair[0]] = append(r.links[pair[0]], link{uint8(pair[1]), &forth})
			r.links[pair[1]] = append(r.links[pair[1]], link{uint8(pair[0]), &back})
		}
	}
	for cell, links := range r.links[:r.cells] {
		if len(links) > 0 {
			r.listed = append(r.listed, uint8(cell))
			r.add(rule{cells: r.listed[len(r.listed)-1:], linked: true})
		}
	}
}

// applyLinks leaves the cells that are linked to one only the partners of its candidates.
func (m *marks) applyLinks(cell uint8) bool {
	for _, l := range m.links[cell] {
		var partners uint16
		for digits := m.candidates[cell]; digits != 0; digits &= digits - 1 {
			partners |= l.partners[bits.TrailingZeros16(digits)%maxSize]
		}
		if !m.narrow(l.other, partners) {
			return false
		}
	}
	return true
}
