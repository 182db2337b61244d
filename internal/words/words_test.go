package words

import "testing"

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`C:\runs\"né" 数独.csv`:    `C:\runs\"né" 数独.csv`,
		"a\x1b[2Jb\r\n\t":        `a\x1b[2Jb\r\n\t`,
		"\u009b\u202e\uffff\x7f": `\u009b\u202e\uffff\x7f`,
		"\xff\x9b":               `\xff\x9b`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}
