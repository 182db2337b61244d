//go:build browser

package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// unsolvable has no clash, but no digit is left for r1c3.
const unsolvable = "12....3...4....."

// endlessLink starts work that no network can finish.
const endlessLink = "#engine=rollout&rounds=2000000000&puzzle=" + unsolvable

var solving = []scenario{
	{"scrub", func(t *testing.T, v visitor) {
		record := newPuzzle(t, 9, dataset.Minimal, 1)
		v.openUntrained(t, linkTo(record.Puzzle)+"&rounds=100")
		v.solve("Solved by exact search after 100 rounds")
		v.until(`$("#scrubber").value > 0`)
		v.press("#scrubber", home+right+right)
		v.expect("scrubbed to", v.text("#title"), "Round 3")
		v.expect("the dead-end estimate before a guess", v.text("#dead"), "0%")
		v.expect("paused", v.text("#play"), "Play")
		v.expect("cells with beliefs", v.count(".cell:has(.belief)"), strconv.Itoa(81-record.Puzzle.Clues()))

		v.expect("a guess", v.seek(`$("#title").textContent.includes("a guess")`), "true")
		v.expect("guesses marked", v.count(".cell.guessed, .cell[data-not]"), "1")
		v.expect("a dead end", v.seek(`$("#title").textContent.includes("a dead end") && $("#grid[data-event=dead_end]")`), "true")
		v.expect("a wrong digit", v.seek(`$(".cell .wrong")`), "true")
		v.expect("the legend", v.eval(`$$("#legend li:not([hidden])").map((item) => item.dataset.mark)`), "given,peer,belief,belief,wrong,guess,deadEnd,exact")
		v.press("#scrubber", end+left)
		v.expect("before the end", v.text("#title"), "Hand-over to exact search")
		v.expect("hand-overs on the chart", v.count("#chart .hand-over"), "1")
		v.press(cell(0), "]")
		v.expect("the end", v.digits(), record.Solution.String())
		v.click("#play")
		v.expect("playing again", v.text("#play"), "Pause")
	}},

	{"several solutions make no digit wrong, and a solution leaves no doubt", func(t *testing.T, v visitor) {
		v.open(t, "#engine=branch&puzzle=1"+strings.Repeat(".", 15))
		v.solve("Solved by the network")
		v.untilSays("#status", "Other solutions exist")
		v.expect("a digit marked", v.seek(`$(".cell .wrong")`), "false")
		v.expect("the last frame", v.text("#title"), "Solution")
		v.expect("cells in doubt", v.eval(`$$(".cell").filter((cell) => cell.style.getPropertyValue("--unsure") > 0).length`), "0")
	}},

	{"a rating is explained", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle="+small)
		v.choose("#difficulty", "hard")
		v.click("#generate")
		v.untilSays("#status", "Rating 0: it needs no guess, and no harder one was found.")
		v.choose("#difficulty", "minimal")
		v.click("#help")
		v.expect("the help", v.inView("#help-title"), "true")
	}},

	{"stop", func(t *testing.T, v visitor) {
		s := v.openUntrained(t, endlessLink)
		working := func() bool { return len(s.gate.threads) == 1 }
		if v.site != "" {
			// Not every browser lists its workers, so the page tells which of them has the work.
			v.run(`const { postMessage, terminate } = Worker.prototype;
				Worker.prototype.postMessage = function (data) { window.busy = this; postMessage.call(this, data); };
				Worker.prototype.terminate = function () { if (window.busy === this) window.busy = undefined; terminate.call(this); };`)
			working = func() bool { return v.eval("Boolean(window.busy)") == "true" }
		}
		v.solve("Solving")
		await(t, "the work began", working)
		v.solve("Stopped")
		await(t, "the work stopped", func() bool { return !working() })
		v.press("#rounds", ctrl+"a")
		v.keys("3" + enter)
		v.untilSays("#status", "Gave up: the network had no solution by round 3. No solution exists")
	}},

	{"a double click is one solve", func(t *testing.T, v visitor) {
		v.openUntrained(t, endlessLink)
		v.doubleClick("#solve")
		v.expect("status and button", v.text("#status")+v.text("#solve"), "Solving…Stop")
	}},

	{"Enter twice is one solve", func(t *testing.T, v visitor) {
		v.openUntrained(t, endlessLink)
		for _, control := range []string{cell(0), "#rounds"} {
			v.press(control, enter+enter)
			v.expect("on "+control, v.text("#status")+v.text("#solve"), "Solving…Stop")
			v.choose("#engine", "rollout")
		}
		// On the button, a slow second press is meant to stop it, and a busy machine may make any press slow.
		v.expect("the presses that the button ignores", v.eval(`[0, 100, 5000].map((time) => {
			const press = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
			return !$("#solve").dispatchEvent(Object.defineProperty(press, "timeStamp", { value: 1e9 + time }));
		})`), "false,true,false")
	}},

	{"the server stops answering, and comes back", func(t *testing.T, v visitor) {
		if v.site != "" {
			t.Skip("the site has no server")
		}
		var down atomic.Bool
		routes := untrained(t, Options{}).routes()
		host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down.Load() {
				panic(http.ErrAbortHandler)
			}
			routes.ServeHTTP(w, r)
		}))
		defer host.Close()
		v.expectErrors = true
		v.visit(host.URL + "/" + blank4x4)
		v.untilLoaded()
		for _, c := range []struct{ keys, status, clashes string }{{enter, "Type, paste or generate", "0"}, {"11", "r1c1 and r1c2 clash", "2"}} {
			down.Store(true)
			v.press(cell(0), c.keys)
			v.untilSays("#status", "The server does not answer")
			down.Store(false)
			v.untilSays("#status", c.status)
			v.expect("clashes", v.count(".cell.clash"), c.clashes)
		}
	}},

	{"a rating at its cap is no count", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		said := v.eval(`import("./words.js").then((words) => words.describeMade({ clues: 90, rating: 100000, at_least: true }, { terms: [] }, "hard"))`)
		v.expect("the words", said, "90 givens, one solution. Rating at least 100,000: a plain search must guess in at least 100,000 places.")
	}},

	{"a bad paste leaves a solve alone", func(t *testing.T, v visitor) {
		v.openUntrained(t, endlessLink)
		v.solve("Solving")
		v.paste(cell(0), "hello")
		v.until(`$("#paste-error").textContent`)
		v.click("#paste-cancel")
		v.expect("status and button", v.text("#status")+v.text("#solve"), "Solving…Stop")
		v.paste(cell(0), small)
		v.untilDigits(small)
		v.expect("after a good one", v.text("#status")+v.text("#solve"), "14 givens.Solve")
	}},

	{"the run is that of the labels", func(t *testing.T, v visitor) {
		v.openUntrained(t, "#engine=rollout&rounds=200&puzzle="+unsolvable)
		expectNoRun := func(when, status string) {
			t.Helper()
			v.expect(when, strings.Join([]string{v.text("#title"), v.text("#play"), v.text("#solve"), v.text("#status")}, "|"), "Watch the network think|Play|Solve|"+status)
		}
		v.solve("Gave up")
		v.run(`$("#solve").click(); $("#solve").click();`)
		expectNoRun("another run was stopped", "Stopped.")
		v.solve("Gave up")
		v.choose("#engine", "branch")
		expectNoRun("the engine changed in a playback", "4 givens.")
		v.choose("#engine", "rollout")
		v.solve("Gave up")
		v.press("#rounds", end+"0000000")
		expectNoRun("the rounds changed", "4 givens.")
		v.solve("Solving")
		v.choose("#engine", "search")
		expectNoRun("the engine changed in a solve", "4 givens.")
	}},
}

