package train

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// givenBit marks the cells of a packed solution that the puzzle gives.
	givenBit = 0x80
	// Growing by blocks never holds an old and a new copy of the whole store at once.
	blockBytes = 1 << 20
)

// example is a puzzle with a solution.
type example struct {
	Puzzle   cover.Puzzle
	Solution cover.Answer
	// number is a problem's place in the run's list.
	number int
}

func (e example) record() dataset.Record {
	if board, ok := e.Puzzle.(graph.Board); ok {
		return dataset.Record{Puzzle: board, Solution: e.Solution.(graph.Board)}
	}
	return dataset.Record{Problem: &dataset.Problem{Cover: e.Puzzle.Problem(), Solution: e.Solution.Values()}}
}

// store holds packed puzzles, and so keeps no graph alive. A board is the rows and
// columns of its box, or for a variant a 0, its size, the length of its terms as a
// varint and the terms; and then a byte for each cell. A problem is problemMark, its
// number in the run's list and the values of its solution, as varints. Snapshots and
// fingerprints are made of these bytes, so they must never change.
type store struct {
	blocks [][]byte
	starts []int
}

const problemMark = 0xff

// problemList holds a run's problems, which are too slow to make anew for each draw.
type problemList []*cover.Problem

func (e example) pack() []byte {
	puzzle, isBoard := e.Puzzle.(graph.Board)
	if !isBoard {
		packed := binary.AppendUvarint([]byte{problemMark}, uint64(e.number))
		for _, value := range e.Solution.Values() {
			packed = binary.AppendUvarint(packed, uint64(value))
		}
		return packed
	}
	g := puzzle.Graph()
	solution, isBoard := e.Solution.(graph.Board)
	if !isBoard {
		solution = g.BoardOf(e.Solution.Values())
	}
	boxRows, boxCols := g.Box()
	packed := []byte{byte(boxRows), byte(boxCols)}
	if !g.IsClassic() {
		packed = append(binary.AppendUvarint([]byte{0, byte(g.Size())}, uint64(len(g.Variant()))), g.Variant()...)
	}
	for cell, digit := range solution.Digits() {
		if puzzle.At(cell) != 0 {
			digit |= givenBit
		}
		packed = append(packed, digit)
	}
	return packed
}

func (s *store) add(packed []byte) {
	last := len(s.blocks) - 1
	if last < 0 || len(s.blocks[last])+len(packed) > blockBytes {
		s.blocks = append(s.blocks, make([]byte, 0, max(blockBytes, len(packed))))
		last++
	}
	s.starts = append(s.starts, last*blockBytes+len(s.blocks[last]))
	s.blocks[last] = append(s.blocks[last], packed...)
}

func (s *store) len() int { return len(s.starts) }

func (s *store) at(i int, problems problemList) example {
	// What the store packed itself always unpacks.
	e, _ := problems.unpack(s.blocks[s.starts[i]/blockBytes][s.starts[i]%blockBytes:])
	return e
}

// unpack reads the puzzle at the start of packed.
func (l problemList) unpack(packed []byte) (e example, err error) {
	if len(packed) == 0 || packed[0] != problemMark {
		return unpackBoard(packed)
	}
	numbers := bytes.NewReader(packed[1:])
	number, err := binary.ReadUvarint(numbers)
	if err != nil || number >= uint64(len(l)) {
		return e, io.ErrUnexpectedEOF
	}
	solution := make(cover.Solution, l[number].Variables())
	for v := range solution {
		value, err := binary.ReadUvarint(numbers)
		if solution[v] = int(value); err != nil {
			return e, err
		}
	}
	return example{l[number], solution, int(number)}, nil
}

func unpackBoard(packed []byte) (e example, err error) {
	g, cells, err := unpackGraph(packed)
	if err != nil {
		return e, err
	}
	if len(cells) < g.Cells() {
		return e, io.ErrUnexpectedEOF
	}
	givens, digits := make([]uint8, g.Cells()), make([]uint8, g.Cells())
	for cell := range digits {
		digits[cell] = cells[cell] &^ givenBit
		if cells[cell]&givenBit != 0 {
			givens[cell] = digits[cell]
		}
	}
	if e.Solution, err = g.Board(digits); err == nil {
		e.Puzzle, err = g.Board(givens)
	}
	return e, err
}

func unpackGraph(packed []byte) (g *graph.Graph, rest []byte, err error) {
	if len(packed) < 2 {
		return nil, nil, io.ErrUnexpectedEOF
	}
	if packed[0] != 0 {
		g, err = graph.New(int(packed[0]), int(packed[1]))
		return g, packed[2:], err
	}
	length, n := binary.Uvarint(packed[2:])
	if n <= 0 || length > uint64(len(packed[2+n:])) {
		return nil, nil, io.ErrUnexpectedEOF
	}
	rest = packed[2+n:]
	g, err = graph.NewVariant(int(packed[1]), string(rest[:length]))
	return g, rest[length:], err
}
