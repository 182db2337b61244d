package state

import (
	"encoding/binary"
	"errors"
)

// MarshalBinary encodes the state for [State.Restore]: the live candidates of each
// cell and cage as a bit set in whole 32-bit words, the hidden vectors, then the
// beliefs, all little-endian.
func (s *State) MarshalBinary() ([]byte, error) {
	var data []byte
	for variable := range s.cover.Variables() {
		from, to := s.cover.NodeStarts[variable], s.cover.NodeStarts[variable+1]
		bits := make([]byte, wordBytes(to-from))
		for i := range to - from {
			if s.live.has(from + i) {
				bits[i/8] |= 1 << (i % 8)
			}
		}
		data = append(data, bits...)
	}
	data, errHidden := binary.Append(data, binary.LittleEndian, s.hidden.Data)
	data, errBeliefs := binary.Append(data, binary.LittleEndian, s.beliefs)
	return data, errors.Join(errHidden, errBeliefs)
}

func wordBytes(bits int32) int32 { return (bits + 31) / 32 * 4 }

var errDamaged = errors.New("the saved state of a puzzle does not fit its board and model")

// Restore returns the state that [State.MarshalBinary] encoded. Of s it takes only
// the graph and the shape of the model, so the start of the same puzzle will do.
func (s *State) Restore(data []byte) (*State, error) {
	live := newNodeSet(s.cover)
	for variable := range s.cover.Variables() {
		from, to := s.cover.NodeStarts[variable], s.cover.NodeStarts[variable+1]
		length, last := wordBytes(to-from), int32(-1)
		if len(data) < int(length) {
			return nil, errDamaged
		}
		for i := range 8 * length {
			if data[i/8]>>(i%8)&1 != 0 {
				live.add(min(from+i, to-1))
				last = from + i
			}
		}
		if last < from || last >= to {
			return nil, errDamaged
		}
		data = data[length:]
	}
	next := s.with(live)
	if len(data) != 4*(len(next.hidden.Data)+len(next.beliefs)) {
		return nil, errDamaged
	}
	n, errHidden := binary.Decode(data, binary.LittleEndian, next.hidden.Data)
	_, errBeliefs := binary.Decode(data[n:], binary.LittleEndian, next.beliefs)
	return next, errors.Join(errHidden, errBeliefs)
}
