package format

import (
	"strings"
	"testing"
)

const pair = puzzle + " " + solution

func TestLines(t *testing.T) { check(t, lineSamples()) }

func lineSamples() []sample {
	zeros := blanks(puzzle, "0")
	rows := drawing{}.rows(puzzle)
	small, smallSolution := linesOf(4, 1)
	six, _ := linesOf(6, 1)
	large, largeSolution := linesOf(16, 1)
	respell := func(board string, a alphabet) string { return strings.Join(drawing{digit: spelled(a)}.rows(board), "") }
	noZero := strings.ReplaceAll(large, "1", ".")
	huge, _ := linesOf(25, 1)
	samples := []sample{
		reads("no line end", puzzle, puzzle),
		reads("id and rating", "00015097c6c3 "+zeros+"  7.2", puzzle),
		reads("id like a 4x4 board", "0000000000001234,"+puzzle, puzzle),
		reads("id like a 4x4 board, and a short puzzle", "0000000000001234,"+puzzle[1:], "!1: 80 cells"),
		reads("numbered", lines("#1 "+puzzle, "2. "+sparse, "(3) "+puzzle, "[4] "+sparse), puzzle, sparse, puzzle, sparse),
		reads("comments", lines("# "+sparse, "// x", puzzle+"\tnear worst case (wiki)", sparse+"# b"), puzzle, sparse),
		reads("count and solution", lines(puzzle+":1:"+solution, sparse+":0"), pair, sparse),
		reads("address", "https://example.org/solver.htm?bd="+zeros, puzzle),
		reads("quoted", `"'`+zeros+`"`, puzzle),
		reads("HoDoKu", ":0000:x:53+4"+puzzle[3:]+":314 916::", puzzle),
		reads("plus elsewhere", "5+3"+puzzle[2:], "!1: 82 cells"),
		reads("rows with slashes", strings.Join(rows, "/"), puzzle),
		reads("rows with spaces and an id", "7 "+strings.Join(rows, " "), puzzle),
		reads("rows with a written newline", strings.Join(rows, `\n`), puzzle),
		reads("boxes", strings.Join(drawing{box: " "}.rows(puzzle), " | "), puzzle),
		reads("spaces for blanks", blanks(puzzle, " "), puzzle),
		reads("81 fields", spread(puzzle, ",", "0"), puzzle),
		reads("81 fields and a last comma", spread(puzzle, ",", "0")+",", puzzle),
		reads("81 fields, some empty", spread(sparse, ",", ""), sparse),
		reads("162 fields", spread(puzzle+solution, ",", "0"), pair),
		reads("81 words and a name", "first: "+spread(puzzle, " ", "."), puzzle),
		reads("82 fields", "1,"+spread(puzzle, ",", "0"), "!1: 82 cells"),
		reads("82 fields, some empty", "1,"+spread(sparse, ",", ""), "!1: 82 cells"),
		reads("solution first", lines(solution+","+zeros, solution+";"+puzzle), pair, pair),
		reads("solution first, short puzzle", solution+","+zeros[1:], "!1: 80 digits"),
		reads("solution first, no puzzle", lines(solution+","+puzzle, solution+",", solution+",12"), pair, "!2: no puzzle", "!3: no puzzle"),
		reads("solution without its puzzle", lines(puzzle+","+solution, ","+solution), pair, "!2: no puzzle"),
		reads("bad solutions", lines(puzzle+","+solution[1:], puzzle+","+solution, puzzle+",oops", puzzle+","),
			puzzle+" unreadable", pair, puzzle, puzzle),
		reads("full board", lines(puzzle, solution), puzzle, solution),
		reads("two puzzles", puzzle+" "+sparse, "!1: 2 boards"),
		reads("80 cells", lines(puzzle[1:], puzzle), "!1: 80 cells", puzzle),
		reads("80 cells and an id", "7 "+puzzle[1:], "!1: 80 cells"),
		reads("80 cells and a rating", puzzle[1:]+" 3", "!1: 80 cells"),
		reads("82 cells", lines(puzzle, puzzle+".", sparse), puzzle, "!2: 82 cells", sparse),
		reads("stray", puzzle[:10]+"%"+puzzle[11:], `!1: r2c2 (cell 11) is "%"`),
		reads("stray letter", puzzle[:80]+"é", `!1: r9c9 (cell 81) is "é"`),
		reads("stray after 36 cells", strings.Repeat(".", 36)+" "+puzzle[37:], "!1: "),
		reads("stray comma", puzzle[:40]+","+puzzle[41:], "!1: 40 cells"),
		reads("letters", lines(strings.Repeat("q", 81), puzzle), "!1: r1c1", puzzle),
		reads("zero-based", strings.Join(drawing{digit: spelled(fromZero)}.rows(puzzle), ""), "!1: may be a digit or a blank"),
		reads("mixed blanks", zeros[:40]+puzzle[40:], "!1: may be a digit or a blank"),
		reads("zero beside a blank on a small board", "0..1..2.3.......", "!1: may be a digit or a blank"),
		reads("lost zeros", strings.TrimLeft(blanks(sparse, "0"), "0"), "!1: leading zeros or digits were probably lost"),
		reads("exponent", lines("4.3E+78,8.6E+80", "4,3E+78", "4.3E+78,"+solution), "!1: as text", "!2: as text", "!3: as text"),
		reads("rounded", zeros[:15]+strings.Repeat("0", 66)+","+solution[:15]+strings.Repeat("0", 66), "!1: as text"),
		reads("729 candidates", strings.Repeat("1.3.5.7.9", 81), "!1: pencil marks"),
		reads("title", lines("My puzzles, 2024", "", "2024-01-15", "=====", puzzle), puzzle),
		reads("words among puzzles", lines(puzzle, "hello", "12345", "678", sparse), puzzle, "!2: no puzzle", "!3: 5 cells", "!4: 3 cells", sparse),
		reads("short first lines", lines("123", "12345", puzzle), "!1: 3 cells", "!2: 5 cells", puzzle),
		reads("labels", lines("Puzzle 1", puzzle, "Puzzle 2", sparse, "Hard ones:", puzzle, "Difficulty: Expert"), puzzle, sparse, puzzle),
		reads("count first", lines("2", puzzle, sparse), puzzle, sparse),
		reads("only words", "hello", "!1: no puzzle"),
		reads("fenced", lines("```text", puzzle, "```"), puzzle),
		reads("sizes", lines(small, six, puzzle, large, huge, small), small, six, puzzle, large, huge, small),
		reads("cut at 36 cells", lines(puzzle, puzzle, puzzle)+six, puzzle, puzzle, puzzle, "!4: ends after 36 cells"),
		reads("4x4 pair", lines(small+"\t"+smallSolution), small+" "+smallSolution),
		reads("4x4 with a bad one", lines("5"+small[1:], smallSolution, "5"+small[1:], smallSolution), "!1: ", smallSolution, "!3: ", smallSolution),
		reads("16x16 in lower case", strings.ToLower(large), large),
		reads("16x16 with zeros", blanks(large, "0"), large),
		reads("16x16 in 0-F", respell(large, fromZero), large),
		reads("16x16 in 0-F, full", respell(largeSolution, fromZero), largeSolution),
		reads("16x16 in 0-F without a 0", respell(noZero, fromZero)+","+respell(largeSolution, fromZero), noZero+" "+largeSolution),
		reads("16x16 in A-P", respell(large, fromA), large),
		reads("16x16 with 17 symbols", strings.Replace(large, ".", "0", 1), "!1: 0 may be a digit"),
		reads("16x16 in numbers", strings.Join(drawing{blank: "0", cell: " ", digit: printed("%d")}.rows(large), " "), large),
		reads("25x25 in A-Y", respell(huge, fromA), huge),
		reads("25x25 in 0-O", respell(huge, fromZero), huge),
	}
	for _, blank := range []string{"0", "_", "-", "*", "x", "X", "·", "?", "０"} {
		samples = append(samples, reads("blank "+blank,
			lines(blanks(puzzle, blank), blanks(sparse, blank), strings.Repeat(blank, 81)), puzzle, sparse, strings.Repeat(".", 81)))
	}
	return samples
}
