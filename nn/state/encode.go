package state

import (
	"encoding/binary"
	"errors"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// MarshalBinary encodes the state for [State.Restore]: the live candidates of each
// variable as a bit set in whole 32-bit words, the hidden vectors, then the beliefs,
// all little-endian. Run folders hold these bytes, so they must never change.
func (s *State) MarshalBinary() ([]byte, error) {
	var data []byte
	for v := range cover.Variable(s.problem.Variables()) {
		from, to := s.problem.Range(v)
		bits := make([]byte, wordBytes(to-from))
		for value := range to - from {
			if s.live.has(from + value) {
				bits[value/8] |= 1 << (value % 8)
			}
		}
		data = append(data, bits...)
	}
	data, errHidden := binary.Append(data, binary.LittleEndian, s.hidden)
	data, errBeliefs := binary.Append(data, binary.LittleEndian, s.beliefs)
	return data, errors.Join(errHidden, errBeliefs)
}

func wordBytes(bits int) int { return (bits + 31) / 32 * 4 }

var errDamaged = errors.New("the saved state does not fit its puzzle and model")

// Restore returns the state that [State.MarshalBinary] encoded. Of s it takes only
// the puzzle and the shape of the model, so the start of the same puzzle will do.
func (s *State) Restore(data []byte) (*State, error) {
	live := newBitSet(s.problem.Candidates())
	for v := range cover.Variable(s.problem.Variables()) {
		from, to := s.problem.Range(v)
		length, count := wordBytes(to-from), 0
		if len(data) < length {
			return nil, errDamaged
		}
		for value := range 8 * length {
			if data[value/8]>>(value%8)&1 == 0 {
				continue
			}
			if from+value >= to {
				return nil, errDamaged
			}
			live.add(from + value)
			count++
		}
		if count == 0 {
			return nil, errDamaged
		}
		data = data[length:]
	}
	next := s.with(live, nil)
	if len(data) != 4*(len(next.hidden)+len(next.beliefs)) {
		return nil, errDamaged
	}
	n, errHidden := binary.Decode(data, binary.LittleEndian, next.hidden)
	_, errBeliefs := binary.Decode(data[n:], binary.LittleEndian, next.beliefs)
	return next, errors.Join(errHidden, errBeliefs)
}
