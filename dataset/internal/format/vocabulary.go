package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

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
		filler: strings.Join(slices.Concat(classicNames, classicProse), " ") + ` add adjacent along also anti apart applies away black both bulb
			cannot chess circle constraint differ different dot dutch easy equal even evil expert extra german hard increase king line little long main
			map marked medium move neighbor neighbour neighbouring non odd on orthogonally plus region s same shaded side sum touch two type up variant white`,
		doubtful: `argyle asterisk chaos clone entropic fortress hyper knight latin lockout miracle nrc samurai toroidal zipper`,
		everyday: `arrow cage consecutive diagonal evenodd greaterthan inequalities inequality irregular jigsaw killer latinsquare
			oddeven palindrome palindromic quadruple sandwich skyscraper squiggle squiggly thermometer whisper xv`,
		coined: `antiking antiknight antiqueen betweenline centerdot centredot disjoint extraregion futoshiki girandola jigmap hypersudoku kenken kingconstraint kingmove kingrule
			kingsmove knightmove knightsmove kropki littlekiller nonconsecutive nonomino nonratio regionsum renban sudokux sumdoku thermo
			windoku xsudoku xsum`,
	})

	// ruleHint matches what else stands for a rule in a field such as "type".
	ruleHint = regexp.MustCompile(`(?i)^x$|\b(?:hyper|knights?|kings?|adjacent|neighbou?ring|along|(?:white|black) dots?|circles?|marked|shaded|odd|even)\b`)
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
		if allKnown && name != "" && (word == "by" || word == "from") { // a credit follows
			break
		}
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

// hintsAtRule reports whether a label has a word that may stand for a rule, other than in a short name such as "Arctic Circle".
func hintsAtRule(text string) bool {
	const longestName = 3
	return ruleHint.MatchString(text) && (len(wordsOf(text)) > longestName || rankOf(letters(text)) != unknown)
}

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
