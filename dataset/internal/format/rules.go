package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// What a record says about its rules is applied, or else the record is refused.

var (
	// ruleName matches a word that names a rule wherever it stands. These are fewer
	// than those of [graph.NamesRules], since X-Wing and Colouring are mere labels.
	ruleName = regexp.MustCompile(`(?:^|[^a-z])(?:is|has|non|little)?(?:jigsaw|jigmap|irregular|squiggl|nonomino|latin|diagonal|` +
		`sudoku.?x\b|x.?sudoku|windoku|hyper.?sudoku|disjoint|extra.?region|killer|cage|anti.?(?:knight|king)|thermo|arrow|kropki|` +
		`xv\b|consecutive|sandwich|whisper|renban|palindrom|skyscraper|inequalit|greater.?than|odd.?even|even.?odd|quadruple)`)
	// ruleHint matches what else stands for a rule in a field that is about the rules.
	ruleHint = regexp.MustCompile(`(?i)^x$|\b(?:hyper|knights?|kings?|adjacent|neighbou?ring|along|(?:white|black) dots?|circles?|marked|shaded|odd|even)\b`)
	// term matches a term that has a value, whether we apply it or not.
	term = regexp.MustCompile(`\b([A-Za-z_-]+)=[^\s,;|"'&]+`)
	// bareRules are the words for a rule that are terms too, or that a layout explains.
	bareRules = []string{"latin", "diagonal", "windoku", "disjoint", "jigsaw", "killer"}
)

func namesRule(text string) bool {
	text = strings.ToLower(text)
	return strings.ContainsAny(text, "giostuv") && !strings.Contains(text, "symmetr") && ruleName.MatchString(text)
}

// cutTerms takes the terms that have a value out of text.
func (d *draft) cutTerms(text string) string {
	if !strings.Contains(text, "=") {
		return text
	}
	return term.ReplaceAllStringFunc(text, func(match string) string {
		if name, _, _ := strings.Cut(match, "="); name != "boxes" && name != "regions" && name != "house" && !namesRule(name) {
			return match
		}
		d.terms = append(d.terms, match)
		return ""
	})
}

func withoutTerms(text string) string { return new(draft).cutTerms(text) }

// addLabel takes the rules that a label names, if it does. Prose is not searched for them.
func (d *draft) addLabel(text string) {
	const mostWords = 4
	if text = d.cutTerms(text); namesRule(text) && len(strings.Fields(text)) <= mostWords {
		d.addWords(text)
	}
}

// addWords takes words that name rules.
func (d *draft) addWords(text string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !isLetter(r) }) {
		if slices.Contains(bareRules, word) {
			d.terms = append(d.terms, word)
		} else if word != "sudoku" && word != "is" {
			d.refuseRules(strings.TrimSpace(text))
		}
	}
}

func (d *draft) refuseRules(name string) {
	d.refuse(fmt.Errorf("%.40q stands for rules that are not applied: write them as terms, such as diagonal, regions= or cage=, "+
		"in a column named variant, or remove it if the puzzle is classic", name))
}

// isMap reports whether cells label regions or cages: unlike digits, they lie beside their equals.
func isMap(cells string) bool {
	size, equal := sizeWith(len(cells)), 0
	// A region goes on from its corner, which rules out most boards at once.
	if last := len(cells) - 1; size == 0 || cells[0] != cells[1] && cells[0] != cells[size] && cells[last] != cells[last-1] && cells[last] != cells[last-size] ||
		strings.ContainsAny(cells, "._-*") || max(strings.Count(cells, "0"), strings.Count(cells, cells[:1])) > size {
		return false
	}
	for cell := range len(cells) {
		if cell%size > 0 && cells[cell] == cells[cell-1] || cell >= size && cells[cell] == cells[cell-size] {
			equal++
		}
	}
	return equal*3 >= len(cells)
}

// addMap takes text for the regions, if it is a map. One of cages is then refused as regions.
func (d *draft) addMap(text string) bool {
	cells := strings.Join(strings.FieldsFunc(text, isRowSeparator), "")
	if isMap(cells) {
		d.terms = append(d.terms, "regions="+cells)
	}
	return isMap(cells)
}

// addField takes what a field that is no board says about the rules.
func (d *draft) addField(name string, r role, v Value) {
	if v.object && r != ruleRole {
		for _, member := range v.Items {
			inner, _ := roleOf(member.Key)
			d.addField(member.Key, cmp.Or(inner, r), member)
		}
		return
	}
	text := strings.TrimSpace(clean(strings.Join(v.texts(nil), " ")))
	switch lower := strings.ToLower(text); {
	case isAbsent(text) || slices.Contains([]string{"false", "no", "0", "0.0", "[]", "{}", "-"}, lower):
	case r == variantRole && graph.NamesRules(text):
		d.terms = append(d.terms, text)
	case r == kindRole && (namesRule(text) || ruleHint.MatchString(text)):
		d.addWords(d.cutTerms(text))
	case r == ruleRole && slices.Contains([]string{"true", "yes", "1", "1.0"}, lower):
		d.addWords(name)
	case r == boxRowsRole:
		if rows, _ := strconv.Atoi(text); rows > 1 && rows < sizeWith(len(d.puzzle.plain)) {
			d.boxes = fmt.Sprintf("boxes=%dx%d", rows, sizeWith(len(d.puzzle.plain))/rows)
		}
	case r == other && name == "":
		d.addLabel(text)
	case (r == other || r >= kindRole) && (d.cutTerms(text) != text || d.addMap(text)):
	case r == ruleRole, r == kindRole && (count(text, isNumeral) >= graph.MinSize*graph.MinSize || v.Items != nil && strings.ContainsFunc(text, isNumeral)):
		d.refuseRules(name)
	}
}

// variant returns the terms for d, which are those of otherwise if it has none.
func (d draft) variant(otherwise string) string {
	terms := cmp.Or(strings.Join(d.terms, " "), otherwise)
	if len(d.terms) > 1 { // beside its layout, the name of a rule adds nothing
		terms = strings.Join(slices.DeleteFunc(strings.Fields(terms), func(word string) bool {
			return word == "jigsaw" && strings.Contains(terms, "regions=") || word == "killer" && strings.Contains(terms, "cage=")
		}), " ")
	}
	if d.boxes == "" || strings.Contains(terms, "boxes=") || strings.Contains(terms, "regions=") || strings.Contains(terms, "latin") {
		return terms
	}
	return d.boxes + " " + terms
}
