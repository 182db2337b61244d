package cli

import (
	"os"
	"testing"
)

func TestColourNeedsATerminalAndHonoursNoColor(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer terminal.Close()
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
