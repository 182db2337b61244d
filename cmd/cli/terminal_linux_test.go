package cli

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sys/unix"
)

// openTerminal returns a pseudo-terminal, and the reader of what is written to it.
func openTerminal(t *testing.T) (terminal *os.File, screen *bufio.Reader) {
	t.Helper()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { master.Close() })
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { terminal.Close() })
	return terminal, bufio.NewReader(master)
}

func TestTheBarStaysOnOneLineAtAnyWidth(t *testing.T) {
	t.Setenv("TERM", "xterm")
	terminal, screen := openTerminal(t)
	bar, escapes := newProgress(messageWriter{terminal}), regexp.MustCompile(`\x1b\[\d?K`)
	for _, columns := range []int{100, 2, 20, 80} {
		if err := unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: uint16(columns)}); err != nil {
			t.Fatal(err)
		}
		// A job may start over after 100%, as train does once it has generated its puzzles.
		for _, share := range []float64{-1, 0, 1, 0.5} {
			bar.show(share, strings.Repeat("x", 100))
			if _, err := terminal.WriteString("$"); err != nil {
				t.Fatal(err)
			}
			shown, _ := screen.ReadString('$')
			frames := strings.Split(escapes.ReplaceAllString(strings.TrimSuffix(shown, "$"), ""), "\r")
			widest := 0
			for _, frame := range frames {
				widest = max(widest, utf8.RuneCountInString(frame))
			}
			if widest != columns-1 || frames[0] != "" || strings.Contains(shown, "\n") || share == 0.5 && columns > 2 && !strings.Contains(shown, "50%") {
				t.Errorf("%d columns, share %v: got %q", columns, share, shown)
			}
		}
	}
}

func TestColourNeedsATerminalAndHonoursNoColor(t *testing.T) {
	terminal, _ := openTerminal(t)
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
