//go:build browser

package web

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

func cell(index int) string { return fmt.Sprintf(`[data-cell="%d"]`, index) }

func TestPage(t *testing.T) {
	s := untrained(t, Options{MaxRounds: math.MaxInt32})
	url, browser := start(t, s), newTab(t)
	record := newPuzzle(t, 9, dataset.Minimal, 1)
	puzzle := record.Puzzle.String()
	try := func(name, link string, steps func(b tab)) {
		t.Run(name, func(t *testing.T) {
			// A step that waits for an element that never comes would wait for ever.
			ctx, cancel := context.WithTimeout(browser.ctx, 4*time.Minute)
			defer cancel()
			b := tab{t, ctx}
			b.screen(1280, 720, "light")
			b.open(url + "/" + link)
			steps(b)
		})
	}

	try("type and solve by keyboard", "#engine=search", func(b tab) {
		b.press("#clear", kb.Enter)
		b.press(cell(0), "x9"+kb.Backspace+puzzle)
		b.expect("typed", b.digits(), puzzle)
		b.do(chromedp.KeyEvent(kb.Enter))
		b.untilSays("#status", "Solved by exact search")
		b.expect("solved", b.digits(), record.Solution.String())
		b.do(chromedp.KeyEvent(kb.Home + kb.ArrowUp + kb.ArrowRight))
		b.expect("moved to", b.text("#cell-name"), "Cell r8c2")
	})

	try("paste", "", func(b tab) {
		b.paste(regexp.MustCompile(`.{9}`).ReplaceAllString(strings.ReplaceAll(puzzle, ".", "0"), "$0\n"))
		b.until(`location.hash.includes(%q)`, puzzle)
		b.expect("a grid", b.digits(), puzzle)

		b.click("#paste")
		b.press("#text", "[[0,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,0]]")
		b.click("#paste-load")
		b.until(`!document.querySelector("dialog").open`)
		b.expect("an array of another size", b.digits(), ".23434122143432.")
	})

	try("scrub", "#rounds=300&puzzle="+puzzle, func(b tab) {
		b.click("#solve")
		b.untilSays("#status", "Solved by exact search after 300 rounds")
		b.until(`document.getElementById("scrubber").value > 0`)
		b.press("#scrubber", kb.Home+kb.ArrowRight+kb.ArrowRight)
		b.expect("scrubbed to", b.text("#title"), "Round 3")
		b.expect("paused", b.text("#play"), "Play")
		b.expect("cells with beliefs", b.count(".cell:has(.belief)"), strconv.Itoa(81-record.Puzzle.Clues()))

		b.stepTo("a guess")
		b.expect("guesses marked", b.count(".cell.guessed, .cell[data-not]"), "1")
		b.stepTo("a dead end")
		b.expect("dead end marked", b.count(`#grid[data-event="dead_end"]`), "1")
		b.press("#scrubber", kb.End+kb.ArrowLeft)
		b.expect("before the end", b.text("#title"), "Hand-over to exact search")
		b.expect("hand-overs on the chart", b.count("#chart .hand-over"), "1")
		b.press(cell(0), "]")
		b.expect("the end", b.digits(), record.Solution.String())
		b.click("#play")
		b.expect("playing again", b.text("#play"), "Pause")
	})

	try("invalid puzzles", "#puzzle=1"+strings.Repeat(".", 80), func(b tab) {
		b.press(cell(10), "1")
		b.expect("clashes marked", b.count(`.clash[aria-invalid="true"]`), "2")
		b.expect("status", b.text("#status"), "r1c1 and r2c2 clash: both hold 1.")
		b.click("#solve")
		b.untilSays("#status", "Invalid: r1c1 and r2c2 clash")
		b.press(cell(10), kb.Delete)
		b.expect("clashes left", b.count(".clash"), "0")

		const markup = `<b id="injected">12</b>`
		b.paste(markup)
		b.until(`document.getElementById("paste-error").textContent`)
		b.expect("kept as text", b.eval(`document.getElementById("text").value`), markup)
		b.expect("elements made of it", b.count("#injected"), "0")
	})

	try("variants", "#puzzle="+puzzle, func(b tab) {
		b.paste("puzzle,variant\n1" + strings.Repeat(".", 80) + ",diagonal\n")
		b.untilSays("#paste-error", "is a variant (diagonal)")
		b.expect("the board", b.digits(), puzzle)
	})

	try("a model that cannot guess", "", func(b tab) {
		const shown = `document.getElementById("dead").parentElement.checkVisibility()`
		b.expect("the estimate of one that can", b.eval(shown), "true")
		model, err := nn.New(nn.Architecture{Name: nn.GCNName, Hidden: 8}, 1)
		if err != nil {
			b.t.Fatal(err)
		}
		b.open(start(b.t, newServer(Options{Model: model})) + "/#puzzle=" + puzzle)
		b.click("#solve")
		b.untilSays("#status", "Solved by exact search after 1 round")
		b.expect("the estimate", b.eval(shown), "false")
	})

	try("peers", "", func(b tab) {
		box, err := chromedp.Run(b.ctx, chromedp.Dimensions(chromedp.CSS(cell(40))))
		if err != nil {
			b.t.Fatal(err)
		}
		b.do(chromedp.MouseEvent("mouseMoved", box.Content[0]+5, box.Content[1]+5))
		b.untilSays("#cell-name", "r5c5")
		b.expect("lit", b.eval(`[...document.querySelectorAll(".peer")].map((peer) => peer.dataset.cell)`),
			"4,13,22,30,31,32,36,37,38,39,41,42,43,44,48,49,50,58,67,76")
	})

	try("generate and share", "", func(b tab) {
		b.press("#size", "6")
		b.click("#generate")
		b.untilSays("#status", "one solution")
		made := b.digits()
		b.expect("cells", b.count(".cell"), "36")
		b.until(`location.hash.includes(%q)`, made)
		b.open(b.eval("location.href"))
		b.expect("opened from the link", b.digits(), made)
	})

	try("stop", "#engine=rollout&rounds=2000000000&puzzle="+puzzle, func(b tab) {
		b.click("#solve")
		await(b.t, "the work began", func() bool { return len(s.gate.threads) == 1 })
		b.click("#solve")
		b.untilSays("#status", "Stopped")
		await(b.t, "the work stopped", func() bool { return len(s.gate.threads) == 0 })
	})

	try("phone", "#puzzle=1"+strings.Repeat(".", 624), func(b tab) {
		b.screen(360, 740, "dark")
		b.click(cell(1))
		b.click("#keypad button:nth-child(25)")
		b.expect("tapped in", b.digits()[:3], "1P.")
		b.expect("scrolls sideways", b.eval(`document.documentElement.scrollWidth > innerWidth`), "false")
	})
}
