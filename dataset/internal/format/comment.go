package format

import (
	"regexp"
	"strings"
)

// hashedData starts like a comment but is none: an id such as #12 or a field
// such as #easy before a board, a column that is named #, or a spreadsheet's
// error value.
var hashedData = regexp.MustCompile(`^#(?:(?:\d{1,15}\b[^.*]|[^\s,;|]{0,15}[,;|\t]).*(?:[\d._*x-]{16}|[\w.*-]{144})|[,;|]\S|N/A\b|[A-Z/0]+[!?]|#+[,;])`)

// isComment also holds for Excel's sep= line and for Markdown's fences.
func isComment(trimmed string) bool {
	return strings.HasPrefix(trimmed, "#") && !hashedData.MatchString(trimmed) ||
		strings.HasPrefix(trimmed, "//") || strings.HasPrefix(trimmed, "% ") ||
		strings.HasPrefix(trimmed, "```") && all(trimmed[3:], isLetter) ||
		strings.HasPrefix(trimmed, "sep=") && len(trimmed) <= len("sep=;")
}

func (t *text) readComment(l line) answer {
	if l.text != "" && !isComment(l.trimmed) {
		return "it starts with neither # nor //"
	}
	t.skipLine()
	return yes
}
