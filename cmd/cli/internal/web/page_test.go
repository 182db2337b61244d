//go:build browser

package web

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// siteFolder is what make site writes.
const siteFolder = "../../../../build/site"

// scenario is what one user does with the page.
type scenario struct {
	name  string
	steps func(*testing.T, visitor)
}

// visitor is a tab on the page in one of its two homes.
type visitor struct {
	*tab
	// site is the static site's address, or empty under serve.
	site string
}

// TestPage takes every scenario through both homes in both browsers.
func TestPage(t *testing.T) {
	site := hostSite(t)
	for _, kind := range browsers {
		t.Run(kind.name, func(t *testing.T) {
			in := launch(t, kind.command)
			for _, place := range [][2]string{{"serve", ""}, {"site", site}} {
				for _, s := range slices.Concat(editing, solving, variants, drawing, meaning, rules, links, screens, models) {
					t.Run(place[0]+"/"+s.name, func(t *testing.T) { s.steps(t, visitor{newTab(t, in), place[1]}) })
				}
			}
		})
	}
}

// hostSite is the plainest of file servers: it is deep in a path, and knows no type for .wasm.
func hostSite(t testing.TB) string {
	const path = "/class/7b/"
	files := http.StripPrefix(path, http.FileServer(http.Dir(siteFolder)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, path) {
			t.Errorf("the site asked for %s", r.URL)
		}
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	return host.URL + path
}

// open loads the page with the embedded networks.
func (v visitor) open(t *testing.T, link string) {
	t.Helper()
	v.openWith(t, infer.Choice{Recurrent: embedded(t, nn.RecurrentName), NBP: embedded(t, nn.NBPName)}, link)
}

func embedded(t *testing.T, name string) nn.Model {
	t.Helper()
	checkpoint, err := checkpoints.Embedded(name)
	if err != nil {
		t.Fatal(err)
	}
	model, err := checkpoint.Model()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// openUntrained loads the page with a model that solves nothing, and returns its server if it has one.
func (v visitor) openUntrained(t *testing.T, link string) *server {
	t.Helper()
	s := v.openWith(t, untrainedModel(t), link)
	if v.site != "" {
		v.uploadCheckpoint(saved(t, untrainedModel(t)))
		v.untilSays("#status", "The network is now mine.safetensors")
	}
	return s
}

func (v visitor) openWith(t *testing.T, served infer.Model, link string) (s *server) {
	t.Helper()
	url := v.site
	if url == "" {
		s = newServer(Options{Model: served, MaxRounds: math.MaxInt32})
		url = start(t, s) + "/"
	}
	v.visit(url + link)
	v.untilLoaded()
	return s
}

func saved(t *testing.T, model nn.Model) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.safetensors")
	if err := checkpoints.New(model).Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func (b *tab) untilLoaded() {
	b.t.Helper()
	b.until(`location.hash.startsWith("#size=") && history.state || $("dialog[open]")`)
	b.until(`!$(".loading")`)
	b.untilDescribed()
}

func (b *tab) reload() {
	b.t.Helper()
	b.load("browsingContext.reload", fields{"context": b.id, "wait": "complete"})
	b.untilLoaded()
}

func cell(index int) string { return fmt.Sprintf(`[data-cell="%d"]`, index) }

func linkTo(puzzle graph.Board) string {
	return fmt.Sprintf("#variant=%s&puzzle=%v", strings.ReplaceAll(puzzle.Graph().Variant(), " ", "+"), puzzle)
}

// digitsOnShow is the board's givens and exact digits, on one line.
const digitsOnShow = `$$(".cell .digit").map((digit) => digit.textContent || ".").join("")`

func (b *tab) digits() string { b.t.Helper(); return b.eval(digitsOnShow) }

func (b *tab) untilDigits(want string) { b.t.Helper(); b.until(`%s === %q`, digitsOnShow, want) }

// untilRules waits until the address has those terms.
func (b *tab) untilRules(want string) {
	b.t.Helper()
	b.until(`(new URLSearchParams(location.hash.slice(1)).get("variant") ?? "") === %q`, want)
}

// untilDescribed waits until the page has the solver's houses, marks and clashes.
func (b *tab) untilDescribed() { b.t.Helper(); b.until(`$("#grid").ariaBusy === "false"`) }

func (b *tab) solve(verdict string) {
	b.t.Helper()
	b.click("#solve")
	b.untilSays("#status", verdict)
}

// seek goes through the run from its start, and reports whether it came to a frame of which the condition holds.
func (b *tab) seek(condition string) string {
	b.t.Helper()
	return b.run(`const scrubber = $("#scrubber");
		for (let i = 0; i <= scrubber.max; i++) {
			scrubber.value = i;
			scrubber.dispatchEvent(new Event("input"));
			if (%s) return true;
		}
		return false;`, condition)
}
