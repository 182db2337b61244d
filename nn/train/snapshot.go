package train

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A snapshot is all that resuming needs, as a series of sections, each after its
// length as a little-endian uint64:
//
//	the snapshotHeader, as JSON
//	the weights, their moving average and the method's floats, as float32s
//	for each episode: its episodeHeader as JSON, its packed puzzle, its state
type snapshot struct {
	snapshotHeader
	recipe   Recipe
	sections [][]byte // those after the header
}

type snapshotHeader struct {
	// FormatVersion is absent in version 1.
	FormatVersion int    `json:"format_version"`
	Config        Config `json:"config"`
	Step          int    `json:"step"`
	// Seconds is kept only under a time budget, so that other runs give the same bytes.
	Seconds float64       `json:"seconds,omitempty"`
	Totals  runningTotals `json:"ledger"`
	// Turns is the number of batches in the pool. Version 1 leaves it to the recipe.
	Turns int `json:"turns,omitempty"`
	// LeftOut is the number of puzzles that validation left out for being trained on.
	LeftOut int `json:"left_out,omitempty"`
}

type episodeHeader struct {
	Slot int `json:"slot"`
	episodeProgress
}

var errDamagedSnapshot = errors.New("the checkpoint's training state is damaged")

func joinSections(sections ...[]byte) []byte {
	var parts [][]byte
	for _, section := range sections {
		parts = append(parts, binary.LittleEndian.AppendUint64(nil, uint64(len(section))), section)
	}
	return slices.Concat(parts...)
}

// floats lists the trainer's float32 state, in the order of a snapshot.
func (t *trainer) floats() [][]float32 {
	return append([][]float32{t.model.Weights().Data, t.average.Weights().Data}, t.method.floats()...)
}

// encode returns the snapshot on rank 0. Every rank must call it.
func (t *trainer) encode(header snapshotHeader) ([]byte, error) {
	own, err := t.pool.encode()
	if err != nil {
		return nil, err
	}
	everyRanks, err := t.options.Cluster.Gather(own)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(header)
	sections := [][]byte{text}
	for _, floats := range t.floats() {
		section, errFloats := binary.Append(nil, binary.LittleEndian, floats)
		sections, err = append(sections, section), errors.Join(err, errFloats)
	}
	return slices.Concat(append([][]byte{joinSections(sections...)}, everyRanks...)...), err
}

// pack returns the episode's puzzle, with its present target for a solution.
func (e *episode) pack() []byte {
	if board, isBoard := e.puzzle.(graph.Board); isBoard {
		return packBoard(board, board.Graph().BoardOf(e.solution))
	}
	return packProblem(e.number, e.solution)
}

// encode returns the sections of this rank's episodes.
func (p *pool) encode() ([]byte, error) {
	var sections [][]byte
	for slot, e := range p.slots {
		if e == nil {
			continue
		}
		header, errHeader := json.Marshal(episodeHeader{slot, e.episodeProgress})
		state, errState := e.state.MarshalBinary()
		if err := errors.Join(errHeader, errState); err != nil {
			return nil, err
		}
		sections = append(sections, header, e.pack(), state)
	}
	return joinSections(sections...), nil
}

func parseSnapshot(data []byte) (*snapshot, error) {
	var sections [][]byte
	for len(data) > 0 {
		if len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64(len(data)-8) {
			return nil, errDamagedSnapshot
		}
		end := 8 + binary.LittleEndian.Uint64(data)
		sections, data = append(sections, data[8:end]), data[end:]
	}
	s := new(snapshot)
	if len(sections) == 0 {
		return nil, errDamagedSnapshot
	}
	if err := checkVersion(sections[0]); err != nil {
		return nil, err
	}
	if json.Unmarshal(sections[0], &s.snapshotHeader) != nil || s.Step < 0 || s.Turns < 0 {
		return nil, errDamagedSnapshot
	}
	if s.FormatVersion < 2 {
		s.Config.fillInVersion1()
	}
	var err error
	if s.recipe, err = RecipeOf(s.Config.Architecture, s.Config.Training); err != nil {
		return nil, fmt.Errorf("the recipe of the run to resume: %w", err)
	}
	if s.recipe.Batch < 1 || s.Turns > s.recipe.poolTurns(0) {
		return nil, errDamagedSnapshot
	}
	s.sections = sections[1:]
	return s, nil
}

// restore puts the trainer where the snapshot was taken.
func (t *trainer) restore(s *snapshot) error {
	t.step, t.seconds = s.Step, s.Seconds
	sections := s.sections
	for _, floats := range t.floats() {
		if len(sections) == 0 || len(sections[0]) != 4*len(floats) {
			return errDamagedSnapshot
		}
		if _, err := binary.Decode(sections[0], binary.LittleEndian, floats); err != nil {
			return err
		}
		sections = sections[1:]
	}
	return t.pool.restore(sections)
}

// restore takes the sections of all ranks, and keeps this rank's episodes.
func (p *pool) restore(sections [][]byte) error {
	for parts := range slices.Chunk(sections, 3) {
		var header episodeHeader
		if len(parts) < 3 || json.Unmarshal(parts[0], &header) != nil || header.Slot < 0 || header.Slot >= len(p.slots) || header.Life < 1 {
			return errDamagedSnapshot
		}
		drawn, err := p.data.problems.unpack(parts[1], nil)
		if err != nil || drawn.Solution == nil || p.model.Accepts(drawn.Puzzle) != nil {
			return errors.Join(errDamagedSnapshot, err)
		}
		state, err := p.model.Start(drawn.Puzzle).Restore(parts[2])
		if err != nil {
			return errors.Join(errDamagedSnapshot, err)
		}
		if place := header.Slot % p.recipe.Batch; p.from <= place && place < p.to {
			p.slots[header.Slot] = &episode{puzzle: drawn.Puzzle, number: drawn.number, solution: drawn.Solution.Values(), state: state, episodeProgress: header.episodeProgress}
		}
	}
	return nil
}
