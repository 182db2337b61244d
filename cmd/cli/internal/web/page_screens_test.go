//go:build browser

package web

import (
	"fmt"
	"strings"
	"testing"
)

var screens = []scenario{
	{"the board, the verdict and the beliefs are in view", func(t *testing.T, v visitor) {
		v.openUntrained(t, "#rounds=20&puzzle=12345678."+"........9"+strings.Repeat(".", 63))
		for _, size := range [][2]int{{390, 720}, {844, 390}, {360, 640}, {768, 1024}, {1280, 720}} {
			v.screen(size[0], size[1])
			v.eval("scrollTo(0, 0)")
			v.solve("No solution exists")
			v.keys("]") // which pauses
			v.click("#share")
			v.untilSays("#notice", "link")
			v.click(cell(80))
			for _, part := range []string{"#grid", "#status", "#play", "#bars"} {
				v.expect(fmt.Sprint(part, " is in view at ", size), v.inView(part), "true")
			}
			v.expect("the notice is in view", v.run(`const { top, bottom } = $("#notice").getBoundingClientRect(); return top >= 0 && bottom <= innerHeight;`), "true")
			v.expect("scrolls sideways", v.eval(`document.documentElement.scrollWidth > innerWidth`), "false")
			v.run(`$("#solve").click(); $("#solve").click();`)
		}
	}},

	{"the keypad and the board stay put", func(t *testing.T, v visitor) {
		v.screen(390, 720)
		v.openUntrained(t, "#rounds=20&puzzle=1"+strings.Repeat(".", 80))
		v.solve("Solved")
		v.click("#scrubber")
		v.expect("the board, while scrubbing", v.inView("#grid"), "true")
		v.eval("scrollTo(0, 0)")
		v.click(cell(40))
		const place = `$("#keypad").getBoundingClientRect().top`
		before := v.eval(place)
		v.expect("the keypad is in view", v.inView("#keypad"), "true")
		v.click(`#keypad [aria-label="5"]`)
		v.expect("its place after typing", v.eval(place), before)
	}},

	{"small screens fit", func(t *testing.T, v visitor) {
		v.openUntrained(t, "#rounds=20&puzzle=1"+strings.Repeat(".", 80))
		v.screen(320, 568)
		v.solve("Solved")
		for _, tool := range []string{"#tool-cages", "#tool-digits"} {
			v.click(tool)
			v.expect("scrolls sideways", v.eval(`document.documentElement.scrollWidth > document.documentElement.clientWidth`), "false")
		}
		for _, size := range [][2]int{{320, 568}, {667, 331}} {
			v.screen(size[0], size[1])
			v.click("#paste")
			for _, part := range []string{"#paste-title", "#text", "#terms", "#paste-load"} {
				v.expect(fmt.Sprint(part, " is in view at ", size), v.inView(part), "true")
			}
			v.click("#paste-cancel")
		}
	}},

	{"every control can be reached and read", func(t *testing.T, v visitor) {
		v.openUntrained(t, "#rounds=1&engine=rollout&variant=antiknight&puzzle=1"+strings.Repeat(".", 624))
		v.solve("Gave up")
		for _, size := range [][2]int{{320, 460}, {320, 568}, {360, 640}, {568, 320}} {
			v.screen(size[0], size[1])
			covered := v.eval(`$$("body > :not(dialog) :is(button, select, input)").filter((control) => {
				control.scrollIntoView({ block: "nearest" });
				const box = control.getBoundingClientRect();
				return box.width && !control.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
			}).map((control) => control.id || control.ariaLabel)`)
			v.expect(fmt.Sprint("covered at ", size), covered, "")
			cut := v.eval(`$$("#puzzle-form select").filter((list) => {
				const style = getComputedStyle(list), pen = document.createElement("canvas").getContext("2d");
				pen.font = style.fontSize + " " + style.fontFamily;
				return pen.measureText(list.selectedOptions[0].text).width > list.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) + 1;
			}).map((list) => list.id)`)
			v.expect(fmt.Sprint("cut off at ", size), cut, "")
		}
	}},

	{"by touch", func(t *testing.T, v visitor) {
		v.screen(360, 740)
		v.pointer = "touch"
		v.open(t, "#puzzle=.1"+strings.Repeat(".", 623))
		v.click(cell(0))
		v.click(`#keypad [aria-label="P"]`)
		v.until(`%s.startsWith("P1.")`, digitsOnShow)
		v.click(`#keypad [aria-label="Rub out"]`)
		v.until(`%s.startsWith(".1.")`, digitsOnShow)
		v.expect("scrolls sideways", v.eval(`document.documentElement.scrollWidth > innerWidth`), "false")

		v.choose("#size", "9")
		v.choose("#kind", "killer")
		v.drag(cell(0), cell(9), cell(10))
		v.click(`#keypad [aria-label="2"]`)
		v.click(`#keypad [aria-label="0"]`)
		v.click("#set-cage")
		v.untilRules("cage=20:r1c1r2c1r2c2")

		// A long, quick stroke must not cost the tap after it.
		for row := 3; row < 8; row++ {
			first := 9 * row
			v.drag(cell(first), cell(first+2), cell(first+4), cell(first+6), cell(first+8))
			v.click(`#keypad [aria-label="4"]`)
			v.click(`#keypad [aria-label="5"]`)
			v.until(`$("#sum").value === "45"`)
			v.click("#set-cage")
			v.until(`$("#sum").value === ""`)
		}
	}},
}
