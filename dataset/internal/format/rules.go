package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sudokugnn/sudokugnn/graph"
)

// Whatever a record says about its rules is applied, or else the record is
// refused. This file knows rules by their names, and layout.go by their shapes.
// Only package graph knows which terms can be applied.

// A rank says how surely a word is the name of a rule.
type rank int

const (
	unknown  rank = iota
	filler        // it may stand beside such a name
	doubtful      // it counts only in a text of nothing else, since a puzzle may be called "Dark Knight"
	everyday      // it also counts among the other words of a title, a key or a link
	coined        // it counts among any words
)

var (
	classicNames = strings.Fields("classic classical standard normal regular ordinary plain traditional vanilla")
	// classicProse has the other words in which the classic rules are stated.
	classicProse = strings.Fields(`a all an and any appear appears apply are be blank block blocks box boxes by can cell cells column columns
		complete contain contains digit digits duplicates each empty every exactly fill filled from grid grids has have hold holds in into is
		its may must no not number numbers of once one only or per place puzzle repeat repeated repeating repeats repetition row rows rule
		rules should so solve square squares sub subgrid subgrids such sudoku that the through times to unique using with within without x`)

	// vocabulary has the rank of each word. Two words that name a rule together stand as one.
	vocabulary = ranks(map[rank]string{
		filler: strings.Join(slices.Concat(classicNames, classicProse), " ") + ` add adjacent along also anti apart applies away both bulb
			cannot chess circle constraint differ different dot dutch easy equal evil expert extra german hard increase line little long main
			map medium move neighbor neighbour non on orthogonally plus region s same side sum touch two type up variant`,
		doubtful: `argyle asterisk chaos clone entropic fortress hyper knight latin lockout miracle nrc samurai toroidal zipper`,
		everyday: `arrow cage consecutive diagonal evenodd greaterthan inequalities inequality irregular jigsaw killer latinsquare
			oddeven palindrome palindromic quadruple sandwich skyscraper squiggle squiggly thermometer whisper xv`,
		coined: `antiking antiknight antiqueen betweenline centerdot centredot disjoint extraregion futoshiki girandola jigmap kenken kingmove
			kingsmove knightmove knightsmove kropki littlekiller nonconsecutive nonomino nonratio regionsum renban sudokux sumdoku thermo
			windoku xsudoku xsum`,
	})

	// ruleHint matches what else stands for a rule in a field such as "type".
	ruleHint = regexp.MustCompile(`(?i)^x$|\b(?:hyper|knights?|kings?|adjacent|neighbou?ring|along|(?:white|black) dots?|circles?|marked|shaded|odd|even)\b`)
	// term matches name=value.
	term = regexp.MustCompile(`\b([A-Za-z_-]+)=[^\s,;|"'&]+`)
	// wordEnd matches a size such as 9x9, the 's of a word, and a capital within one.
	wordEnd = regexp.MustCompile(`\d ?[xX] ?\d|\b[' ](s)\b|([a-z])([A-Z])`)
)

func ranks(words map[rank]string) map[string]rank {
	ranks := map[string]rank{}
	for r := filler; r <= coined; r++ {
		for word := range strings.FieldsSeq(words[r]) {
			ranks[word] = r
		}
	}
	return ranks
}

// wordsOf returns the words of text in lower case.
func wordsOf(text string) []string {
	if strings.ContainsAny(text, "xX' ") || strings.ContainsFunc(text[min(1, len(text)):], unicode.IsUpper) {
		text = wordEnd.ReplaceAllString(text, "$1$2 $3")
	}
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// rankOf returns the highest rank among the known words of which some letters are made, as "killercages" is.
func rankOf(letters string) rank {
	const longestWord = len("nonconsecutive")
	upTo := make([]rank, len(letters)+1)
	upTo[0] = filler
	for start := range len(letters) {
		for end := start + 1; upTo[start] != unknown && end <= min(len(letters), start+longestWord); end++ {
			// A word of one letter stands alone, or is a plural.
			if r := vocabulary[letters[start:end]]; r != unknown && (end-start > 1 || len(letters) == 1 || letters[start] == 's') {
				upTo[end] = max(upTo[end], upTo[start], r)
			}
		}
	}
	return upTo[len(letters)]
}

// ruleIn returns the name of a rule in text, or "". That is a whole word, or two, of at least some
// rank. Any rank will do before "sudoku" or "rule", and in a text that has only known words.
func ruleIn(text string, least rank) (name string) {
	words, allKnown := wordsOf(text), true
	for i, word := range words {
		r := rankOf(word)
		allKnown = allKnown && r != unknown
		if r > filler {
			name = word
		}
		if i > 0 {
			pair := words[i-1] + word
			if known := max(vocabulary[pair], vocabulary[strings.TrimSuffix(pair, "s")]); known > filler {
				name, r = pair, known
			} else if name == words[i-1] && (word == "sudoku" || strings.HasPrefix(word, "rule") || strings.HasPrefix(word, "constraint")) {
				r = coined
			}
		}
		if r >= least && !strings.Contains(strings.ToLower(text), "symmetr") {
			return name
		}
	}
	if !allKnown {
		return ""
	}
	return name
}

// namesRule reports whether a field or a remark as a whole names a rule.
func namesRule(text string) bool { return ruleIn(text, coined) != "" }

// mentionsRule reports whether a title or a key has the name of a rule among its words.
func mentionsRule(text string) bool { return ruleIn(text, everyday) != "" }

// soleWord returns the letters of a short text, without a "sudoku" at either end.
func soleWord(text string) string {
	if len(text) > 32 {
		return ""
	}
	return strings.TrimSuffix(strings.TrimPrefix(letters(text), "sudoku"), "sudoku")
}

func saysClassic(text string) bool { return soleWord(text) == "classic" }

func isClassicProse(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains(classicProse, word) && !slices.Contains(classicNames, word)
	})
}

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
		r == kindRole && (namesRule(text) || ruleHint.MatchString(text)):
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
