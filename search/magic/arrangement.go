package magic

import "slices"

// arrangement is the square that a search works on, with a running total for each line.
type arrangement struct {
	order   int
	numbers []int   // for each cell; 0 is a blank
	placed  []bool  // for each number
	lines   []line  // the rows, the columns, then the diagonals
	linesOf [][]int // for each cell
}

type line struct {
	blanks  int
	missing int // what the blanks must add up to
}

func arrange(s Square) *arrangement {
	n := s.order
	a := &arrangement{
		order:   n,
		numbers: make([]int, n*n),
		placed:  make([]bool, n*n+1),
		lines:   slices.Repeat([]line{{blanks: n, missing: n * (n*n + 1) / 2}}, 2*n+2),
		linesOf: make([][]int, n*n),
	}
	for cell, number := range s.Numbers() {
		row, col := cell/n, cell%n
		a.linesOf[cell] = []int{row, n + col}
		if row == col {
			a.linesOf[cell] = append(a.linesOf[cell], 2*n)
		}
		if row+col == n-1 {
			a.linesOf[cell] = append(a.linesOf[cell], 2*n+1)
		}
		if number != 0 {
			a.place(cell, number)
		}
	}
	return a
}

func (a *arrangement) place(cell, number int) {
	a.numbers[cell], a.placed[number] = number, true
	for _, i := range a.linesOf[cell] {
		a.lines[i].blanks--
		a.lines[i].missing -= number
	}
}

func (a *arrangement) clear(cell int) {
	number := a.numbers[cell]
	a.numbers[cell], a.placed[number] = 0, false
	for _, i := range a.linesOf[cell] {
		a.lines[i].blanks++
		a.lines[i].missing += number
	}
}

func (a *arrangement) hopeless() bool {
	return slices.ContainsFunc(a.lines, func(l line) bool { return l.blanks == 0 && l.missing != 0 })
}

// isFree reports whether number belongs in the square and is not yet in it.
func (a *arrangement) isFree(number int) bool {
	return number > 0 && number < len(a.placed) && !a.placed[number]
}

// appendFree appends the free numbers in ascending order.
func (a *arrangement) appendFree(numbers []int) []int {
	for number := 1; number < len(a.placed); number++ {
		if !a.placed[number] {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (a *arrangement) square() Square { return squareOf(a.order, a.numbers) }
