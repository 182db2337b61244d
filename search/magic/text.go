package magic

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

const blank = "_"

// Parse reads the form that [Square.String] writes, such as "1,2,_/_,3,_/5,6,4".
// White space may surround a cell. The error names the row or cell at fault.
func Parse(text string) (Square, error) {
	if strings.TrimSpace(text) == "" {
		return Square{}, errors.New("the square has no cells: write it like 1,2,_/_,3,_/5,6,4")
	}
	order := strings.Count(text, "/") + 1
	if order > MaxOrder {
		return Square{}, fmt.Errorf("%d rows, but the largest order is %d", order, MaxOrder)
	}
	rows := strings.Split(text, "/")
	for row, cells := range rows {
		if count := strings.Count(cells, ",") + 1; count != order {
			return Square{}, fmt.Errorf(`ragged square: row %d has %s, but the square has %s ("," separates cells, "/" rows)`,
				row+1, words.Count(count, "cell"), words.Count(order, "row"))
		}
	}
	numbers := make([]int, order*order)
	holder := make(map[int]int)
	for cell, field := range strings.Split(strings.Join(rows, ","), ",") {
		number, err := parseCell(strings.TrimSpace(field), order)
		if err != nil {
			return Square{}, fmt.Errorf("%s: %w", cellName(cell, order), err)
		}
		if first, repeated := holder[number]; repeated && number != 0 {
			return Square{}, fmt.Errorf("%d is repeated, in %s and %s", number, cellName(first, order), cellName(cell, order))
		}
		numbers[cell], holder[number] = number, cell
	}
	return squareOf(order, numbers), nil
}

func parseCell(field string, order int) (int, error) {
	if field == blank {
		return 0, nil
	}
	number, err := strconv.Atoi(field)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%.20q is neither a whole number nor %q, the blank", field, blank)
	}
	if err != nil || number < 1 || number > order*order {
		return 0, fmt.Errorf("%.40s is out of range: a square of order %d holds 1 to %d, and %q for a blank",
			field, order, order*order, blank)
	}
	return number, nil
}

func cellName(cell, order int) string { return fmt.Sprintf("r%dc%d", cell/order+1, cell%order+1) }

// String returns s on one line: "," between cells, "/" between rows and "_" for a blank.
func (s Square) String() string {
	var text []byte
	for cell, number := range s.Numbers() {
		if cell%s.order != 0 {
			text = append(text, ',')
		} else if cell > 0 {
			text = append(text, '/')
		}
		if number == 0 {
			text = append(text, blank...)
		} else {
			text = strconv.AppendInt(text, int64(number), 10)
		}
	}
	return string(text)
}
