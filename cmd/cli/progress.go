package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

const (
	barInterval       = 100 * time.Millisecond
	plainLineInterval = 5 * time.Second
	barWidth          = 10
	eraseRest         = "\x1b[0K"
)

// progress shows how far a job is: a bar on a terminal, an occasional plain
// line elsewhere. A job that ends quickly shows nothing.
type progress struct {
	out      io.Writer
	terminal *os.File // nil unless out takes escape codes
	interval time.Duration
	shown    time.Time
	// writing guards onScreen, and is held during a write. The job does not wait for
	// that write, so a stalled screen cannot keep it from saving its work.
	writing  sync.Mutex
	onScreen bool
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: screenOf(out), interval: plainLineInterval, shown: time.Now()}
	if takesEscapes(p.out) {
		p.terminal, p.interval = p.out.(*os.File), barInterval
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
	if share >= 0 {
		if p.terminal != nil {
			text = fmt.Sprintf("|%-*s| %s", barWidth, strings.Repeat("█", int(barWidth*share)), text)
		}
		text = fmt.Sprintf("%3d%% %s", int(100*share), text)
	}
	if p.terminal == nil {
		_, _ = fmt.Fprintln(p.out, text)
		return
	}
	// A line that wrapped would stay on the screen, and some terminals wrap on reaching the last column.
	if runes, room := []rune(text), columnsOf(p.terminal)-1; len(runes) > room {
		text = string(runes[:max(room-1, 0)]) + "…"
	}
	_, _ = fmt.Fprint(p.out, "\r", text, eraseRest)
	p.onScreen = true
}

// clear takes the bar off the screen, to make room for other output.
func (p *progress) clear() {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.onScreen {
		_, _ = fmt.Fprint(p.out, "\r", eraseRest)
		p.onScreen = false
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
