package format

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
)

// A role is what the name of a column or key says that it holds.
type role int

const (
	other    role = iota
	noteRole      // of a field that is free to hold anything; see isNote
	puzzleRole
	solutionRole
	ratingRole
	variantRole // terms
	boxRole     // the sides of a box
	kindRole    // a label, which may name rules or be a map of regions
	proseRole   // the rules in words
	ruleRole    // a rule's switch or layout
)

// roleNames has the names of each role, the surest first.
var roleNames = [...][]string{
	puzzleRole: {
		"puzzle", "quiz", "quizzes", "question", "problem", "unsolved", "sudoku", "mission",
		"initial", "original", "board", "grid", "input", "start", "given", "clue",
	},
	solutionRole: {"solution", "answer", "solved", "target", "output", "label"},
	ratingRole:   {"rating", "difficulty", "difficultyrating", "ser"},
	variantRole:  {"variant", "variation", "variantname", "varianttype"},
	boxRole: {
		"boxrow", "boxheight", "boxcol", "boxcolumn", "boxwidth", "boxsize", "boxshape",
		"blockrow", "blockheight", "blockcol", "blockcolumn", "blockwidth", "blocksize", "blockshape",
	},
	kindRole:  {"type", "kind", "mode", "category", "puzzletype", "gametype", "house", "region", "area", "zone", "regionmap", "boxes", "block", "group", "sum"},
	proseRole: {"rule", "ruleset", "constraint"},
	ruleRole:  nil, // any that names a rule
}

// roleOf returns the role of a name, and how sure that is. Case, punctuation, a
// plural and words such as "string" do not count.
func roleOf(field string) (role, int) {
	if len(field) > 40 || strings.Contains(field, "#") {
		return other, 0
	}
	name := letters(field)
	if trimmed := strings.TrimPrefix(name, "sudoku"); len(trimmed) > 1 {
		name = trimmed
	}
	for _, suffix := range []string{"string", "str", "text", "board", "grid"} {
		if name != suffix {
			name = strings.TrimSuffix(name, suffix)
		}
	}
	for r, names := range roleNames {
		rank := max(slices.Index(names, name), slices.Index(names, strings.TrimSuffix(name, "s")))
		if rank >= 0 && !strings.ContainsFunc(field, isNumeral) {
			return role(r), rank
		}
	}
	if mentionsRule(field) {
		return ruleRole, 0
	}
	return other, 0
}

// noteNames are the words in the names of comments, titles, ids, sources, labels, statistics and the work of a solver.
var noteNames = strings.Fields(`comment remark note notes description title name id uid uuid key index idx hash seed date
	source src origin url link file filename path author setter creator by collection label symmetry
	stat statistic count histogram score time second round guess guesses technique strategy strategies
	step move hint trace history command prediction predicted pred attempt response reason reasoning explanation message digit symbol charset`)

// isNote reports whether a field of this name is not searched for rules.
func isNote(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return slices.Contains(noteNames, word) || slices.Contains(noteNames, strings.TrimSuffix(word, "s"))
	})
}

// NameOf names a field that lies within others, as a struct's do.
func NameOf(path []string) string {
	if r, _ := roleOf(path[0]); r > puzzleRole {
		return path[0]
	}
	if r, _ := roleOf(path[len(path)-1]); r == other && isNote(path[0]) {
		return path[0]
	}
	return path[len(path)-1]
}

var number = regexp.MustCompile(`\d+`)

// findSpreads returns the columns of boards that have one for each cell, with
// names such as c1 to c81, in the order of their numbers.
func findSpreads(names []string) (spreads []int) {
	runs := map[string][]int{}
	for column, name := range names {
		if strings.ContainsFunc(name, isNumeral) {
			runs[letters(name)] = append(runs[letters(name)], column)
		}
	}
	padded := func(column int) string {
		return number.ReplaceAllStringFunc(names[column], func(digits string) string { return fmt.Sprintf("%4s", digits) })
	}
	for _, stem := range slices.Sorted(maps.Keys(runs)) {
		// Fewer may number the columns of a grid.
		if run := runs[stem]; len(run) > graph.MaxSize+1 && sizeWith(len(run))+sizeWith(len(run)/2) > 0 && names[run[0]] != names[run[1]] {
			spreads = append(spreads, slices.SortedFunc(slices.Values(run), func(a, b int) int { return strings.Compare(padded(a), padded(b)) })...)
		}
	}
	return spreads
}
