package graph

import (
	"slices"
	"strings"
	"unicode"
)

// ruleStems begin the names of rules, both ours and those that we lack.
var ruleStems = strings.Fields(`
	latin region diagonal windoku disjoint cage killer jigsaw
	anti arrow argyle asterisk between centerdot centredot chaos chess clone color colour consecutive
	entrop fortress futoshiki geometr girandola greater hyper inequal irregular kenken knight kropki
	lockout modular nonconsec nonomino nrc offset palindrom parity percent quadruple renban samurai
	sandwich skyscraper squiggl sumdoku thermo toroid whisper window xsum zipper`)

// ruleWords name a rule only as a whole word.
var ruleWords = strings.Fields("boxes house houses x xv king kings queen queens odd even evenodd oddeven")

// NamesRules reports whether the value of a file's variant column says anything
// about rules. If it does not, it is a label such as "classic", "train" or "B",
// to be ignored. If it does, [NewVariant] either applies it all or says what it
// cannot apply, as it does for "jigsaw" without regions and for "thermo".
func NamesRules(value string) bool {
	value = strings.ToLower(value)
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		word = strings.TrimSuffix(strings.TrimPrefix(word, "sudoku"), "sudoku")
		if slices.Contains(ruleWords, word) ||
			slices.ContainsFunc(ruleStems, func(stem string) bool { return strings.HasPrefix(word, stem) }) {
			return true
		}
	}
	return namesCell(value)
}

// namesCell looks for the like of r1c2. A regexp would add a quarter of a megabyte to a small program.
func namesCell(value string) bool {
	const digits = "0123456789"
	for _, afterR := range strings.Split(value, "r")[1:] {
		afterRow := strings.TrimLeft(afterR, digits)
		column, hasC := strings.CutPrefix(afterRow, "c")
		if afterRow != afterR && hasC && strings.IndexAny(column, digits) == 0 {
			return true
		}
	}
	return false
}
