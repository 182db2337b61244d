package nn

import (
	"encoding/binary"
	"errors"

	"github.com/sudokugnn/sudokugnn/graph"
)

// MarshalBinary encodes the state for [Recurrent.DecodeState]: each cell's live
// digits as a bit set, the hidden vectors, then the beliefs, all little-endian.
func (s *State) MarshalBinary() ([]byte, error) {
	data, errLive := binary.Append(nil, binary.LittleEndian, s.liveWords())
	data, errHidden := binary.Append(data, binary.LittleEndian, s.hidden.Data)
	data, errBeliefs := binary.Append(data, binary.LittleEndian, s.beliefs)
	return data, errors.Join(errLive, errHidden, errBeliefs)
}

func (s *State) liveWords() []uint32 {
	words := make([]uint32, len(s.live))
	for cell, digits := range s.live {
		words[cell] = uint32(digits)
	}
	return words
}

var errDamagedState = errors.New("the saved state of a puzzle does not fit its board and model")

// DecodeState restores a state of a board of g from [State.MarshalBinary].
func (m *Recurrent) DecodeState(g *graph.Graph, data []byte) (*State, error) {
	live := make([]digitSet, g.Cells())
	if len(data) < 4*len(live) {
		return nil, errDamagedState
	}
	for cell := range live {
		live[cell], data = digitSet(binary.LittleEndian.Uint32(data)), data[4:]
		if live[cell] == 0 || live[cell]>>g.Size() != 0 {
			return nil, errDamagedState
		}
	}
	s := newState(g, live, m.hidden)
	if len(data) != 4*(len(s.hidden.Data)+len(s.beliefs)) {
		return nil, errDamagedState
	}
	n, errHidden := binary.Decode(data, binary.LittleEndian, s.hidden.Data)
	_, errBeliefs := binary.Decode(data[n:], binary.LittleEndian, s.beliefs)
	return s, errors.Join(errHidden, errBeliefs)
}
