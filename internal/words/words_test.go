package words

import (
	"encoding/json"
	"testing"
)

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

func TestJSONEscapesControlsAndKeepsItsValue(t *testing.T) {
	for text, want := range map[string]string{
		"né 数独":                      `"né 数独"`,
		"\x7f":                       `"\u007f"`,
		"\x1b\u009b\u202e\U0001ffff": `"\u001b\u009b\u202e\ud83f\udfff"`,
	} {
		var back string
		got, err := AppendJSON(nil, text)
		if err != nil || string(got) != want || json.Unmarshal(got, &back) != nil || back != text {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}
