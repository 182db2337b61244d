package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barSteps          = 1000
	barInterval       = 100 * time.Millisecond
	plainLineInterval = 5 * time.Second
)

// progress shows how far a job is: a bar on a terminal, an occasional plain
// line elsewhere. A job that ends quickly shows nothing.
type progress struct {
	out      io.Writer
	bar      *progressbar.ProgressBar // nil unless out is a terminal
	interval time.Duration
	shown    time.Time
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, interval: plainLineInterval, shown: time.Now()}
	if isTerminal(out) {
		p.interval = barInterval
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(15),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish())
	}
	return p
}

// update reports that share (0 to 1) of the job is done; a negative share
// means that the total is unknown. It calls describe only when something is due
// to be shown. Failing to show progress never fails the job.
func (p *progress) update(share float64, describe func() string) {
	if time.Since(p.shown) < p.interval {
		return
	}
	p.shown = time.Now()
	switch {
	case p.bar != nil && share < 0:
		_, _ = fmt.Fprintf(p.out, "\r\x1b[K%s", describe())
	case p.bar != nil:
		p.bar.Describe(describe())
		_ = p.bar.Set(min(int(share*barSteps), barSteps-1))
	case share < 0:
		_, _ = fmt.Fprintln(p.out, describe())
	default:
		_, _ = fmt.Fprintf(p.out, "%3.0f%% %s\n", 100*share, describe())
	}
}

// clear takes the bar off the screen, to make room for other output.
func (p *progress) clear() {
	if p.bar != nil {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
	}
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