var models = []scenario{
	{"choose nbp, and watch it", func(t *testing.T, v visitor) {
		v.open(t, "#engine=branch&rounds=3&variant="+pigeonholes+"&puzzle="+strings.Repeat(".", 625))
		v.choose("#network", "nbp")
		v.expect("the engine, since nbp takes no guesses", v.value("#engine"), "rollout")
		v.until(`location.hash.includes("&model=nbp&")`)
		link := v.eval("location.href")
		v.visit("about:blank")
		v.visit(link)
		v.untilLoaded()
		v.solve("Gave up: the network had no solution by round 3")
		v.press("#scrubber", home+right)
		v.expect("the frame", v.text("#title"), "Round 2")
		v.untilSays("#caption", "the prediction breaks "+v.text("#broken")+" units")
		v.expect("the curves", v.eval(`["broken", "dead"].map((id) => $("#" + id).checkVisibility())`), "true,false")
		v.expect("beliefs on the board", v.eval(`Boolean($(".cell .belief"))`), "true")

		for i, c := range []struct{ fields, verdict string }{
			{"engine=rollout&model=nbp&puzzle=" + small, "Solved by forced moves, before nbp had a round."},
			{"engine=rollout&model=nbp&puzzle=1...............", "Solved by the network nbp in"},
			{"engine=rollout&puzzle=" + small, "Solved by the network recurrent in"},
		} {
			v.eval(`location.hash = "rounds=%d&%s"`, 1000+i, c.fields)
			v.until(`location.hash.includes("rounds=%d&puzzle")`, 1000+i)
			v.solve(c.verdict)
		}
	}},

	{"other models", func(t *testing.T, v visitor) {
		gcn, err := nn.New(nn.Architecture{Name: nn.GCNName, Hidden: 8}, 1)
		if err != nil {
			t.Fatal(err)
		}
		v.openWith(t, gcn, linkTo(newPuzzle(t, 9, dataset.Easy, 1).Puzzle)+"&rounds=200")
		const shown = `[$("#dead").parentElement, $("#open-checkpoint")].map((node) => node.checkVisibility())`
		if v.site == "" {
			v.solve("Solved by exact search after 1 round")
			v.expect("the estimate and the checkpoint", v.eval(shown), "false,false")
			return
		}

		v.expect("the estimate and the checkpoint", v.eval(shown), "true,true")
		v.uploadCheckpoint(saved(t, gcn))
		v.untilSays("#status", "Cannot open mine.safetensors: it holds neither recurrent nor nbp")
		cut := saved(t, untrainedModel(t))
		if err := os.Truncate(cut, 2000); err != nil {
			t.Fatal(err)
		}
		v.uploadCheckpoint(cut)
		v.untilSays("#status", "Cannot open mine.safetensors: cut short")
		v.uploadCheckpoint(siteFile(t, "icon.svg"))
		v.untilSays("#status", "not a checkpoint, since it is not a safetensors file: pick best.safetensors")
		v.uploadCheckpoint(saved(t, untrainedModel(t)))
		v.untilSays("#open-checkpoint", "mine.safetensors")
		v.solve("Solved by exact search after 200 rounds")
		v.expect("the choice of a network", v.eval(`$("#network").checkVisibility()`), "false")
		v.click("#close-checkpoint")
		v.solve("Solved by the network")
	}},

	{"the site needs its server only once", func(t *testing.T, v visitor) {
		if v.site == "" {
			t.Skip("serve is the server")
		}
		files := http.FileServer(http.Dir(siteFolder))
		host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			files.ServeHTTP(w, r)
		}))
		defer host.Close()
		v.visit(host.URL + "/" + endlessLink)
		v.untilLoaded()
		host.Close()
		for range 3 { // each Stop ends one of the idle workers
			v.solve("Solving")
			v.solve("Stopped")
		}
		v.choose("#engine", "search")
		v.solve("No solution exists")
	}},

	{"a cut download says what failed", func(t *testing.T, v visitor) {
		if v.site == "" {
			t.Skip("serve sends no WebAssembly")
		}
		for length, want := range map[string]string{"99999": "The download of solver.wasm failed", "4": "Solver.wasm is cut short"} {
			host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/solver.wasm" {
					http.FileServer(http.Dir(siteFolder)).ServeHTTP(w, r)
					return
				}
				w.Header().Set("Content-Length", length)
				_, _ = io.WriteString(w, "\x00asm")
			}))
			v.expectErrors = true
			v.visit(host.URL)
			v.untilSays("#status", want)
			host.Close()
		}
	}},
}

func siteFile(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(siteFolder, name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}
