package format

import (
	"fmt"
	"strings"
	"testing"
)

func TestTables(t *testing.T) { check(t, tableSamples()) }

func tableSamples() []sample {
	zeros, row := blanks(puzzle, "0"), puzzle+","+solution
	numbered := func(format string) string {
		var names []string
		for i := range 81 {
			names = append(names, fmt.Sprintf(format, i))
		}
		return strings.Join(names, ",")
	}
	small, smallSolution := linesOf(4, 1)
	samples := []sample{
		reads("written", lines("puzzle,solution,clues,rating", row+",30,2", sparse+",,17,"), pair+" 2", sparse),
		reads("other names", lines("source,answer,Question,rating", "a,"+solution+","+puzzle+",12"), pair+" 12"),
		reads("spelled out", lines(" Sudoku Puzzle ; Puzzle_ID ; Solution String ; Difficulty", puzzle+" ; 4 ; "+solution+" ; 1,5"), pair+" 1.5"),
		reads("unknown names", lines("x,y", row), pair),
		reads("index", lines(",quizzes,solutions", "0,"+zeros+","+solution), pair),
		reads("index without a name", lines("puzzle,solution", "1,"+row, row+",easy"), pair, "!3: name every column"),
		reads("puzzle is an id", lines("puzzle,grid", "1,"+puzzle, "2,"+sparse), puzzle, sparse),
		reads("level in words", lines("Puzzle,Solution,Givens,Difficulty", row+",30,Expert,"), pair),
		reads("title and empty rows", lines("Sudoku, easy", "sep=,", ",,", "id,puzzle,solution", ",,", "1,"+row, "", `"",""`, "2,"+row), pair, pair),
		reads("title like a header", "Sudoku, easy\n"+drawing{cell: ",", blank: "none"}.of(sparse), sparse),
		reads("title like a header, above lines", lines("Sudoku, easy", puzzle, sparse), puzzle, sparse),
		reads("quotes and apostrophes", lines(`"puzzle","solution"`, `"'`+zeros+`","=""`+solution+`"""`), pair),
		reads("comma in a field", lines("note,puzzle", `"a, ""b""",`+puzzle), puzzle),
		reads("lines in a field", lines("note,puzzle", `"a`, ``, `b",`+puzzle, `c,"`+drawing{}.of(sparse)+`"`, "d,1"), puzzle, sparse, "!15: 1 cell"),
		reads("open quote", lines("note,puzzle", `"a,`+puzzle, "b,"+sparse, `"c,`+puzzle), "!2: quote", sparse, "!4: quote"),
		reads("list in a field", lines("puzzle,rating", `"[`+spread(puzzle, ", ", "0")+`]",3`), puzzle+" 3"),
		reads("Markdown", lines("| puzzle | solution |", "|:--|---|", "| `"+puzzle+"` | "+solution+" |"), pair),
		reads("header again", lines("puzzle,solution", row, "\uFEFFsolution,puzzle", solution+","+puzzle), pair, pair),
		reads("header only", "puzzle,solution\n"),
		reads("one column", lines("puzzle", puzzle), puzzle),
		reads("bad rows", lines("id,puzzle,solution", "1,"+puzzle[1:]+","+solution, "2,"+row, "3,,"+solution, "4,"+solution, "oops", "5,4.3E+78,8.6E+80", "6,"+row),
			"!2: 80 cells", pair, "!4: empty", "!5: 2 fields", "!6: ", "!7: as text", pair),
		reads("hashes", lines("#,puzzle,rating", "#1,"+puzzle+",1", "# 2,"+puzzle+",2", "#DIV/0!,"+sparse+",3"), puzzle+" 1", puzzle+" 2", sparse+" 3"),
		reads("error value", lines("puzzle,rating", "#VALUE!,1", zeros+".0,2"), "!2: #VALUE!", "!3: as text"),
		reads("missing id", lines("id,puzzle,solution", "1,"+row, row), pair, pair),
		reads("a hash in the first field", lines("note,puzzle", "#easy,"+puzzle, "# a comment, with a comma", "b,"+sparse), puzzle, sparse),
		reads("a row commented out", lines("puzzle,solution", "#"+row, "# "+row, sparse+","), sparse),
		reads("a hash without a header", lines("#easy,"+puzzle, "#"+row), puzzle),
		reads("lines in the header", lines(`"my`, `note",puzzle`, "x,"+puzzle), puzzle),
		reads("lines without a header", lines(sparse, `"my`, `note",`+puzzle, sparse), sparse, puzzle, sparse),
		reads("masked beside full", lines("masked,board", row), pair),
		reads("masked beside full and named", lines("id,board,visible,solution", "1,"+solution+","+row), pair),
		reads("a mask", lines("board,mask", solution+","+strings.Repeat("101", 27)), "!2: a mask"),
		reads("a mask of switches", lines("board,fixed", solution+`,"[`+strings.Repeat("True, False, True, ", 27)+`]"`), "!2: a mask"),
		reads("swapped names", lines("puzzle,solution", solution+","+puzzle), pair),
		reads("two tables side by side", lines("puzzle,solution,puzzle,solution", row+","+row, row+","+row), "!2: two fields", "!3: two fields"),
		reads("a game in progress", lines("board,original", solution[:9]+puzzle[9:]+","+puzzle), puzzle),
		reads("a full puzzle", lines("puzzle,solution", solution+","+solution), solution+" "+solution),
		reads("no puzzle, but a full grid", lines("puzzle,grid", ","+solution, "oops,"+solution), "!2: empty", "!3: 4 cells"),
		reads("Windows-1252 in a note", lines("note,puzzle", "caf\xe9,"+puzzle, "b,"+blanks(puzzle, "\xb7")), puzzle, "!3: save the file as UTF-8"),
		reads("bad solution", lines("puzzle,solution", puzzle+",12", puzzle+",NA"), puzzle+" unreadable", puzzle),
		reads("rounded", lines("puzzle,rating", zeros[:15]+strings.Repeat("0", 66)+",1"), "!2: as text"),
		reads("column for each cell", lines("id,"+numbered("c%d")+",rating", "1,"+spread(sparse, ",", "")+",4"), sparse+" 4"),
		reads("numbered columns", lines(","+numbered("%d"), "0,"+spread(puzzle, ",", "0"), "1,"+spread(puzzle[1:], ",", "0")), puzzle, "!3: 81 fields"),
		reads("numbered columns and an id", lines("id,"+numbered("%d"), "57,"+spread(puzzle, ",", "0")), puzzle),
		reads("columns of a 6x6 board", lines(numbered("c%d")[3:strings.Index(numbered("c%d"), ",c37")], "1"+strings.Repeat(",0", 35)), "1"+strings.Repeat(".", 35)),
		reads("columns for two boards", lines(numbered("s%d")+","+numbered("p%d"), spread(solution+puzzle, ",", "0")), pair),
		reads("4x4", lines("Puzzle\tSolution", blanks(small, "0")+"\t"+smallSolution), small+" "+smallSolution),
		reads("other forms below", lines("puzzle,solution", row, sparse, "", puzzle[:9]), pair, sparse, "!5: 1 field"),
	}
	for _, separator := range []string{",", ";", "\t", "|", ":", " ", ", "} {
		input := lines("rating,solution,puzzle", "3,"+solution+","+puzzle, "4,"+solution+","+zeros)
		samples = append(samples, reads("separator "+separator, strings.ReplaceAll(input, ",", separator), pair+" 3", pair+" 4"))
	}
	return samples
}
