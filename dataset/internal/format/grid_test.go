package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

var drawings = map[string]drawing{
	"compact":              {},
	"zeros":                {blank: "0"},
	"underscores":          {blank: "_"},
	"dashes":               {blank: "-"},
	"dashes and borders":   {blank: "-", cell: " ", box: " | ", band: "------+-------+------"},
	"stars":                {blank: "*", box: " ", band: "\n"},
	"spaced":               {cell: " "},
	"double spaced":        {cell: " ", row: "\n"},
	"ruled":                {open: " ", cell: " ", box: " | ", band: "-------|-------|-------"},
	"ruled like a row":     {box: "|", band: "---|---|---"},
	"framed":               {open: "| ", cell: " ", box: " | ", close: " |", top: "+-------+-------+-------+", band: "+-------+-------+-------+"},
	"framed with dots":     {open: "|", box: "|", close: "|", top: ".---.---.---.", band: ":---+---+---:"},
	"box drawing":          {blank: "·", open: "│ ", cell: " ", box: " │ ", close: " │", top: "┌───────┬───────┐", band: "├───────┼───────┤"},
	"every cell boxed":     {blank: " ", open: "║ ", cell: " │ ", box: " ║ ", close: " ║", top: "╔═══╤═══╗", band: "╠═══╪═══╣", row: "╟───┼───╢"},
	"double bars":          {blank: " ", open: "||", cell: "|", box: "||", close: "||"},
	"bars":                 {cell: "|"},
	"spaces for blanks":    {blank: "\u00a0", open: "|", cell: " ", box: "|", close: "|", top: "-------------------", band: "-------------------"},
	"padded spaces":        {blank: " ", open: "| ", cell: " ", box: " | ", close: " |", band: "|-------+-------|"},
	"commas":               {blank: "0", cell: ",", box: ", ", band: "\n"},
	"commas and a last":    {blank: "0", cell: ",", close: ","},
	"empty fields":         {blank: "none", cell: ","},
	"tabs":                 {blank: "none", cell: "\t"},
	"quoted fields":        {blank: "none", open: `"`, cell: `";"`, close: `"`},
	"numbers":              {blank: " 0", cell: " ", digit: printed("%2d")},
	"two-digit numbers":    {blank: "00", cell: " ", digit: printed("%02d")},
	"numbers and dots":     {blank: "  .", digit: printed("%3d")},
	"decimals":             {blank: "0.0", cell: ",", digit: printed("%d.0")},
	"lists":                {blank: "0", open: "[", cell: ", ", close: "]", digit: printed("%d")},
	"colours":              {cell: " ", digit: func(d int) string { return "\x1b[1m" + spelled(fromOne)(d) + "\x1b[0m" }},
	"comments on the rows": {close: " # a row"},
}

func TestEveryDrawingAtEverySize(t *testing.T) {
	for name, d := range drawings {
		t.Run(name, func(t *testing.T) {
			for _, size := range sizes {
				first, full := linesOf(size, 1)
				second, _ := linesOf(size, 2)
				if size == classicSize {
					second = sparse
				}
				expect(t, d.of(first), first)
				expect(t, d.of(first)+"\n"+d.of(second)+"\n\n"+d.of(full), first, second, full)
				expect(t, "Grid 01\n"+d.of(second)+"Grid 02\n"+d.of(first), second, first)
				// Without a gap between grids, empty lines and rows in them could be that gap.
				if d.band != "\n" && d.row != "\n" && (second != sparse || d.blank != "none" && d.blank != " ") {
					expect(t, d.of(first)+d.of(second), first, second)
				}
			}
		})
	}
}

