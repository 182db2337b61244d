//go:build browser

package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// loadInDialog types into the two boxes of the dialog, and presses Load.
func (b *tab) loadInDialog(text, terms string) {
	b.t.Helper()
	b.click("#paste")
	b.run(`$("#text").value = %q; $("#terms").value = %q;`, text, terms)
	b.click("#paste-load")
}

const jigsaw4x4 = "regions=1112122233443344"

// meaning has the ways in which the page could come to hold another puzzle than the user meant.
var meaning = []scenario{
	{"our link among other text", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		const cells = "1..............."
		for i, around := range []string{
			`Try %s, it is fun`, `"%s"`, `(%s)`, `<%s>`, `[a puzzle](%s).`, `See %s.`, "“%s”", "*%s*", "Hi,\n\n%s\n\nBye", `<a href="%s">it</a>`, "escaped",
		} {
			rounds := fmt.Sprint(i + 1)
			link := "http://127.0.0.1/#size=4&rounds=" + rounds + "&variant=diagonal+cage=5:r1c2r1c3&puzzle=" + cells + "&engine=rollout"
			text := strings.Replace(around, "%s", link, 1)
			if around == "escaped" {
				text = "http://127.0.0.1/?url=" + url.QueryEscape(link) + "&data=1"
			} else if strings.Contains(around, "href") {
				text = strings.ReplaceAll(text, "&", "&amp;")
			}
			v.choose("#kind", "")
			v.choose("#engine", "search")
			v.paste(cell(0), text)
			v.until(`$("#rounds").value === %q`, rounds)
			v.expect(around, v.value("#kind")+v.value("#engine")+v.digits(), "diagonal killerrollout"+cells)
		}
		v.paste(cell(0), "Look at http://127.0.0.1/#variant=antiking&puzzle="+cells+".")
		v.untilRules("antiking")
		v.paste(cell(0), small+"\nhttp://127.0.0.1/#variant=latin&puzzle="+cells)
		v.untilSays("#status", "The text holds several puzzles. This is that of its first link.")
		v.paste(cell(0), "http://127.0.0.1/#rules=diagonal&puzzle="+cells)
		v.untilSays("#paste-error", `"rules"`)
		v.click("#paste-cancel")
		v.eval("location.hash = %q", "#variant=diagonal&puzzle="+cells+"&engine=branch).")
		v.untilRules("diagonal")
		v.expect("the engine of an address with punctuation", v.value("#engine"), "branch")
	}},

	{"a term is added", func(t *testing.T, v visitor) {
		const drawn = jigsaw4x4 + " cage=3:r1c1r1c2"
		v.open(t, blank4x4+"&variant="+strings.ReplaceAll(drawn, " ", "+"))
		v.loadInDialog("", "odd=r4c4")
		v.untilRules(drawn + " odd=r4c4")
		v.loadInDialog("even=r4c1", "")
		v.untilRules(drawn + " odd=r4c4 even=r4c1")
		v.paste(cell(0), "antiking")
		v.untilRules(drawn + " antiking odd=r4c4 even=r4c1")

		v.loadInDialog("http://127.0.0.1/#variant=diagonal&puzzle="+strings.Repeat(".", 16), "odd=r1c1")
		v.untilRules("diagonal odd=r1c1")
		v.loadInDialog(`{"size": 4, "grid": [`+strings.Repeat(",[{},{},{},{}]", 4)[1:]+`], "antiking": true}`, "odd=r1c1")
		v.untilRules("antiking odd=r1c1")

		v.click("#tool-regions")
		v.drag(cell(1), cell(2))
		v.paste(cell(0), "even=r1c2")
		v.untilRules("regions=1112112233443344 antiking odd=r1c1 even=r1c2")
	}},

	{"another kind keeps a pasted rule", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		for _, rule := range []string{"diagonal", "antiknight", "latin", "disjoint"} {
			v.loadInDialog("1"+strings.Repeat(".", 15), rule)
			v.untilRules(rule)
			v.choose("#kind", "killer")
			v.expect("the kind", v.value("#kind"), rule+" killer")
		}
		v.choose("#kind", "jigsaw")
		v.untilSays("#status", "Disjoint does not go with the regions")
		v.choose("#kind", "")
		for _, tried := range []string{"diagonal", "latin", "disjoint"} {
			v.choose("#kind", tried)
			v.expect("going through the list", v.value("#kind"), tried)
		}
	}},

	{"a sum goes to the cage that was meant", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.choose("#kind", "killer")
		v.drag(cell(0), cell(1))
		v.keys("3")
		v.run(`navigator.clipboard.writeText = async (text) => (window.copied = text);`)
		v.click("#share")
		v.until(`window.copied?.includes("variant=cage=3:r1c1r1c2&")`)

		v.click(cell(0))
		v.drag(cell(4), cell(5))
		v.keys("7" + enter)
		v.untilRules("cage=3:r1c1r1c2 cage=7:r2c1r2c2")
		v.click(cell(0))
		v.click(cell(5))
		v.keys("6" + enter)
		v.untilRules("cage=3:r1c1r1c2 cage=6:r2c1r2c2")
		v.click(cell(4))
		v.keys(down + "2" + enter)
		v.untilRules("cage=3:r1c1r1c2 cage=6:r2c1r2c2 cage=2:r3c1")

		v.click(cell(0))
		v.drag(cell(1), cell(2))
		v.keys("6" + enter)
		v.untilRules("cage=6:r1c1r1c2r1c3 cage=6:r2c1r2c2 cage=2:r3c1")
	}},

	{"a slip in the drawing is named", func(t *testing.T, v visitor) {
		v.open(t, blank4x4+"&variant=cage=10:r1c1r1c2r1c3r1c4+cage=10:r2c1r2c2r2c3r2c4+cage=10:r3c1r3c2r3c3r3c4+cage=3:r4c1r4c2+cage=1:r4c3")
		v.solve("No solution exists: proved by exact search. r4c4 is in no cage.")
		v.eval("location.hash = %q", blank4x4+"&variant=regions=1112122333443442")
		v.untilRules("regions=1112122333443442")
		v.solve("Region 2 is in 3 pieces: r1c4 and r4c4 are cut off.")
	}},

	{"a large board is refused", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle="+small)
		v.paste(cell(0), "36"+strings.Repeat(strings.Repeat(" .", 36)+"\n", 36)[2:])
		v.untilSays("#paste-error", "This board is 36x36, and the page takes boards only up to 25x25.")
		v.click("#paste-cancel")
		v.eval("location.hash = %q", "#size=49&puzzle=49"+strings.Repeat("+.", 49*49-1)+"&engine=rollout")
		v.untilSays("#paste-error", "This board is 49x49, and the page takes boards only up to 25x25.")
		v.expect("the board", v.digits(), small)
	}},

	{"the dialog's advice is for the page, and works", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.paste(cell(0), "p edge 2 1\ne 1 2\n")
		v.untilSays("#paste-error", "the page takes only Sudoku.")
		v.click("#paste-cancel")
		v.paste(cell(0), "Diagonal Sudoku\n1...\n....\n....\n....\n")
		v.untilSays("#paste-error", "give them in the box for rules")
		v.press("#terms", "diagonal")
		v.click("#paste-load")
		v.untilRules("diagonal")
	}},
}
