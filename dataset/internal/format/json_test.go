package format

import (
	"strings"
	"testing"
)

func TestJSONAndXML(t *testing.T) { check(t, markupSamples()) }

func TestDocumentsCountLinesWithAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		expect(t, strings.Join([]string{"[", `{"puzzle":"` + puzzle + `"},`, "", `{"puzzle":"12"}`, "]"}, end), puzzle, "!4: 2 cells")
		expect(t, strings.Join([]string{"<opensudoku>", "", "<game data='12'/>", "</opensudoku>"}, end), "!3: 2 cells")
	}
}

func markupSamples() []sample {
	object := `{"puzzle": "` + puzzle + `", "solution": "` + solution + `", "rating": 2.5}`
	nested := "[" + strings.Join(drawing{blank: "0", open: "[", cell: ",", close: "]"}.rows(puzzle), ",") + "]"
	game := "<game data='" + blanks(puzzle, "0") + "'/>"
	exported := ""
	for cell, given := range puzzle { // with the solution filled in
		exported += solution[cell:cell+1] + map[bool]string{true: "|1,2,|1|", false: "|-|0|"}[given == '.']
	}
	return []sample{
		reads("lines", lines(object, "", `{"id":1,"Question":"`+sparse+`","answer":null,"rating":"3"}`), pair+" 2.5", sparse+" 3"),
		reads("bad lines", lines(object[:50], object, `{"id": 1}`, `{"puzzle": null}`, "oops", `{}`, `{"clues":3,"solution":"`+solution+`"}`, object),
			"!1: not a JSON object", pair+" 2.5", "!3: no puzzle", "!4: empty", "!5: no puzzle", "!6: no puzzle", "!7: holds a puzzle", pair+" 2.5"),
		reads("Python's NaN", `{"puzzle":"`+puzzle+`","rating": NaN}`, puzzle),
		reads("Python's dicts", lines(`{'puzzle': '`+puzzle+`', 'id': 1}`, `{'a': '`+solution+`', 'q': '`+puzzle+`'}`), puzzle, pair),
		reads("comment above a document", lines("// mine", "[", object, "]", sparse), pair+" 2.5", sparse),
		reads("lists", lines(`{"puzzle":`+nested+`,"solution":[`+spread(solution, ",", "")+`]}`), pair),
		reads("grid in a string", `{"board":"`+strings.Join(drawing{cell: " "}.rows(puzzle), `\n`)+`"}`, puzzle),
		reads("number", `{"puzzle":`+blanks(puzzle, "0")+`}`, puzzle),
		reads("unknown names", `{"y":"`+puzzle+`","x":"`+solution+`"}`, pair),
		reads("array", "[\n"+object+",\n  {\"puzzle\":\n\"12\"},\n"+object+"]", pair+" 2.5", "!3: 2 cells", pair+" 2.5"),
		reads("array on one line", "["+object+","+object+"]", pair+" 2.5", pair+" 2.5"),
		reads("array cut short", "["+object+",\n"+object, pair+" 2.5", pair+" 2.5", "!fatal: line 2"),
		reads("indented objects", strings.Repeat("{\n \"puzzle\": \""+puzzle+"\"\n}\n", 2), puzzle, puzzle),
		reads("wrapped", `{"count":2,"puzzles":[`+object+`,`+object+`]}`, pair+" 2.5", pair+" 2.5"),
		reads("wrapped strings", `{"puzzles":["`+puzzle+`","12","`+sparse+`"]}`, puzzle, "!1: 2 cells", sparse),
		reads("OpenSudoku", lines(`<?xml version="1.0" encoding="UTF-8"?>`, "<opensudoku><name>é</name>", game, "<game data='12'/>", game, "</opensudoku>"),
			puzzle, "!4: 2 cells", puzzle),
		reads("OpenSudoku's export", `<opensudoku version="2"><folder><game data="version: 1&#10;`+exported+`"/></folder></opensudoku>`, puzzle),
		reads("OpenSudoku cut short", lines("<opensudoku>", game), puzzle, "!fatal: unexpected EOF"),
		reads("web page", "<!DOCTYPE html>\n<html lang=en><body>"+puzzle, "!fatal: web page"),
	}
}
