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

// Whatever a record says about its rules is applied, or else the record is
// refused. vocabulary.go knows rules by their names, and layout.go by their shapes.
// Only package graph knows which terms can be applied.

// term matches name=value.
var term = regexp.MustCompile(`\b([A-Za-z_-]+)=[^\s,;|"'&]+`)

// isTerm reports whether word is a term by itself, or with the layout that the record may yet give.
func isTerm(word string) bool {
	_, err := graph.NewVariant(classicSize, word)
	return err == nil || word == "jigsaw" || word == "killer"
}

// cutTerms takes the terms that have a value out of text.
func (d *draft) cutTerms(text string) string {
	if !strings.Contains(text, "=") {
		return text
	}
	return term.ReplaceAllStringFunc(text, func(match string) string {
		if name, value, _ := strings.Cut(match, "="); name != "boxes" && name != "regions" && name != "house" && !mentionsRule(name) && !termCells.MatchString(value) {
			return match
		}
		d.terms = append(d.terms, match)
		return ""
	})
}

func withoutTerms(text string) string { return new(draft).cutTerms(text) }

// addLabel takes the rules that a label names, if it does.
func (d *draft) addLabel(text string) {
	text = d.cutTerms(text)
	if saysClassic(text) || namesRule(text) {
		d.addWords(text)
	}
}

// addWords takes words that name rules.
func (d *draft) addWords(text string) {
	words := wordsOf(text)
	if whole := soleWord(text); whole != "" && isTerm(whole) { // as "anti-knight" is
		words = []string{whole}
	}
	for _, word := range words {
		if isTerm(word) {
			d.terms = append(d.terms, word)
		} else if word != "sudoku" && word != "is" {
			d.refuseRules(strings.TrimSpace(text))
			return
		}
	}
}

const writeTerms = "write the rules as terms, such as diagonal, regions= or cage=, in a column named variant"

func (d *draft) refuseRules(name string) {
	d.refuse(fmt.Errorf("%.40q stands for rules that are not applied: %s, or remove it if the puzzle is classic", name, writeTerms))
}

// addField takes what a field other than the puzzle and its solution says about the rules.
func (d *draft) addField(name string, r role, v Value) {
	v = v.parsed()
	if r != ruleRole && !v.isCoordinate() && (v.object || r <= noteRole && v.isList() && v.Items[0].object) {
		for _, item := range v.Items {
			d.addField(cmp.Or(item.Key, name), memberRole(item, r), item)
		}
		return
	}
	text := strings.TrimSpace(clean(strings.Join(v.texts(nil), " ")))
	switch {
	case isOff(text):
		if letters(name) == "boxes" && strings.EqualFold(text, "false") { // as ipuz has it
			d.refuseRules(name + ": false")
		}
	case r == variantRole:
		if slices.Contains(classicNames, soleWord(text)) || strings.EqualFold(text, "sudoku") {
			text = "classic"
		}
		d.terms = append(d.terms, text)
	case r == boxRole:
		d.addBoxes(name, text)
	case r == ruleRole && isOn(text):
		d.addWords(name)
	case r == proseRole && (mentionsRule(text) || !isClassicProse(text) && strings.ContainsFunc(text, isLetter) && !isMap(text)),
		r == kindRole && (namesRule(text) || hintsAtRule(text)):
		d.addWords(d.cutTerms(text))
	case d.cutTerms(text) != text || d.addMap(text) || r == noteRole:
	case r == ruleRole, r == proseRole && !isClassicProse(text),
		r == kindRole && (count(text, isNumeral) >= graph.MinSize*graph.MinSize || v.Items != nil && slices.ContainsFunc(v.texts(nil), isInteger)):
		d.refuseRules(name)
	case saysClassic(text):
		d.terms = append(d.terms, "classic")
	case r != proseRole:
		d.checkUnused(name, text, v)
	}
}

// memberRole returns the role of a member of an object that has the role outer.
func memberRole(member Value, outer role) role {
	switch r, _ := roleOf(member.Key); {
	case r >= variantRole:
		return r
	case (outer == variantRole || outer == proseRole) && isOn(member.Text):
		return ruleRole
	case outer == other && (r == solutionRole || r == ratingRole || isNote(member.Key)):
		return noteRole
	}
	return outer
}

func isOn(text string) bool {
	return slices.Contains([]string{"true", "yes", "1", "1.0"}, strings.ToLower(text))
}

func isOff(text string) bool {
	return isAbsent(text) || slices.Contains([]string{"false", "no", "none", "0", "0.0", "[]", "{}", "-"}, strings.ToLower(text))
}

// checkUnused refuses d if a field whose name says nothing could be a rule.
func (d *draft) checkUnused(name, text string, v Value) {
	const wayOut = "which is not applied: " + writeTerms + ", or else remove the field or name it note"
	field := "a field without a name"
	if name != "" {
		field = fmt.Sprintf("the field %.40q", name)
	}
	switch cells := d.cellsIn(text, v); {
	case cells != nil:
		if !d.explains(cells, v) {
			d.refuse(fmt.Errorf("%s is shaped like a map of the board, %s", field, wayOut))
		}
	case v.listsCells(d.puzzle) || listsCells(text):
		d.refuse(fmt.Errorf("%s is shaped like a list of cells, %s", field, wayOut))
	case name == "":
		d.addLabel(text)
	case namesRule(text):
		d.refuse(fmt.Errorf("%s names a rule, %.40q, %s", field, text, wayOut))
	}
}

// addBoxes takes the height or the width of a box. Two numbers may be in either order, so they must be the usual ones.
func (d *draft) addBoxes(name, text string) {
	size, sides := d.puzzle.size(), number.FindAllString(text, 3)
	n, _ := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	name = letters(name)
	switch {
	case len(sides) == 2 && n == 0 && sides[1] != strconv.Itoa(boxWidth(size)):
		d.refuseRules(name + " " + text)
	case n < 2 || n >= size:
	case strings.Contains(name, "row") || strings.Contains(name, "height"):
		d.boxes = fmt.Sprintf("boxes=%dx%d", n, size/n)
	case strings.Contains(name, "col") || strings.Contains(name, "width"):
		d.boxes = fmt.Sprintf("boxes=%dx%d", size/n, n)
	}
}

// variant returns the terms for d, which are those of otherwise if it has none. A link gets both.
func (d draft) variant(otherwise string) string {
	terms := cmp.Or(strings.Join(d.terms, " "), otherwise)
	if d.link != nil && len(d.terms) > 0 {
		terms += " " + otherwise
	}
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
