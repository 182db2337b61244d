package cli

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sys/unix"
)

func openTerminal(t *testing.T) *os.File {
	t.Helper()
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { terminal.Close() })
	return terminal
}

func TestTheBarNeverReachesTheLastColumn(t *testing.T) {
	t.Setenv("TERM", "xterm")
	terminal := openTerminal(t)
	bar := newProgress(messageWriter{terminal})
	for _, columns := range []int{2, 20, 80, 100} {
		if err := unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: uint16(columns)}); err != nil {
			t.Fatal(err)
		}
		for _, share := range []float64{-1, 0, 1} {
			line, isBar := strings.CutPrefix(bar.render(share, strings.Repeat("x", 100)), eraseLine)
			if !isBar || utf8.RuneCountInString(line) != columns-1 {
				t.Errorf("%d columns: got %q", columns, line)
			}
		}
	}
}

func TestColourNeedsATerminalAndHonoursNoColor(t *testing.T) {
	terminal := openTerminal(t)
	for _, test := range []struct {
		noColor, term string
		want          gridStyle
	}{{"", "xterm", colourGrid}, {"1", "xterm", plainGrid}, {"", "dumb", plainGrid}} {
		t.Setenv("NO_COLOR", test.noColor)
		t.Setenv("TERM", test.term)
		if got := gridStyleFor(terminal); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
