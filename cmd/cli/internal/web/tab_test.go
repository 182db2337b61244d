//go:build browser

package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

// WebDriver's codes for keys. Shift and Ctrl stay down to the end of the keys that they are among.
const (
	backspace, enter, shift, ctrl, escape = "\uE003", "\uE006", "\uE008", "\uE009", "\uE00C"
	end, home, left, up, right, down, del = "\uE010", "\uE011", "\uE012", "\uE013", "\uE014", "\uE015", "\uE017"
)

// tab is a page in a browser, worked with real keys and pointers. Any step that fails ends the test.
type tab struct {
	t       testing.TB
	browser *browser
	id      string
	// pointer is "mouse" or "touch".
	pointer string
	// loads counts the documents that have loaded in it.
	loads int
	// expectErrors lets errors in the console pass.
	expectErrors bool
	clicked      string
	clickedAt    time.Time
}

// newTab opens a tab for the length of a test. An exception or an error in its console fails the test.
func newTab(t testing.TB, in *browser) *tab {
	t.Helper()
	b := &tab{t: t, browser: in, pointer: "mouse"}
	b.id = command[struct{ Context string }](b, "browsingContext.create", fields{"type": "tab"}).Context
	b.do("session.subscribe", fields{"events": []string{"log.entryAdded", "browsingContext.load"}, "contexts": []string{b.id}})
	in.heard = func(method string, params json.RawMessage) {
		var entry struct{ Level, Text string }
		if method == "browsingContext.load" {
			b.loads++
		} else if err := json.Unmarshal(params, &entry); err != nil || entry.Level == "error" && !b.expectErrors {
			t.Errorf("console: %s", params)
		}
	}
	t.Cleanup(func() {
		b.do("browsingContext.close", fields{"context": b.id})
		in.heard = func(string, json.RawMessage) {}
	})
	b.screen(1280, 720)
	return b
}