// A damaged grid must be refused, and must leave the grid after it alone.
func TestDamagedRowSpoilsOnlyItsGrid(t *testing.T) {
	damages := map[string]func(string) []string{
		"missing":  func(string) []string { return nil },
		"repeated": func(row string) []string { return []string{row, row} },
		"stray":    func(row string) []string { return []string{replaceDigit(row, "%")} },
		"short":    func(row string) []string { return []string{replaceDigit(row, "")} },
		"long":     func(row string) []string { return []string{replaceDigit(row, "1 1")} },
	}
	for name, d := range drawings {
		for damage, apply := range damages {
			if damage == "short" && (d.blank == "none" || strings.ContainsAny(d.cell, ",|│")) || name == "colours" || d.digit != nil && damage == "short" {
				continue // the row is still a row, with another cell
			}
			rows := d.rows(puzzle)
			for i, row := range rows {
				if !strings.ContainsAny(row, "123456789") {
					continue
				}
				input := lines(slices.Concat(rows[:i], apply(row), rows[i+1:])...) + "\n\n\n" + d.of(sparse)
				got := readAll(t, strings.NewReader(input))
				got = slices.DeleteFunc(got, func(entry string) bool { return entry == puzzle }) // a repeated last row is a fault of its own
				// In double spacing, a missing row looks like the gap between grids, so the next is refused too.
				if len(got) < 2 || got[len(got)-1] != sparse && (d.row != "\n" || isPlausible(got[len(got)-1])) || slices.ContainsFunc(got[:len(got)-1], isPlausible) {
					t.Errorf("%s, line %d %s:\n%s", name, i+1, damage, lines(got...))
					break
				}
			}
		}
	}
}

// isPlausible reports whether an entry is a board on which no givens clash.
func isPlausible(entry string) bool {
	board, err := graph.Parse(entry)
	return err == nil && board.Check() == nil
}

func replaceDigit(row, with string) string {
	at := strings.IndexAny(row, "123456789")
	return row[:at] + with + row[at+1:]
}

func TestGrids(t *testing.T) { check(t, gridSamples()) }

