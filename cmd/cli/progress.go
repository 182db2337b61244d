package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

const (
	barInterval       = 100 * time.Millisecond
	plainLineInterval = 5 * time.Second
)

// progress shows how far a job is: a bar on a terminal, an occasional plain
// line elsewhere. A job that ends quickly shows nothing.
type progress struct {
	out      io.Writer
	terminal bool
	interval time.Duration
	shown    time.Time
	// writing guards bar, and is held during a write. The job does not wait for
	// that write, so a stalled screen cannot keep it from saving its work.
	writing sync.Mutex
	bar     *progressbar.ProgressBar // nil while none is on the screen
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: screenOf(out), interval: plainLineInterval, shown: time.Now()}
	if takesEscapes(p.out) {
		p.out, p.terminal, p.interval = lineClipper{p.out.(*os.File)}, true, barInterval
	}
	return p
}

// update reports that share (0 to 1) of the job is done; a negative share means that
// the total is unknown. It calls describe only when something is due to be shown.
func (p *progress) update(share float64, describe func() string) {
	if time.Since(p.shown) < p.interval || !p.writing.TryLock() {
		return
	}
	p.shown = time.Now()
	text := words.Printable(describe())
	go func() {
		defer p.writing.Unlock()
		p.show(min(share, 1), text)
	}()
}

// show ignores errors: failing to show progress never fails the job.
func (p *progress) show(share float64, text string) {
	if !p.terminal {
		if share >= 0 {
			text = fmt.Sprintf("%3d%% %s", int(100*share), text)
		}
		_, _ = fmt.Fprintln(p.out, text)
		return
	}
	total := 100
	if share < 0 {
		total = -1 // a spinner
	}
	if p.bar == nil || p.bar.State().Max != int64(total) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.out), progressbar.OptionUseANSICodes(true),
			progressbar.OptionSetWidth(10), progressbar.OptionSetDescription(text), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	if share >= 0 {
		// A bar that reaches 100 is never drawn again, but a job may have a further stage.
		_ = p.bar.Set(min(int(100*share), 99))
	}
	p.bar.Describe(text)
}

// clear takes the bar off the screen, to make room for other output.
func (p *progress) clear() {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// beside returns a writer for results. If out is a terminal, it first takes the bar off the screen.
func (p *progress) beside(out io.Writer) io.Writer {
	if isTerminal(out) {
		return clearingWriter{p, out}
	}
	return out
}

type clearingWriter struct {
	bar    *progress
	screen io.Writer
}

func (w clearingWriter) Write(text []byte) (int, error) {
	w.bar.clear()
	return w.screen.Write(text)
}

// lineClipper cuts each frame of a bar to the terminal's present width. The library lets a
// long description wrap, and then every frame leaves a line behind.
type lineClipper struct{ terminal *os.File }

func (c lineClipper) Write(frame []byte) (int, error) {
	const eraseRest = "\x1b[0K"
	text := string(frame)
	if line, isFrame := strings.CutSuffix(strings.TrimPrefix(text, "\r"), eraseRest); isFrame {
		// Some terminals wrap on reaching the last column.
		line = strings.TrimRight(line, " ")
		if runes, room := []rune(line), columnsOf(c.terminal)-1; len(runes) > room {
			line = string(runes[:max(room-1, 0)]) + "…"
		}
		text = "\r" + line + eraseRest
	}
	_, err := c.terminal.WriteString(text)
	return len(frame), err
}
