//go:build browser

package web

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
)

const small = ".23434122143432."

var editing = []scenario{
	{"type and solve by keyboard", func(t *testing.T, v visitor) {
		record := newPuzzle(t, 6, dataset.Minimal, 1)
		v.open(t, "#engine=search")
		v.choose("#size", "6")
		v.press(cell(0), "x5"+backspace+record.Puzzle.String())
		v.expect("typed", v.digits(), record.Puzzle.String())
		v.keys(enter)
		v.untilSays("#status", "Solved by exact search")
		v.expect("solved", v.digits(), record.Solution.String())
		v.keys(home + up + right)
		v.expect("moved to", v.text("#cell-name"), "Cell r5c2")
	}},

	{"backspace takes back the typo", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle="+small)
		v.press(cell(0), "4"+backspace)
		v.expect("left of a given", v.digits(), small)
		v.keys("41 " + backspace + backspace + backspace)
		v.expect("over givens", v.digits(), small)
		v.keys("1")
		v.click(cell(1))
		v.keys(backspace)
		v.expect("a given that was chosen", v.digits(), "1."+small[2:])
		v.keys(ctrl + "zz")
		v.expect("undone", v.digits(), small)
		v.keys(ctrl + "y")
		v.expect("redone", v.digits(), "1"+small[1:])
	}},

	{"typing goes on where a digit was undone", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.press(cell(0), "12")
		v.keys(ctrl + "z")
		v.keys("3")
		v.expect("after Ctrl+Z", v.digits()[:4], "13..")
		v.click("#undo")
		v.keys("4")
		v.expect("after the button", v.digits()[:4], "14..")
	}},

	{"other symbols get a word", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.paste(cell(0), "0123456789ABCDEF"+strings.Repeat(".", 240))
		v.untilSays("#status", "each is shown one higher")
		v.paste(cell(0), "123456789ABCDEFG"+strings.Repeat(".", 240))
		v.untilSays("#status", "16 givens")
	}},

	{"undo and Back bring a puzzle back", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle=1...............")
		v.press(cell(5), "23")
		const typed = "1....23........."
		for _, lose := range []func(){
			func() { v.choose("#size", "6") },
			func() { v.click("#clear") },
			func() { v.click("#generate") },
			func() { v.paste(cell(0), small) },
		} {
			for _, bringBack := range []func(){func() { v.click("#undo") }, func() { v.eval("history.back()") }} {
				lose()
				v.until(`%s !== %q`, digitsOnShow, typed)
				bringBack()
				v.untilDigits(typed)
			}
		}
	}},

	{"paste", func(t *testing.T, v visitor) {
		puzzle := newPuzzle(t, 9, dataset.Minimal, 1).Puzzle.String()
		v.open(t, "#puzzle="+small)
		v.paste(cell(0), regexp.MustCompile(`.{9}`).ReplaceAllString(strings.ReplaceAll(puzzle, ".", "0"), "$0\n"))
		v.untilDigits(puzzle)

		v.click("#paste")
		v.press("#text", "[[0,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,0]]")
		v.click("#paste-load")
		v.untilDigits(small)
		v.expect("dialogs open", v.count("dialog[open]"), "0")

		v.paste(cell(0), strings.Repeat(puzzle+"\n", 1000))
		v.untilSays("#status", "several puzzles")
		v.expect("the first of a long file", v.digits(), puzzle)
	}},

	{"Cancel ends its own reading, and no later one", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		// requestClose is what Escape does.
		for i, cancel := range []string{`$("#paste-cancel").click()`, `$("#paste-dialog").requestClose()`} {
			linked := small[:i+1] + "." + small[i+2:]
			v.click("#paste")
			v.run(`%s; location.hash = %q;`, cancel, "#puzzle="+linked)
			v.untilDigits(linked)

			v.click("#paste")
			v.run(`$("#text").value = %q; $("#paste-load").click(); %s;`, small, cancel)
			v.solve("Solved")
			v.expect("givens after "+cancel, v.count(".cell.given"), "13")
		}
	}},

	{"paste wherever the focus is", func(t *testing.T, v visitor) {
		v.open(t, "#rounds=5&puzzle="+small)
		for i, control := range []string{"#scrubber", "#rounds", "#engine", "#play", "#tool-digits"} {
			v.solve("Solved")
			pasted := small[:i+1] + "." + small[i+2:]
			v.paste(control, pasted)
			v.untilDigits(pasted)
		}
		v.press("#rounds", ctrl+"a")
		v.paste("#rounds", "64")
		v.until(`$("#rounds").value.includes("64")`)
	}},

	{"invalid puzzles", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle=1"+strings.Repeat(".", 80))
		v.press(cell(10), "1")
		v.untilDescribed()
		v.expect("clashes marked", v.count(`.cell.clash[aria-invalid="true"]`), "2")
		v.expect("status", v.text("#status"), "r1c1 and r2c2 clash: both hold 1.")
		v.solve("Invalid: r1c1 and r2c2 clash")
		v.press(cell(10), del)
		v.untilDescribed()
		v.expect("clashes left", v.count(".cell.clash"), "0")

		const markup = `<b id="injected">12</b>`
		v.paste(cell(0), markup)
		v.until(`$("#paste-error").textContent`)
		v.expect("kept as text", v.value("#text"), markup)
		v.expect("elements made of it", v.count("#injected"), "0")
	}},
}
