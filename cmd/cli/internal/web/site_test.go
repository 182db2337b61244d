//go:build browser

package web

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
)

var (
	puzzlesPath = flag.String("puzzles", "", "a file of puzzles for BenchmarkSite")
	firstOnly   = flag.Int("first", 100, "how many of them to solve")
	picturePath = flag.String("picture", "", "where TestPicture writes the manual's picture")
)

// gzippedSite is the bytes that a file server sends if it gzips each file.
func gzippedSite(t testing.TB) int {
	t.Helper()
	paths, _ := filepath.Glob(siteFolder + "/*") // the pattern is sound
	if len(paths) == 0 {
		t.Fatal("there is no site: run make site")
	}
	var packed bytes.Buffer
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(content) // a buffer takes everything
		_ = w.Close()
	}
	return packed.Len()
}

func TestPageIsSmallAsASite(t *testing.T) {
	if size := gzippedSite(t); size > 4_000_000 {
		t.Errorf("the site is %d bytes gzipped", size)
	}
}

// solveAndTime presses Solve, and returns the page's clock at that moment and when the solution is on the board.
func (b *tab) solveAndTime() (pressed, solved float64) {
	b.t.Helper()
	times := b.run(`const pressed = performance.now(), status = $("#status");
		$("#solve").click();
		await new Promise((resolve) => new MutationObserver(resolve).observe(status, { childList: true }));
		$("#scrubber").value = $("#scrubber").max;
		$("#scrubber").dispatchEvent(new Event("input"));
		await new Promise(requestAnimationFrame);
		return $("#title").textContent === "Solution" ? [pressed, performance.now()] : status.textContent;`)
	if _, err := fmt.Sscanf(times, "%f,%f", &pressed, &solved); err != nil {
		b.t.Fatal(times)
	}
	return pressed, solved
}

// BenchmarkSite times a browser that has never seen the site, from the request for the page to its
// first puzzle solved. Then it times each puzzle of a file, from Solve to the solution on the board.
func BenchmarkSite(b *testing.B) {
	site := hostSite(b)
	for _, kind := range browsers {
		b.Run(kind.name, func(b *testing.B) {
			page := newTab(b, launch(b, kind.command))
			time.Sleep(5 * time.Second) // a browser that has just started is busy with itself
			page.visit(site)
			page.untilSays("#status", "one solution")
			_, first := page.solveAndTime()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(gzippedSite(b))/1e6, "MB-gzipped")
			b.ReportMetric(first, "ms-to-first-solved")
			if *puzzlesPath != "" {
				timePuzzles(b, page)
			}
		})
	}
}

func timePuzzles(b *testing.B, page *tab) {
	var puzzles, milliseconds, slowest, rounds, byNetwork float64
	for record, err := range dataset.ReadFile(b.Context(), *puzzlesPath) {
		if err != nil {
			b.Fatal(err)
		}
		page.eval("location.hash = %q", linkTo(record.Puzzle))
		page.until(`location.hash.startsWith("#size=")`)
		pressed, solved := page.solveAndTime()
		milliseconds += solved - pressed
		slowest = max(slowest, solved-pressed)

		var count float64
		if _, err := fmt.Sscan(page.eval(`$("#status").textContent.replaceAll(",", "").match(/(\d+) round/)?.[1] ?? 0`), &count); err != nil {
			b.Fatal(err)
		}
		rounds += count
		if strings.Contains(page.text("#status"), "by the network") {
			byNetwork++
		}
		puzzles++
		if int(puzzles) == *firstOnly {
			break
		}
	}
	b.ReportMetric(puzzles, "puzzles")
	b.ReportMetric(byNetwork, "by-the-network")
	b.ReportMetric(milliseconds/puzzles, "ms/puzzle")
	b.ReportMetric(slowest, "ms-slowest")
	b.ReportMetric(rounds/puzzles, "rounds/puzzle")
}

// TestPicture shows a hard puzzle with two guesses in force.
func TestPicture(t *testing.T) {
	if *picturePath == "" {
		t.Skip("make page-picture runs it")
	}
	page := newTab(t, launch(t, browsers[0].command))
	page.visit(hostSite(t) + linkTo(newPuzzle(t, 9, dataset.Extreme, 1).Puzzle))
	page.untilLoaded()
	page.solve("Solved by the network")
	if page.seek(`$("#caption").textContent.includes("follows 2 guesses")`) != "true" {
		t.Fatal("this model needs no two guesses here: take another seed")
	}
	page.keys("]]]")
	page.click(fmt.Sprintf(`[data-cell="%s"]`, page.eval(`$$(".cell:not(.given, :has(.won))").find((cell) => cell.dataset.cell >= 39).dataset.cell`)))
	time.Sleep(time.Second) // the digits glide to their places
	if err := os.WriteFile(*picturePath, page.screenshot(), 0o644); err != nil {
		t.Fatal(err)
	}
}
