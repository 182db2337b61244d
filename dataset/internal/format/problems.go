package format

import (
	"cmp"
	"path/filepath"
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
	graphStart  = regexp.MustCompile(`^p\s+(?:edges?|col|cnf)\s+\d`)
	problemKey  = regexp.MustCompile(`^["'](?:(?:primary|secondary)["']\s*:\s*\[|options["']\s*:\s*\[\s*\[)`)
)

// readNamedProblem reads a file whose name says that it is one problem, and reports whether it is.
// Knuth's text has no mark by which it could be told otherwise.
func (t *text) readNamedProblem() bool {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(t.file.Name), ".gz")) {
	case ".dlx":
		t.sendProblem(problems.ReadDLX(problemText{&t.scanner}, t.file.Name))
	case ".col", ".cnf":
		t.readGraph()
	default:
		return false
	}
	return true
}

func (t *text) readGraph() {
	t.sendProblem(problems.ReadGraph(problemText{&t.scanner}, t.file.Name, t.file.Colours))
}

// readProblems reads a DIMACS graph, an exact-cover problem in JSON, or a list of those.
func (t *text) readProblems(l line) answer {
	if t.file != nil && t.last == noRecord && graphStart.MatchString(l.text) {
		t.titles, t.heading, t.forAll = nil, nil, nil // they were its comments
		t.readGraph()
		t.stopped = true
		return yes
	}
	if t.file == nil || !objectStart.MatchString(l.text) || !hasProblemKey(t.firstObject()) {
		return "it is no problem in JSON"
	}
	t.titles, t.last = nil, oneLine
	if err := problems.ReadJSON(problemText{&t.scanner}, t.file.Column, t.sendProblem); err != nil {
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
	entry := Entry{Line: record.Line, Err: record.Err, Problem: &record.Problem, Column: record.Column}
	if t.file.Column != "" && !record.HasColumn {
		entry.Err = cmp.Or(entry.Err, errNoColumn(t.file.Column))
	}
	t.stopped = t.stopped || record.Err != nil && t.failure() != nil || !t.release() || !t.file.Yield(entry)
	return !t.stopped
}