func gridSamples() []sample {
	compact, rows := drawing{}.of(puzzle), drawing{}.rows(puzzle)
	fields := drawing{blank: "none", cell: ","}
	large, _ := linesOf(16, 1)
	low := "..1......2......" + strings.Repeat(".", 16) + large[32:]
	var smalls, diagonal []string
	for seed := range uint64(16) {
		_, full := linesOf(4, seed)
		smalls = append(smalls, full[:8]+"........")
		diagonal = append(diagonal, strings.Repeat(".", 16))
	}
	list := func(open, cell, between, end, blank, board string) string {
		return strings.Join(drawing{blank: blank, open: open, cell: cell, close: end}.rows(board), between)
	}
	python := "[" + list("[", ", ", ", ", "]", "0", puzzle) + "]"
	marks := "| 1567 3 1567 | 4 12579 179 | 689 5678 579 |"
	return []sample{
		reads("short row", lines(slices.Concat(rows[:3], []string{"8...6..3"}, rows[4:])...), "!4: row 4 of the grid has 8 cells"),
		reads("stray", strings.Replace(compact, "195", "1%5", 1), "!2: r2c5"),
		reads("word in a cell", strings.Replace(drawing{cell: ","}.of(puzzle), "5", "infinity", 1), "!1: \"infinity\""),
		reads("eight rows", lines(rows[1:]...), "!1: 8 rows"),
		reads("seventeen rows", lines(rows[1:]...)+compact, "!1: 17 rows"),
		reads("seven by seven", strings.Repeat("1234567\n", 7), "!1: cannot have boxes"),
		reads("empty line anywhere", lines(rows[:4]...)+"\n"+lines(rows[4:]...), puzzle),
		reads("rule between grids", compact+"========\n"+compact+"---------\n"+compact, puzzle, puzzle, puzzle),
		reads("numbers above grids", "1\n"+compact+"\n2.\n"+compact+"Source: a newspaper\nThanks!\n", puzzle, puzzle),
		reads("among lines", lines(sparse)+compact+lines(sparse), sparse, puzzle, sparse),
		reads("sections", "#A me\n[Puzzle]\n"+compact+"[State]\n"+drawing{}.of(solution)+"[PencilMarks]\n,29,29,,,,,,\n[Puzzle]\n"+compact, puzzle, puzzle),
		reads("moves", compact+"\nI388\nE78007\n", puzzle),
		reads("empty", drawing{}.of(strings.Repeat(".", 81))+"\n"+drawing{blank: "_"}.of(strings.Repeat(".", 81)), strings.Repeat(".", 81), strings.Repeat(".", 81)),
		reads("spaces and no bars", drawing{blank: " "}.of(sparse), sparse),
		reads("spaces and no frame", drawing{blank: " ", cell: " ", box: " | ", band: "------+-------+------"}.of(sparse), sparse),
		reads("spaces, no frame and no trailing spaces", regexp.MustCompile(" +\n").ReplaceAllString(drawing{blank: " ", box: "|"}.of(puzzle), "\n"), puzzle),
		reads("numbered rows", "    1 2 3   4 5 6   7 8 9\n"+drawing{open: "# | ", cell: " ", box: " | ", top: "  +---+"}.of(puzzle), puzzle),
		reads("givens in brackets", drawing{open: "│", box: "│", close: "│", digit: printed("[%d]")}.of(solution), solution),
		reads("ruler", "1 2 3 4 5 6 7 8 9\n-----------------\n"+drawing{cell: " "}.of(puzzle), puzzle),
		reads("data frame", ",0,1,2,3,4,5,6,7,8\n"+drawing{open: "#,", cell: ",", blank: "0"}.of(puzzle), puzzle),
		reads("R matrix", "     [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n"+drawing{open: " [#,]    ", cell: "    ", blank: "0"}.of(puzzle), puzzle),
		reads("Markdown", "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n"+drawing{blank: " ", open: "| ", cell: " | ", close: " |"}.of(puzzle), puzzle),
		reads("sheet with margins", "Mine,,,,,,,,,,\n,,,,,,,,,,\n"+drawing{blank: "none", open: ",", cell: ",", close: ","}.of(puzzle), "!2: remove empty rows and columns"),
		reads("sheet with spacers", strings.Repeat(fields.of(sparse)+",,,,,,,,\n", 9)+fields.of(sparse), "!1: put an empty line between grids"),
		reads("sheet with unsure margins", ",,,,,,,,\n"+fields.of(sparse), "!1: 10 rows"),
		reads("sheet with empty rows below", fields.of(sparse)+",,,,,,,,\n,,,,,,,,\n", sparse),
		reads("sheet with a title", "Mine,,,,,,,,\n,,,,,,,,\n"+fields.of(puzzle), puzzle),
		reads("sheet with empty columns", drawing{blank: "none", cell: ",", close: ",,"}.of(puzzle), puzzle),
		reads("sheet with unsure columns", strings.Repeat(",1,,,,,,,,\n", 9), "!1: remove empty rows and columns"),
		reads("rows without outer brackets", list("  {", ", ", ",\n", "}", "0", puzzle), puzzle),
		reads("R", "m <- c("+spread(puzzle, ", ", "0")+")", puzzle),
		reads("word in a sparse row", strings.Replace(fields.of(puzzle), "7,9", "7,inf", 1), `!9: "inf"`),
		reads("exponents", drawing{blank: "none", cell: ",", digit: printed("%dE+00")}.of(puzzle), puzzle),
		reads("pencil marks", strings.Repeat("*------*\n"+lines(marks, marks, marks), 3), "!2: pencil marks"),
		reads("16x16 that starts like 4x4", drawing{}.of(low), low),
		reads("16x16 in 0-F", drawing{blank: "*", box: " ", band: "\n", digit: spelled(fromZero)}.of(large), large),
		reads("16x16 in A-P", drawing{digit: spelled(fromA)}.of(large), large),
		reads("sixteen 4x4", lines(smalls...), smalls...),
		reads("4x4 with four givens", lines("1.....2..3.....4", "", "1.....2..3.....4"), "1.....2..3.....4", "1.....2..3.....4"),
		reads("16x16 or sixteen 4x4", lines(diagonal...), "!1: either"),
		reads("Python", "board = "+python, puzzle),
		reads("Python batch", "["+python+", "+python+"]", puzzle, puzzle),
		reads("Python with None", "[\n"+list("  [", ", ", ",\n", "]", "None", sparse)+",\n]", sparse),
		reads("characters", "Input: board = \n["+list(`["`, `","`, "\n,", `"]`, ".", puzzle)+"]", puzzle),
		reads("Java", "int[][] board = new int[][] {\n"+list("{", ", ", ", // row\n", "}", "0", puzzle)+"\n};", puzzle),
		reads("C", "/* mine */\nint board[9][9] = {\n"+list("{", ", ", ", /* a row,\n 1 */\n", "}", "0", puzzle)+"\n};", puzzle),
		reads("Go", "board := [9][9]int{\n"+list("{", ", ", ",\n", "}", "0", puzzle)+",\n}", puzzle),
		reads("NumPy", "["+list("[", " ", "\n ", "]", "0", puzzle)+"]", puzzle),
		reads("NumPy floats", "array(["+list("[", "., ", ",\n ", ".]", "0", puzzle)+"], dtype=float32)", puzzle),
		reads("NumPy scalars", "["+list("[np.int64(", "), np.int64(", ", ", ")]", "0", puzzle)+"]", puzzle),
		reads("savetxt", drawing{blank: "0.000000000000000000e+00", cell: " ", digit: printed("%d.000000000000000000e+00")}.of(puzzle), puzzle),
		reads("PyTorch, flat", fmt.Sprintf("tensor([%s,\n %s], device='cuda:0')", spread(puzzle[:40], ", ", "0"), spread(puzzle[40:], ", ", "0")), puzzle),
		reads("MATLAB", "A = ["+list("", " ", "; ", "", "0", puzzle)+"];", puzzle),
		reads("MiniZinc", "n = 9;\ngivens = [|\n"+list("", ", ", "|\n", "", "0", puzzle)+"|];", puzzle),
		reads("rows as strings", `["`+strings.Join(rows, `", "`)+`"]`, puzzle),
		reads("puzzles as strings", `["`+puzzle+`", "`+sparse+`", "12345"]`, puzzle, sparse, "!1: 5 cells"),
		reads("pair as strings", `["`+puzzle+`", "`+solution+`"]`, pair),
		reads("ragged array", strings.Replace(python, "5, 3, 0, 0, 7, 0, 0, 0, 0], [6", "5, 3, 0, 0, 7, 0, 0, 0], [0, 6", 1), "!1: row 1"),
		reads("array with a 10", strings.Replace(python, "5", "10", 1), "!1: \"10\""),
		reads("array cut short", python[:100], "!fatal: ends inside"),
	}
}

