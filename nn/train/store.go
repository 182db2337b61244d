package train

import (
	"io"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

const (
	// givenBit marks the cells of a packed solution that the puzzle gives.
	givenBit = 0x80
	// Growing by blocks never holds an old and a new copy of the whole store at once.
	blockBytes = 1 << 20
)

// store holds packed puzzles: the rows and columns of a box, then a byte for each cell.
type store struct {
	blocks [][]byte
	starts []int
}

func pack(puzzle, solution graph.Board) []byte {
	boxRows, boxCols := puzzle.Graph().Box()
	packed := append([]byte{byte(boxRows), byte(boxCols)}, solution.Digits()...)
	for cell := range packed[2:] {
		if puzzle.At(cell) != 0 {
			packed[2+cell] |= givenBit
		}
	}
	return packed
}

func (s *store) add(packed []byte) {
	last := len(s.blocks) - 1
	if last < 0 || len(s.blocks[last])+len(packed) > blockBytes {
		s.blocks = append(s.blocks, make([]byte, 0, blockBytes))
		last++
	}
	s.starts = append(s.starts, last*blockBytes+len(s.blocks[last]))
	s.blocks[last] = append(s.blocks[last], packed...)
}

func (s *store) at(i int) nn.Lesson {
	// What the store packed itself always unpacks.
	lesson, _ := unpack(s.blocks[s.starts[i]/blockBytes][s.starts[i]%blockBytes:])
	return lesson
}

// unpack reads the puzzle at the start of packed.
func unpack(packed []byte) (lesson nn.Lesson, err error) {
	if len(packed) < 2 {
		return lesson, io.ErrUnexpectedEOF
	}
	g, err := graph.New(int(packed[0]), int(packed[1]))
	if err != nil {
		return lesson, err
	}
	if len(packed) < 2+g.Cells() {
		return lesson, io.ErrUnexpectedEOF
	}
	givens, digits := make([]uint8, g.Cells()), make([]uint8, g.Cells())
	for cell := range digits {
		digits[cell] = packed[2+cell] &^ givenBit
		if packed[2+cell]&givenBit != 0 {
			givens[cell] = digits[cell]
		}
	}
	if lesson.Solution, err = g.Board(digits); err == nil {
		lesson.Puzzle, err = g.Board(givens)
	}
	return lesson, err
}
