//go:build browser

package web

import (
	"strings"
	"testing"
)

var links = []scenario{
	{"share and reload", func(t *testing.T, v visitor) {
		record := newVariant(t, 6, "jigsaw killer")
		v.open(t, linkTo(record.Puzzle)+"&engine=search")
		v.solve("Solved")
		verdict := v.text("#status")
		v.choose("#difficulty", "easy")
		v.click("#theme")
		theme := v.eval("document.documentElement.dataset.theme")
		v.click("#share")
		v.untilSays("#notice", "link")
		v.expect("after Copy link", v.text("#status"), verdict)

		v.reload()
		v.expect("after a reload", v.text("#status")+v.digits(), verdict+record.Solution.String())
		v.expect("difficulty and theme", v.value("#difficulty")+v.eval("document.documentElement.dataset.theme"), "easy"+theme)
		v.eval("localStorage.clear()")

		link := v.eval("location.href")
		v.click("#clear")
		v.choose("#engine", "rollout")
		v.paste(cell(0), link+"&rounds=77")
		v.untilRules(record.Puzzle.Graph().Variant())
		v.expect("the pasted link's settings", v.value("#engine")+v.value("#rounds"), "search77")
		v.visit("about:blank")
		v.visit(link)
		v.untilLoaded()
		v.solve(verdict)
		v.expect("from the link", v.digits(), record.Solution.String())
	}},

	{"a reload keeps what the address does not hold yet", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		for _, typed := range []string{"1234", "4321", "2143"} {
			v.press(cell(0), typed)
			v.reload()
			v.expect("the board", v.digits(), typed+strings.Repeat(".", 12))
			v.expect("steps to undo", v.count(`#undo[aria-disabled="false"]`), "0")
		}

		other := v.eval(`location.href.split("#")[0]`) + "#puzzle=" + small
		v.visit("about:blank")
		v.visit(other)
		v.untilLoaded()
		v.expect("another link in that tab", v.digits(), small)
	}},

	{"a link that is cut short", func(t *testing.T, v visitor) {
		// Without its size, the start of this one would pass for a 4x4 board.
		const rules, cells = "cage=3:r1c1r1c2", "1................................56."
		const link = "#size=6&variant=" + rules + "&puzzle=" + cells
		v.open(t, link[:len(link)-20])
		v.expect("the fault", v.text("#paste-error"), "The link is cut short: it has 16 of the 36 cells.")
		v.expect("the address", v.eval("location.hash"), link[:len(link)-20])
		v.press("#text", end+cells[16:])
		v.click("#paste-load")
		v.untilDigits(cells)
		v.untilRules(rules)

		cut, _, _ := strings.Cut(link, "r1c2")
		v.eval("location.hash = %q", cut)
		v.untilSays("#paste-error", "it has no cells")
		v.click("#paste-cancel")
		v.eval("location.hash = %q", "#puzzle="+small[:15])
		v.until(`$("dialog[open]") && $("#text").value === %q`, small[:15])
	}},
}