func command[Result any](b *tab, method string, params fields) (result Result) {
	b.t.Helper()
	raw, err := b.browser.send(method, params)
	if err == nil {
		err = json.Unmarshal(raw, &result)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b *tab) do(method string, params fields) { b.t.Helper(); command[struct{}](b, method, params) }

func (b *tab) screen(width, height int) {
	b.t.Helper()
	b.do("browsingContext.setViewport", fields{"context": b.id, "viewport": fields{"width": width, "height": height}})
}

func (b *tab) visit(url string) {
	b.t.Helper()
	b.load("browsingContext.navigate", fields{"context": b.id, "url": url, "wait": "complete"})
}

// load sends a command that replaces the document, and waits for the new one. The command's
// result is no proof: Firefox gives it early if the old page updates its address meanwhile.
func (b *tab) load(method string, params fields) {
	b.t.Helper()
	before := b.loads
	b.do(method, params)
	await(b.t, "the page loaded", func() bool {
		b.do("session.status", fields{}) // only a command hears events
		return b.loads > before
	})
}

func (b *tab) screenshot() []byte {
	b.t.Helper()
	return command[struct{ Data []byte }](b, "browsingContext.captureScreenshot", fields{"context": b.id}).Data
}

type scriptValue struct{ Value, SharedID string }

// script returns the value of an expression, in which $ and $$ find elements by selector.
func (b *tab) script(expression string) scriptValue {
	b.t.Helper()
	const prelude = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`
	got := command[struct {
		Result struct {
			Value    json.RawMessage
			SharedID string
		}
		ExceptionDetails *struct{ Text string }
	}](b, "script.evaluate", fields{
		"expression": fmt.Sprintf("(async () => { %s return %s })()", prelude, expression), "awaitPromise": true, "target": fields{"context": b.id},
	})
	if got.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, got.ExceptionDetails.Text)
	}
	value := scriptValue{SharedID: got.Result.SharedID}
	_ = json.Unmarshal(got.Result.Value, &value.Value) // an element has no text
	return value
}

// eval returns the value of an expression as text.
func (b *tab) eval(format string, args ...any) string {
	b.t.Helper()
	return b.script("String(await (" + fmt.Sprintf(format, args...) + "))").Value
}

// run runs statements, and returns as text what they return.
func (b *tab) run(format string, args ...any) string {
	b.t.Helper()
	return b.eval("(async () => { %s })()", fmt.Sprintf(format, args...))
}

func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(time.Minute); b.eval("Boolean(%s)", condition) != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the status is %q", condition, b.text("#status"))
		}
	}
}

func (b *tab) untilSays(selector, words string) {
	b.t.Helper()
	b.until(`$(%q).textContent.includes(%q)`, selector, words)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.eval(`$(%q).textContent`, selector)
}
func (b *tab) value(selector string) string { b.t.Helper(); return b.eval(`$(%q).value`, selector) }
func (b *tab) count(selector string) string { b.t.Helper(); return b.eval(`$$(%q).length`, selector) }

// inView reports whether all of an element is on the screen, with nothing over its top or its foot.
func (b *tab) inView(selector string) string {
	b.t.Helper()
	return b.run(`const node = $(%q), box = node.getBoundingClientRect();
		return box.left >= 0 && box.right <= innerWidth && box.height > 0 &&
			[box.top + 3, box.bottom - 3].every((y) => node.contains(document.elementFromPoint(box.left + box.width / 2, y)));`, selector)
}

func (b *tab) expect(what, got, want string) {
	b.t.Helper()
	if got != want {
		b.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (b *tab) perform(source fields) {
	b.t.Helper()
	b.do("input.performActions", fields{"context": b.id, "actions": []fields{source}})
}

func (b *tab) keys(keys string) {
	b.t.Helper()
	var actions, releases []fields
	for _, r := range keys {
		actions = append(actions, fields{"type": "keyDown", "value": string(r)})
		if release := (fields{"type": "keyUp", "value": string(r)}); strings.ContainsRune(shift+ctrl, r) {
			releases = append(releases, release)
		} else {
			actions = append(actions, release)
		}
	}
	b.perform(fields{"type": "key", "id": "keyboard", "actions": append(actions, releases...)})
}

func (b *tab) press(selector, keys string) {
	b.t.Helper()
	b.eval(`$(%q).focus()`, selector)
	b.keys(keys)
}

// moveTo scrolls an element into view, and returns the action that moves a pointer to its middle.
func (b *tab) moveTo(selector string) fields {
	b.t.Helper()
	var x, y int
	place := b.run(`const node = $(%q); node.scrollIntoView({ block: "nearest" });
		const box = node.getBoundingClientRect(), place = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
		return node.contains(document.elementFromPoint(...place)) ? place : "hidden";`, selector)
	if _, err := fmt.Sscanf(place, "%d,%d", &x, &y); err != nil {
		b.t.Fatalf("%s is %s", selector, place)
	}
	return fields{"type": "pointerMove", "x": x, "y": y}
}

func (b *tab) point(actions ...fields) {
	b.t.Helper()
	b.perform(fields{"type": "pointer", "id": b.pointer, "parameters": fields{"pointerType": b.pointer}, "actions": actions})
}

// drag presses on the first element, and lets go on the last.
func (b *tab) drag(selectors ...string) {
	b.t.Helper()
	actions := []fields{b.moveTo(selectors[0]), {"type": "pointerDown", "button": 0}}
	for _, selector := range selectors[1:] {
		actions = append(actions, b.moveTo(selector))
	}
	b.point(append(actions, fields{"type": "pointerUp", "button": 0})...)
}

// click waits as long as it takes for two clicks on one button not to be a double one.
func (b *tab) click(selector string) {
	b.t.Helper()
	const doubleClickTime = 650 * time.Millisecond
	if selector == b.clicked {
		time.Sleep(doubleClickTime - time.Since(b.clickedAt))
	}
	b.drag(selector)
	b.clicked, b.clickedAt = selector, time.Now()
}

func (b *tab) doubleClick(selector string) {
	b.t.Helper()
	press, release := fields{"type": "pointerDown", "button": 0}, fields{"type": "pointerUp", "button": 0}
	b.point(b.moveTo(selector), press, release, press, release)
	b.clicked, b.clickedAt = selector, time.Now()
}

// choose picks from a list, whose popup is beyond the reach of a driver.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.run(`const list = $(%q); list.value = %q; list.dispatchEvent(new Event("change", { bubbles: true }));`, selector, value)
}

// paste goes by way of the real clipboard.
func (b *tab) paste(selector, text string) {
	b.t.Helper()
	b.run(`const area = document.body.appendChild(document.createElement("textarea"));
		area.id = "clipboard"; area.value = %q; area.focus({ preventScroll: true }); area.select();`, text)
	b.keys(ctrl + "c")
	b.eval(`$("#clipboard").remove()`)
	b.press(selector, ctrl+"v")
}

func (b *tab) uploadCheckpoint(path string) {
	b.t.Helper()
	input := b.script(`$("#checkpoint")`)
	b.do("input.setFiles", fields{"context": b.id, "element": fields{"sharedId": input.SharedID}, "files": []string{path}})
}
