package format

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Read passes the entries of r to yield until it returns false.
func Read(ctx context.Context, r io.Reader, yield func(Entry) bool) error {
	lines := bufio.NewScanner(r)
	puzzle, solution, rating := 0, 1, -1
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(strings.ToUpper(line), ",")
		column := func(a, b string) int { return max(slices.Index(fields, a), slices.Index(fields, b)) }
		if at := column("PUZZLE", "QUESTION"); at >= 0 {
			puzzle, solution, rating = at, column("SOLUTION", "ANSWER"), column("RATING", "DIFFICULTY")
			continue
		}
		field := func(at int) string {
			if at < 0 || at >= len(fields) {
				return ""
			}
			return fields[at]
		}
		entry := Entry{Line: number, Text: line}
		entry.Puzzle, entry.Err = graph.Parse(field(puzzle))
		entry.SolutionErr = entry.Solution.UnmarshalText([]byte(field(solution)))
		value, err := strconv.ParseFloat(field(rating), 64)
		entry.Rating, entry.Rated = value, err == nil
		if !yield(entry) {
			return nil
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return ctx.Err()
}
