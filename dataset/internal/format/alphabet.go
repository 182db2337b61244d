package format

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// An alphabet lists the symbols of the digits from 1 on.
type alphabet string

const (
	fromOne  alphabet = "123456789ABCDEFGHIJKLMNOP"
	fromZero alphabet = "0123456789ABCDEFGHIJKLMNO"
	fromA    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

var errZero = errors.New("the board has 0 and another blank, so 0 may be a digit or a blank: write the digits from 1, with one kind of blank")

// alphabetOf tells from the symbols that a board uses how it is written.
func alphabetOf(cells string, size int) (alphabet, error) {
	zeros := strings.Count(cells, "0")
	marked := zeros > 0 && strings.ContainsAny(cells, blankMarks)
	if size <= classicSize && marked {
		return "", errZero
	} else if size <= classicSize {
		return fromOne, nil
	}
	cells = strings.ToUpper(cells)
	last := fromOne[size-1]
	hasLast := strings.IndexByte(cells, last) >= 0
	lateLetters := strings.ReplaceAll(string(fromA[size-classicSize:size]), "X", "") // those that fromOne lacks
	switch {
	case !strings.ContainsAny(cells, "123456789") && strings.ContainsAny(cells, lateLetters):
		if strings.ContainsAny(cells, "._-*?") && zeros > 0 {
			return "", errZero
		}
		return fromA, nil
	case marked && hasLast:
		return "", errZero
	case marked, zeros == size && !hasLast:
		return fromZero, nil
	}
	return fromOne, nil
}

func isClashFree(plain string) bool {
	board, err := graph.Parse(plain)
	return err == nil && board.Check() == nil
}

// strayError reports a cell that holds neither a digit nor a blank.
type strayError struct {
	size, cell int
	stray      string
}

func (e *strayError) Error() string {
	return fmt.Sprintf("r%dc%d (cell %d) is %.20q, which is neither a blank nor a digit of a %dx%[5]d board",
		e.cell/e.size+1, e.cell%e.size+1, e.cell+1, e.stray, e.size)
}

// respell writes the cells of a board as [graph.Board.String] does.
func (a alphabet) respell(cells string, size int) (string, error) {
	symbols := string(a[:size])
	if strings.Contains(symbols, "X") && !strings.ContainsAny(cells, "._-*?0") && strings.Count(strings.ToUpper(cells), "X") > size {
		return "", errors.New("the letter X may be a digit or a blank: write . for a blank")
	}
	var plainOf [128]byte
	for _, mark := range blankMarks + "0" {
		plainOf[mark] = '.'
	}
	for i, symbol := range symbols {
		plainOf[symbol], plainOf[symbol|('a'-'A')] = fromOne[i], fromOne[i] // numerals have that bit already
	}
	plain := make([]byte, 0, len(cells))
	for _, r := range cells {
		if int(r) >= len(plainOf) || plainOf[r] == 0 {
			return "", &strayError{size, len(plain), string(r)}
		}
		plain = append(plain, plainOf[r])
	}
	return string(plain), nil
}
