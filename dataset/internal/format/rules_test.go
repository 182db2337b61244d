package format

import (
	"strings"
	"testing"
)

func TestRules(t *testing.T) { check(t, ruleSamples()) }

func ruleSamples() []sample {
	const small, regions = "1......2........", "1112122233443344"
	const five, fiveRegions = "1.......................2", "1111222122333344534455554"
	const boxesAskew = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"
	jigsaw, diagonal := small+" regions="+regions, sparse+" diagonal"
	object := func(members string) string { return `{"puzzle": "` + sparse + `", ` + members + "}\n" }
	killer := strings.Repeat("2560:", 4) + strings.Repeat("2561:", 4) + strings.Repeat("2562:", 4) + "768:768:1795:1795:"
	cages := " cage=10:r1c1r1c2r1c3r1c4 cage=10:r2c1r2c2r2c3r2c4 cage=10:r3c1r3c2r3c3r3c4 cage=3:r4c1r4c2 cage=7:r4c3r4c4"
	return []sample{
		reads("column", lines("puzzle,variant", sparse+",diagonal", sparse+",B", sparse+",", small+",regions="+regions), diagonal, `!3: "B": no such rule`, sparse, jigsaw),
		reads("misspelt", lines("puzzle,variant", sparse+",diagnal", sparse+",miracle", sparse+",Classic"), `!2: "diagnal"`, `!3: "miracle"`, sparse),
		reads("no layout, no such rule", lines("puzzle,variant", sparse+",jigsaw", sparse+",thermo"), "!2: without its layout", `!3: "thermo"`),
		reads("unknown names", lines("x,variant", sparse+",diagonal"), diagonal),
		reads("no header", lines(sparse+",,17,,diagonal", small+",,2,,regions="+regions, sparse+" killer", sparse+",thermo:r1c1r1c2"),
			diagonal, jigsaw, "!3: without its layout", "!4: a list of cells"),
		reads("labels", lines(sparse+" X-Wing", sparse+",Platinum Blonde", sparse+",diagonal symmetry", sparse+" # this one is a real killer",
			sparse+" https://example.org/killer"), sparse, sparse, sparse, sparse, sparse),
		reads("names that begin like rules", lines(sparse+" Arrowhead", sparse+",Latin America", sparse+",Killer Queen", sparse+" The Dark Knight", sparse+" 9x9 Sudoku"),
			sparse, sparse, sparse, sparse, sparse),
		reads("remarks that are rules", lines(sparse+" knight move constraint", sparse+" digits a king's move apart must differ", sparse+",easy killer",
			sparse+",Kropki by Ann", sparse+" the arrow sudoku of the week", sparse+",Anti-Knight", sparse+" Sudoku X", sparse+" Killer by Ann"),
			"!1: not applied", "!2: not applied", "!3: not applied", "!4: not applied", "!5: not applied", sparse+" antiknight", "!7: not applied", "!8: not applied"),
		reads("whole words in titles and keys", "Arrowhead, a 9x9 Sudoku\n"+object(`"cagey": 2`)+object(`"killercages": 2`), sparse, `!3: "killercages"`),
		reads("our own links", lines("See http://localhost:8080/#size=9&rounds=5&variant=diagonal+antiking&puzzle="+sparse+"&engine=branch.",
			"example.org/#puzzle="+sparse, "https://example.org/#size=9&puzzle="+sparse[:36], "https://example.org/#puzzle="+sparse+"&mode=7"),
			diagonal+" antiking", sparse, "!3: cut short", `!4: "mode"`),
		reads("Penpa+", "https://example.github.io/penpa-edit/#m=solve&p=Ky4sTSxK1TEDQmML", "!1: Penpa+"),
		reads("columns that are labels", lines("puzzle,region,type,source,symmetry", sparse+",Arctic Circle,easy,killer.example,diagonal"), sparse),
		reads("regions in a column", lines("type,puzzle,regions", "jigsaw,"+small+","+regions, "classic,"+small+","), jigsaw, small),
		reads("regions in any column", lines("puzzle,shape", small+","+regions, small+","+regions), jigsaw, jigsaw),
		reads("switches", object(`"diagonal": true`)+object(`"diagonal": false, "cages": []`)+object(`"antiKnight": true`), diagonal, sparse, sparse+" antiknight"),
		reads("layouts", object(`"cages": [{"sum": 3, "cells": [0, 1]}]`)+object(`"meta": {"thermos": [[0, 1]]}`)+object(`"constraints": [[0, 1]]`),
			`!1: "cages"`, `!2: "thermos"`, `!3: "constraints"`),
		reads("rules in prose", object(`"rules": "Normal rules apply."`)+object(`"rules": "Digits on an arrow add up."`), sparse, "!2: not applied"),
		reads("other rules in prose", object(`"rules": "Normal rules apply. Cells a knight's move apart differ."`)+object(`"type": "X"`)+object(`"type": "X-Wing"`),
			"!1: not applied", "!2: not applied", sparse),
		reads("switches in an object", object(`"rules": {"diagonal": true}`)+object(`"variant": {"diagonal": false}`)+object(`"constraints": {"antiKing": true}`),
			diagonal, sparse, sparse+" antiking"),
		reads("other names", object(`"variant_name": "diagonal"`)+object(`"category": "diagonal"`)+object(`"sums": [[3, [0, 1]]]`), diagonal, diagonal, `!3: "sums"`),
		reads("the height of the boxes", lines("puzzle,box_rows", strings.Repeat(".", 36)+",3", sparse+",3"), strings.Repeat(".", 36)+" boxes=3x2", sparse),
		reads("long title", "The diagonal one from the Sunday paper\n"+drawing{}.of(sparse), "!fatal: --variant"),
		reads("rows without names", `[["`+small+`", "regions=`+regions+`"], ["`+small+`", "regions=`+regions+`"]]`, jigsaw, jigsaw),
		reads("areas", `{"problem": "`+small+`", "areas": [[1,1,1,2],[1,2,2,2],[3,3,4,4],[3,3,4,4]]}`, jigsaw),
		reads("for a whole file", `{"variant": "diagonal", "data": [`+object(`"id": 1`)+","+object(`"id": 2`)+`]}`, diagonal, diagonal),
		reads("for a group", `{"classic": [`+object(`"id": 1`)+`], "killer": [`+object(`"id": 2`)+`]}`, sparse, "!2: without its layout"),
		reads("Andoku", lines(five+"|"+fiveRegions, sparse+"||X", sparse+"||H", sparse+"||C", sparse+"||P"),
			five+" regions=1111222122333344534455554", diagonal, sparse+" windoku", sparse+" disjoint", `!5: "|P"`),
		reads("PS", lines("2x2::k:"+killer, "2x2:d:k:"+killer, "2x2:w:k:"+killer, "2x2::k:"+killer+"1:"),
			strings.Repeat(".", 16)+cages, strings.Repeat(".", 16)+" diagonal"+cages, "!3: not applied", "!4: a number for each cell"),
		reads("links", lines("https://example.org/jigsaw.htm?bd="+sparse, "https://example.org/SudokuX.htm?bd="+sparse, "https://example.org/?bd="+sparse+"&thermo=1,2"),
			"!1: jigsaw", "!2: sudokux", "!3: thermo"),
		reads("a rule under another heading", lines("puzzle,Variante", sparse+",diagonal"), "!2: names a rule"),
		reads("cells under any key", object(`"extra": [[0, 1], [9, 10]]`)+object(`"extra": "r1c1 r1c2"`), "!1: a list of cells", "!2: a list of cells"),
		reads("notes and statistics", object(`"note": "r1c1 r1c2 first", "steps": [[0, 1], [9, 10]], "id": 17`), sparse),
		reads("Andoku's C on regions", sparse+"|"+boxesAskew+"|c", sparse+" regions="+boxesAskew+disjointHouses()),
		reads("packed links", lines("https://www.sudokuwiki.org/sudoku.htm?bd=S9B0a0b0c", "https://www.sudokuwiki.org/killersudoku.htm?bd=1122,0304", "https://sudokupad.app/abc123"),
			"!1: a packed SudokuWiki link", "!2: a SudokuWiki link to a killer", "!3: a SudokuPad link"),
		reads("title", "Diagonal Sudoku\n"+drawing{}.of(sparse), "!fatal: --variant"),
		reads("tall boxes", strings.Repeat(". . | . . | . .\n", 6), strings.Repeat(".", 36)+" boxes=3x2"),
		reads("bars that draw regions", lines(". . . | .", ". | . . .", ". . | . .", ". . | . 1"), "!1: do not line up"),
	}
}

// On a pipe these come too late, since the record above them has been answered.
func TestRulesBelowARecordSpoilIt(t *testing.T) {
	const small = "1......2........"
	check(t, []sample{
		reads("a map below a grid", drawing{}.of(small)+"\naaab\nabbb\nccdd\nccdd\n", "!1: a map of the board"),
		reads("a map of digits below a grid", drawing{}.of(small)+"\n1112\n1222\n3344\n3344\n", "!1: a map of the board"),
		reads("a map beside a grid", "1...  aaab\n...2  abbb\n....  ccdd\n....  ccdd\n", "!1: a map of the board"),
		reads("rules below a line", lines(sparse, "Diagonal"), "!1: may hold its rules"),
	})
}
