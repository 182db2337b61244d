package cli

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/search/magic"
)

// magicOutput buffers the results, except on a terminal, which they share with the bar.
type magicOutput struct {
	buffer   *bufio.Writer
	bar      *progress
	terminal bool
}

func (out magicOutput) println(text string) error {
	if out.terminal {
		out.bar.clear()
	}
	if _, err := out.buffer.WriteString(text + "\n"); err != nil || !out.terminal {
		return err
	}
	return out.buffer.Flush()
}

// render returns the output for a square that comes after so many others.
func (o magicOptions) render(square magic.Square, others int) string {
	switch {
	case o.trace && square.Hopeless():
		return square.String() + " hopeless"
	case o.format == magicLine:
		return square.String()
	case others > 0:
		return "\n" + magicGridOf(square)
	default:
		return magicGridOf(square)
	}
}

func magicGridOf(square magic.Square) string {
	n := square.Order()
	width := len(strconv.Itoa(n * n))
	var grid strings.Builder
	for cell, number := range square.Numbers() {
		end := ' '
		if cell%n == n-1 {
			end = '\n'
		}
		fmt.Fprintf(&grid, "%*d%c", width, number, end)
	}
	return strings.TrimSuffix(grid.String(), "\n")
}

func describeMagic(p magic.Progress) string {
	return fmt.Sprintf("arrangements checked: %d, magic squares found: %d", p.Checked, p.Found)
}
