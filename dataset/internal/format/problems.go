package format

import (
	"regexp"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
)

// problemText lends a scanner to the readers of problems.
type problemText struct{ *scanner }

func (p problemText) Take(n int) { p.take(n) }
func (p problemText) Line() int  { return p.number }

func (p problemText) Peek() string {
	p.more()
	return p.rest
}

var (
	objectStart = regexp.MustCompile(`^\s*(?:\{|\[\s*(?:\{|$))`)
	problemKey  = regexp.MustCompile(`^["'](?:(?:primary|secondary)["']\s*:\s*\[|options["']\s*:\s*\[\s*\[)`)
)

// readProblems reads an exact-cover problem in JSON, or a list of them.
func (t *text) readProblems(l line) answer {
	if t.file == nil || !objectStart.MatchString(l.text) || !hasProblemKey(t.firstObject()) {
		return "it is no problem in JSON"
	}
	t.titles, t.last = nil, oneLine
	if err := problems.ReadJSON(problemText{&t.scanner}, "", t.sendProblem); err != nil {
		t.fail(err)
	}
	return yes
}

// firstObject looks ahead for as long as the lines leave the first object open, up to a
// record's worth. So it waits for no line after a whole record.
func (t *text) firstObject() string {
	for end := 0; ; end++ {
		text, ok := t.lineAt(end)
		end += len(text)
		if !ok || end >= min(len(t.rest), MaxRecord) || strings.Contains(text, "}") || strings.HasPrefix(text, "]") ||
			end == len(text) && !strings.ContainsAny(text[len(strings.TrimRight(text, ",[{ \t")):], ",[{") {
			return t.rest[:end]
		}
	}
}

func hasProblemKey(text string) bool {
	for _, key := range []string{"primary", "options", "secondary"} {
		for at := 0; ; at++ {
			n := strings.Index(text[at:], key)
			if at += n; n < 0 {
				break
			}
			if at > 0 && problemKey.MatchString(text[at-1:min(at+100, len(text))]) {
				return true
			}
		}
	}
	return false
}

// sendProblem passes on a record, unless a failed read has cut it short.
func (t *text) sendProblem(record problems.Record) bool {
	entry := Entry{Line: record.Line, Err: record.Err, Problem: &record.Problem}
	t.stopped = t.stopped || record.Err != nil && t.failure() != nil || !t.release() || !t.file.Yield(entry)
	return !t.stopped
}
