package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

// numberRows writes each row of a board as numbers, which count from first.
func numberRows(b graph.Board, first int, blank, between string) (rows []string) {
	size := b.Graph().Size()
	for row := range size {
		cells := make([]string, size)
		for col := range cells {
			cells[col] = blank
			if digit := int(b.At(row*size + col)); digit > 0 {
				cells[col] = fmt.Sprint(digit - 1 + first)
			}
		}
		rows = append(rows, strings.Join(cells, between))
	}
	return rows
}

func TestLargeBoardsInEveryForm(t *testing.T) {
	for _, size := range []int{27, 32, 36, 40, 81, 100} {
		p, s := pairOf(size, 1)
		rows, want, both := numberRows(p, 1, "0", ","), p.String(), p.String()+" "+s.String()
		indexed, padding := "", strings.Repeat(",", size-1)
		for i := range size {
			indexed += fmt.Sprint(",", i)
		}
		for i, row := range rows {
			indexed += fmt.Sprint("\n", i, ",", row)
		}
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			check(t, []sample{
				reads("dots", lines(numberRows(p, 1, ".", " ")...), want),
				reads("from 0", lines(numberRows(p, 0, "-1", "\t")...), want),
				reads("empty fields", "Mine\n"+lines(numberRows(p, 1, "", ";")...), want),
				reads("sheet", "Mine"+padding+"\n"+padding+"\n"+lines(rows...)+strings.Repeat(padding+"\n", 2), want),
				reads("two grids", lines(rows...)+lines(numberRows(s, 1, "", ",")...), want, s.String()),
				reads("above a small one", lines(rows...)+lines(spread(puzzle, ",", "0")), want, puzzle),
				reads("named columns", strings.Repeat("V1,", size)+"\n"+lines(rows...), want),
				reads("data frame", indexed, want),
				reads("line", lines(want, want+","+s.String()+",7,,"), want, both),
				reads("table", lines("puzzle,solution,variant", want+","+s.String()+",", want+",,latin"), both, want+" latin"),
				reads("array", "[["+strings.Join(rows, "],\n[")+"]]", want),
				reads("JSON", `{"puzzle": "`+want+`", "solution": [`+strings.Join(numberRows(s, 1, "", ","), ",")+`]}`, both),
				reads("extra row", lines(rows...)+"\n"+lines(numberRows(s, 1, "", ",")[1]), want, fmt.Sprintf("!%d: row of %d cells", size+2, size)),
				reads("missing row", lines(rows[1:]...), fmt.Sprintf("!1: %d rows", size-1)),
				reads("number too large", lines(rows[:size-1]...)+strings.Repeat("0,", size-1)+"101", fmt.Sprintf(`!%d: "101"`, size)),
			})
		})
	}
}

func TestHeadersStateTheSize(t *testing.T) {
	for side := 2; side <= 7; side++ {
		p, _ := pairOf(side*side, 2)
		lloyd := fmt.Sprintf("%d\n1\n", side) + lines(numberRows(p, 1, "-1", "\t")...)
		pls := fmt.Sprintf("order %d\n", side*side) + lines(numberRows(p, 0, "-1", "  ")...)
		expect(t, lloyd+lloyd+pls+"\n"+pls, p.String(), p.String(), p.String()+" latin", p.String()+" latin")
		padding := strings.Repeat(",", side*side-2) // as a spreadsheet saves them
		expect(t, fmt.Sprintf("%d,%s\n1,%[2]s\n", side, padding)+lines(numberRows(p, 1, "-1", ",")...), p.String())
		expect(t, fmt.Sprintf("order,%d%s\n# a comment\n", side*side, padding)+lines(numberRows(p, 0, "-1", ",")...), p.String()+" latin")
		expect(t, pls[:strings.LastIndex(pls[:len(pls)-1], "\n")], "!1: cut short")
		expect(t, strings.TrimSpace(lloyd)+" 1", "!1: the header states")
	}
	expect(t, "order 5\n0 -1 -1 -1 -1\n"+strings.Repeat("-1 -1 -1 -1 -1\n", 4), "1"+strings.Repeat(".", 24)+" latin")
	expect(t, "order 4\n"+strings.Repeat("4 -1 -1 -1\n", 4), "!1: count from 0")
	expect(t, "2\n1\n1"+strings.Repeat(" -1", 15), "1"+strings.Repeat(".", 15))
	expect(t, strings.Repeat("99"+strings.Repeat(" .", 119)+"\n", 120), "!1: the largest board is 100x100")
	expect(t, "order 101\n"+strings.Repeat(strings.Repeat("-1 ", 101)+"\n", 101), "!1: sizes go from 4 to 100")
}

func TestRowsOfSmallNumbersStaySmallPuzzles(t *testing.T) {
	const first = "1..................................."
	row, rest := spread(first, " ", "0")+"\n", strings.Repeat(strings.Repeat("0 ", 36)+"\n", 34)
	got := readAll(t, strings.NewReader(strings.Repeat(row, 36)))
	if len(got) != 36 || got[35] != first {
		t.Errorf("got %d records", len(got))
	}
	large := graphOf(36).Empty().With(0, 1)
	expect(t, "6\n1\n"+row+rest+strings.Repeat("0 ", 36), large.String())
	expect(t, row+rest+strings.Repeat("0 ", 35)+"7", large.With(36*36-1, 7).String())

	slip := strings.Replace(spread(puzzle, ",", "0"), "5", "10", 1)
	got = readAll(t, strings.NewReader(lines(slip)+strings.Repeat(lines(spread(puzzle, ",", "0")), 80)))
	if len(got) != 81 || !matches(got[0], `!1: "10"`) || got[80] != puzzle {
		t.Errorf("a slip gives %d records, from %s", len(got), got[0])
	}
}