func TestBarsAndGapsMayMarkTallBoxes(t *testing.T) {
	band := func(row, gap string) string { return strings.Repeat(row+"\n", 3) + gap + strings.Repeat(row+"\n", 3) }
	for text, wantRows := range map[string]int{
		band("1.|..|.2", ""): 3, band("1. .. .2", ""): 3, band("1 .  . .  . 2", "\n"): 3, band("1....2", "\n"): 3, band("1 . . . . 2", "\n"): 3,
		band("|1 |  | 2|", "+--+--+--+\n"): 3, band("| 1   |     |   2 |", "+-----+-----+-----+\n"): 3,
		band("1.. ..2", ""): 2, band("1 . .  . . 2", ""): 2, band("1....2", ""): 2, band("1  .  .  .  .  2", ""): 2, band("|1  |  2|", ""): 2,
	} {
		var got []Entry
		err := Read(t.Context(), strings.NewReader(text), Options{}, func(e Entry) bool {
			got = append(got, e)
			return true
		})
		if err != nil || len(got) != 1 || got[0].Err != nil || got[0].Puzzle.String() != strings.Repeat("1....2", 6) {
			t.Errorf("%s: got %v, %v", text, got, err)
		} else if rows, _ := got[0].Puzzle.Graph().Box(); rows != wantRows {
			t.Errorf("%s: boxes of %d rows", text, rows)
		}
	}
}
