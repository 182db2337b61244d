package pencil

import (
	"math/bits"
	"sync"
)

// digitSets lists the sets of digits by their size and sum.
type digitSets [maxSize + 1][maxSize*(maxSize+1)/2 + 1][]uint16

var digitSetsBySize [maxSize + 1]struct {
	once sync.Once
	sets *digitSets
}

func digitSetsOf(size int) *digitSets {
	entry := &digitSetsBySize[size]
	entry.once.Do(func() {
		entry.sets = new(digitSets)
		for digits := range uint(1) << size {
			sum := 0
			for rest := digits; rest != 0; rest &= rest - 1 {
				sum += bits.TrailingZeros(rest) + 1
			}
			list := &entry.sets[bits.OnesCount(digits)][sum]
			*list = append(*list, uint16(digits))
		}
	})
	return entry.sets
}

// applyCage keeps the digits of the sets that can still fill mutual peers.
func (m *marks) applyCage(r *rule) bool {
	var buffer [maxSize]uint8
	var placed, offered uint16
	open, rest := buffer[:0], r.total
	for _, cell := range r.cells {
		switch digits := m.candidates[cell]; {
		case !isSingle(digits):
			open, offered = append(open, cell), offered|digits
		case placed&digits != 0:
			return false
		default:
			placed, rest = placed|digits, rest-bits.Len16(digits)
		}
	}
	offered &^= placed
	switch {
	case len(open) == 0:
		return rest == 0
	case len(open) == 1:
		return m.narrow(open[0], only(rest)&offered)
	case rest < 0 || rest >= len(m.digitSets[0]):
		return false
	}
	possible, needed := uint16(0), offered
sets:
	for _, digits := range m.digitSets[len(open)][rest] {
		if digits&^offered != 0 {
			continue
		}
		for _, cell := range open {
			if m.candidates[cell]&digits == 0 {
				continue sets
			}
		}
		possible, needed = possible|digits, needed&digits
	}
	for i, cell := range open {
		digits := possible
		if len(open) == 2 {
			digits &= mirror(m.candidates[open[1-i]], rest)
		}
		if !m.narrow(cell, digits) {
			return false
		}
	}
	for ; needed != 0; needed &= needed - 1 {
		if !m.confine(needed&-needed, open) {
			return false
		}
	}
	return true
}

// confine draws the consequences of a digit having to be in one of cells.
func (m *marks) confine(digit uint16, cells []uint8) bool {
	common, count, last := set{}, 0, uint8(0)
	for _, cell := range cells {
		if m.candidates[cell]&digit != 0 {
			count++
			if count == 1 {
				common, last = m.peers[cell], cell
			}
			common = common.and(m.peers[cell])
		}
	}
	if count < 2 {
		return count == 1 && m.narrow(last, digit)
	}
	for !common.isEmpty() {
		peer := common.first()
		common = common.without(setOf[peer])
		if !m.narrow(peer, ^digit) {
			return false
		}
	}
	return true
}

// applySum narrows cells that may repeat a digit: exactly if two are open, and else by bounds.
func (m *marks) applySum(r *rule) bool {
	var terms, flipped [maxSize]uint16
	open, rest, first, last := 0, r.total, 0, 0
	for i, cell := range r.cells {
		digits := m.candidates[cell]
		terms[i], flipped[i] = digits, mirror(digits, m.size+1)
		if i >= r.added {
			terms[i], flipped[i] = flipped[i], digits
		}
		if isSingle(digits) {
			rest -= bits.Len16(terms[i])
		} else {
			open, first, last = open+1, last, i
		}
	}
	count := len(r.cells)
	switch open {
	case 0:
		return rest == 0
	case 1:
		return m.narrowTerm(r, last, only(rest), false)
	case 2:
		return m.narrowTerm(r, first, mirror(terms[last], rest), false) && m.narrowTerm(r, last, mirror(terms[first], rest), false)
	}
	return m.capTerms(r, terms[:count], r.total, false) && m.capTerms(r, flipped[:count], count*(m.size+1)-r.total, true)
}

// narrowTerm narrows the ith term of a sum, or its mirror image.
func (m *marks) narrowTerm(r *rule, i int, values uint16, flipped bool) bool {
	if flipped != (i >= r.added) {
		values = mirror(values, m.size+1)
	}
	return m.narrow(r.cells[i], values)
}

// capTerms removes the values that pass total even if all other terms are at their least.
func (m *marks) capTerms(r *rule, terms []uint16, total int, flipped bool) bool {
	var caps [maxSize]int // without the slack
	slack := total
	for start := 0; start < len(terms); {
		end := min(len(terms), start+1+bits.TrailingZeros16(r.starts>>(start+1)))
		var offered, least uint16
		for _, values := range terms[start:end] {
			offered |= values
		}
		pushed := 0 // how far being different has raised the terms of this run
		for i := start; i < end; i++ {
			free := offered &^ least & -(terms[i] & -terms[i])
			if free == 0 {
				return false
			}
			least, caps[i] = least|free&-free, bits.TrailingZeros16(terms[i])+1
			value := bits.TrailingZeros16(free) + 1
			slack, pushed = slack-value, pushed+value-caps[i]
		}
		for i := start; i < end; i++ {
			caps[i] = min(caps[i]+pushed, bits.Len16(least))
		}
		start = end
	}
	if slack < 0 || slack >= m.size-1 {
		return slack >= 0
	}
	for i, values := range terms {
		if allowed := only(caps[i]+slack+1) - 1; values&^allowed != 0 && !m.narrowTerm(r, i, values&allowed, flipped) {
			return false
		}
	}
	return true
}
