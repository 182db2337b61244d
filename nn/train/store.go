package train

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const (
	// givenBit marks the cells of a packed solution that the puzzle gives.
	givenBit = 0x80
	// Growing by blocks never holds an old and a new copy of the whole store at once.
	blockBytes = 1 << 20
)

// example is a puzzle with its answer. Solution is nil for a model that needs none.
type example struct {
	Puzzle   cover.Puzzle
	Solution cover.Answer
	// number is a problem's place in the run's list.
	number int
}

// store holds packed puzzles, and so keeps no graph alive. A board is the rows and
// columns of its box, or for a variant a 0, its size, the length of its terms as a
// varint and the terms; and then a byte for each cell. A problem is problemMark, its
// number in the run's list and the values of its solution, as varints. Without a solution,
// a blank is 0 and there are no values. Snapshots and fingerprints are made of these
// bytes, so they must never change.
type store struct {
	blocks [][]byte
	starts []int
}

const problemMark = 0xff

// problemList holds a run's problems, which are too slow to make anew for each draw.
type problemList []*cover.Problem

// packProblem takes nil for no solution.
func packProblem(number int, solution cover.Solution) []byte {
	packed := binary.AppendUvarint([]byte{problemMark}, uint64(number))
	for _, value := range solution {
		packed = binary.AppendUvarint(packed, uint64(value))
	}
	return packed
}

// packBoard takes the zero Board for no solution.
func packBoard(puzzle, solution graph.Board) []byte {
	g := puzzle.Graph()
	boxRows, boxCols := g.Box()
	packed := append(make([]byte, 0, 2+g.Cells()), byte(boxRows), byte(boxCols))
	if !g.IsClassic() {
		packed = append(binary.AppendUvarint([]byte{0, byte(g.Size())}, uint64(len(g.Variant()))), g.Variant()...)
	}
	for cell, digit := range cmp.Or(solution, puzzle).Digits() {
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

func (s *store) packed(i int) []byte {
	start := s.starts[i]
	packed := s.blocks[start/blockBytes][start%blockBytes:]
	if i+1 < s.len() && s.starts[i+1]/blockBytes == start/blockBytes {
		packed = packed[:s.starts[i+1]-start]
	}
	return packed
}

// at returns a puzzle. With an rng, a board goes through a random symmetry of its rules. A problem has none.
func (s *store) at(i int, problems problemList, rng *rand.Rand) example {
	e, _ := problems.unpack(s.packed(i), rng) // what the store packed itself always unpacks
	return e
}

func (l problemList) unpack(packed []byte, rng *rand.Rand) (e example, err error) {
	if len(packed) > 0 && packed[0] == problemMark {
		return l.unpackProblem(packed)
	}
	puzzle, solution, err := unpackBoard(packed)
	if err != nil {
		return e, err
	}
	shuffle := func(b graph.Board) graph.Board { return b }
	if rng != nil {
		shuffle = puzzle.Graph().RandomSymmetry(rng).Apply
	}
	e.Puzzle = shuffle(puzzle)
	if !solution.IsZero() {
		e.Solution = shuffle(solution)
	}
	return e, nil
}

func (l problemList) unpackProblem(packed []byte) (e example, err error) {
	numbers := bytes.NewReader(packed[1:])
	number, err := binary.ReadUvarint(numbers)
	if err != nil || number >= uint64(len(l)) {
		return e, io.ErrUnexpectedEOF
	}
	if numbers.Len() == 0 {
		return example{l[number], nil, int(number)}, nil
	}
	solution := make(cover.Solution, l[number].Variables())
	for v := range solution {
		value, err := binary.ReadUvarint(numbers)
		if err != nil {
			return e, err
		}
		solution[v] = int(value)
	}
	return example{l[number], solution, int(number)}, nil
}

func unpackBoard(packed []byte) (puzzle, solution graph.Board, err error) {
	g, cells, err := unpackGraph(packed)
	if err != nil {
		return puzzle, solution, err
	}
	if len(cells) < g.Cells() {
		return puzzle, solution, io.ErrUnexpectedEOF
	}
	givens, digits := make([]uint8, g.Cells()), make([]uint8, g.Cells())
	for cell := range digits {
		digits[cell] = cells[cell] &^ givenBit
		if cells[cell]&givenBit != 0 {
			givens[cell] = digits[cell]
		}
	}
	if puzzle, err = g.Board(givens); err == nil && !slices.Contains(digits, 0) {
		solution, err = g.Board(digits)
	}
	return puzzle, solution, err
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
