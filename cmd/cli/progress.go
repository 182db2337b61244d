package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	barWidth          = 10
	barInterval       = 100 * time.Millisecond
	plainLineInterval = 5 * time.Second
	eraseLine         = "\r\x1b[K"
)

// progress shows how far a job is: a bar on a terminal, an occasional plain
// line elsewhere. A job that ends quickly shows nothing.
type progress struct {
	out      io.Writer
	terminal *os.File // out, if a bar can be drawn on it
	interval time.Duration
	shown    time.Time
	drawn    bool
	// writing is held during a write, which the job does not wait for: a
	// stalled screen must not keep it from saving its work.
	writing sync.Mutex
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: screenOf(out), interval: plainLineInterval, shown: time.Now()}
	if takesEscapes(p.out) {
		p.terminal, p.interval = p.out.(*os.File), barInterval
	}
	return p
}

// update reports that share (0 to 1) of the job is done; a negative share
// means that the total is unknown. It calls describe only when something is due
// to be shown, and a narrow terminal shows only the start of that.
func (p *progress) update(share float64, describe func() string) {
	if time.Since(p.shown) < p.interval || !p.writing.TryLock() {
		return
	}
	p.shown, p.drawn = time.Now(), p.terminal != nil
	text := p.render(min(share, 1), describe())
	go func() {
		defer p.writing.Unlock()
		_, _ = io.WriteString(p.out, text) // failing to show progress never fails the job
	}()
}

func (p *progress) render(share float64, text string) string {
	if share >= 0 {
		if filled := int(share * barWidth); p.terminal != nil {
			text = strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled) + " " + text
		}
		text = fmt.Sprintf("%3d%% %s", int(100*share), text)
	}
	if p.terminal == nil {
		return text + "\n"
	}
	// A line that wraps cannot be drawn over, and some terminals wrap on reaching the last column.
	if line, room := []rune(text), columnsOf(p.terminal)-1; len(line) > room {
		text = string(line[:max(room-1, 0)]) + "…"
	}
	return eraseLine + text
}

// clear takes the bar off the screen, to make room for other output.
func (p *progress) clear() {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.drawn {
		_, _ = io.WriteString(p.out, eraseLine)
		p.drawn = false
	}
}
