//go:build browser

package web

import (
	"fmt"
	"strings"
	"testing"
)

var rules = []scenario{
	{"generate, solve and share lines and dots", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle="+strings.Repeat(".", 36))
		for _, kind := range []string{"thermo", "arrow", "kropki", "futoshiki"} {
			v.choose("#kind", kind)
			v.click("#generate")
			v.untilSays("#status", "one solution")
			v.untilDescribed()
			v.expect("the kind", v.value("#kind"), kind)
			shapes := v.count("#marks *, #dots *")
			v.solve("No other solution exists")
			v.expect("beliefs in the playback", v.seek(`$(".cell .belief")`), "true")

			v.until(`history.state.trace`)
			link := v.eval("location.href")
			v.visit("about:blank")
			v.visit(link)
			v.untilLoaded()
			if got := v.count("#marks *, #dots *"); got != shapes || got == "0" || v.value("#kind") != kind {
				t.Errorf("%s has %s shapes, and %s from its link as %s", kind, shapes, got, v.value("#kind"))
			}
			v.choose("#kind", "")
		}
	}},

	{"the shapes and the clashes are the solver's", func(t *testing.T, v visitor) {
		const terms = "antiknight thermo=r1c1r1c2r1c3 sandwich=0:r2c1r2c2r2c3r2c4"
		v.open(t, blank4x4+"&variant="+strings.ReplaceAll(terms, " ", "+"))
		v.expect("the rules explained", v.count("#rules li"), "3")
		v.expect("a bulb, a tube and a number", v.count("#marks circle")+v.count("#marks polyline")+v.text("#dots text"), "110")
		v.expect("the number is on the paper", v.eval(`$("#dots text").getBoundingClientRect().left >= $("#board").getBoundingClientRect().left`), "true")
		for keys, fault := range map[string]string{"21": "thermo", "1.....1": "antiknight"} {
			v.press(cell(0), keys)
			v.untilSays("#status", fault)
			v.expect("cells marked for "+fault, v.count(".cell.clash"), "2")
			v.press(cell(0), ".......")
		}
	}},

	{"a setter's words are shown as not checked", func(t *testing.T, v visitor) {
		const prose = "<b>Even</b> digits never touch."
		grid := strings.NewReplacer("_", "{}", "1", `{"value": 1, "given": true}`, "2", `{"value": 2, "given": true}`, "3", `{"value": 3, "given": true}`).
			Replace("[[1,2,3,_],[3,_,1,2],[2,1,_,3],[_,3,2,1]]")
		v.open(t, blank4x4)
		v.paste(cell(0), fmt.Sprintf(`{"size": 4, "grid": %s, "ruleset": %q}`, grid, prose))
		v.untilSays("#prose", "not checked: "+prose)
		v.solve("The setter's words were not checked.")
		v.reload()
		v.expect("after a reload", v.eval(`$("#prose").checkVisibility()`)+v.text("#prose-text"), "true"+prose)
		v.click("#clear")
		v.expect("on another puzzle", v.eval(`$("#prose").checkVisibility()`), "false")
	}},

	{"marks stand apart, and where they were put", func(t *testing.T, v visitor) {
		const terms = "sum=5:r2c2r2c3 sum=6:r1c2r2c1 sum=7:r3c1r4c2 sum=8:r4c3r3c4 white=r2c2r2c3"
		v.open(t, blank4x4+"&variant="+strings.ReplaceAll(terms, " ", "+"))
		v.until(`location.hash.includes("sum=8:r4c3r3c4")`)
		v.expect("the places", v.eval(`$$("#dots text").map((text) => text.textContent + text.getAttribute("transform").match(/\(.*?\)/)).join(" ")`),
			"6(2.5 -0.5) V(2 1.35) 7(-0.5 1.5) 8(1.5 4.5)")
		v.expect("the dot", v.eval(`$$("#dots circle").at(-1).getAttribute("cy")`), "1.66")
	}},

	{"paste from f-puzzles", func(t *testing.T, v visitor) {
		row := "[{},{},{},{}]"
		puzzle := func(rule string) string {
			return fmt.Sprintf(`{"size": 4, "grid": [[{"value": 1, "given": true},{},{},{}],%s,%[1]s,%[1]s], %q: [{"lines": [["R2C1", "R2C2"]]}]}`, row, rule)
		}
		v.open(t, blank4x4)
		v.paste(cell(0), puzzle("thermometer"))
		v.untilRules("thermo=r2c1r2c2")
		v.solve("Solved")
		v.paste(cell(0), puzzle("zipper"))
		v.untilSays("#paste-error", "zipper")
	}},
}
