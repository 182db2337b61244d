//go:build browser

package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// tab is a page in headless Chromium. Any step that fails ends the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("the tag browser is set, but none of %v is on PATH", names)
	return ""
}

// newTab starts a browser. An exception, or a breach of the content security policy, fails the test.
func newTab(t *testing.T) tab {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium's sandbox refuses root
	})
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == "error" && message.Source != "network" || message.IsException() {
				t.Errorf("console: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		stopBrowser()
		stopAllocator()
		<-heard
	})
	return tab{t, ctx}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// open loads the page afresh, and waits until it has a puzzle.
func (b tab) open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	b.until(`document.querySelector(".cell.given")`)
}

func (b tab) screen(width, height int64, scheme string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b tab) press(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// eval returns the value of an expression as text.
func (b tab) eval(format string, args ...any) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+fmt.Sprintf(format, args...)+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return text
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return b.eval(`document.querySelector(%q).textContent`, selector)
}

func (b tab) count(selector string) string {
	b.t.Helper()
	return b.eval(`document.querySelectorAll(%q).length`, selector)
}

// digits is the board's givens and exact digits, on one line.
func (b tab) digits() string {
	b.t.Helper()
	return b.eval(`[...document.querySelectorAll(".cell .digit")].map((digit) => digit.textContent || ".").join("")`)
}

func (b tab) paste(text string) {
	b.t.Helper()
	b.eval(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	})()`, text)
}

func (b tab) until(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(time.Minute); b.eval("Boolean(%s)", condition) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the status is %q", condition, b.text("#status"))
		}
	}
}

func (b tab) untilSays(selector, words string) {
	b.t.Helper()
	b.until(`document.querySelector(%q).textContent.includes(%q)`, selector, words)
}

// stepTo pauses at the next frame whose title has those words.
func (b tab) stepTo(words string) {
	b.t.Helper()
	b.eval(`(() => {
		const [forward, title] = ["forward", "title"].map((id) => document.getElementById(id));
		for (let i = 0; i < %d && (i === 0 || !title.textContent.includes(%q)); i++) forward.click();
	})()`, maxFrames, words)
	if title := b.text("#title"); !strings.Contains(title, words) {
		b.t.Fatalf("no frame is %q: the last is %q", words, title)
	}
}

func (b tab) expect(what, got, want string) {
	b.t.Helper()
	if got != want {
		b.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}
