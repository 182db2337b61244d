package problems

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// record is what a reader returns.
type record struct {
	Problem
	line int
	err  error
}

func dlxOf(text, name string) (r record) {
	r.Problem, r.line, r.err = ReadDLX(strings.NewReader(text), name)
	return r
}

func graphOf(text, name string, colours int) (r record) {
	r.Problem, r.line, r.err = ReadGraph(strings.NewReader(text), name, colours)
	return r
}

func written(t *testing.T, write func(*bufio.Writer, Problem) error, p Problem) string {
	t.Helper()
	var text strings.Builder
	if err := (Form{write: write}).Write(&text, func(yield func(Problem, error) bool) { yield(p, nil) }); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestDLX(t *testing.T) {
	r := dlxOf("| a comment\n\n a  b\t| c\na c\n | another\nb\nb c", "small")
	if want := "| small\na b | c\na c\nb\nb c\n"; r.err != nil || written(t, writeDLX, r.Problem) != want {
		t.Errorf("got %+v, want %q", r, want)
	}
	for _, items := range []string{"a b |c", "a b ; c", "a b ;c"} {
		if r := dlxOf(items+"\na c\nb", ""); r.err != nil || r.listing.primary != 2 || len(r.listing.items) != 3 {
			t.Errorf("%q gives %+v", items, r)
		}
	}
	odd := Problem{listing: &listing{primary: 7, options: [][]int{{0, 1}, {2, 3}, {4, 6}, {5}}}}
	for _, name := range []string{"a b", "", "|", "x:y", "%20", " ", ";"} {
		odd.listing.items = append(odd.listing.items, item{text: name})
	}
	if back := dlxOf(written(t, writeDLX, odd), ""); back.err != nil || !reflect.DeepEqual(back.listing.options, odd.listing.options) {
		t.Errorf("names that the form reserves come back as %+v", back)
	}
	for text, want := range map[string]string{
		"| nothing else\n":      "1: no line names the items",
		"a a\na":                `1: the item "a" is listed twice`,
		"a | b | c":             "1: the line of items has a second |",
		"a b|c":                 "1: the | or ; in",
		"1:2|a b":               "1: \"1:2|a\" gives an item a multiplicity",
		"a | c\na c:red":        "2: \"c:red\" gives an item a colour",
		"a | c\na\n\n| no\nc\n": "5: option 1 has no primary item",
		"a\na z":                `2: option 0 has the item "z"`,
	} {
		if r := dlxOf(text, ""); !strings.HasPrefix(fmt.Sprint(r.line, ": ", r.err), want) {
			t.Errorf("%q gives line %d: %v, want %s", text, r.line, r.err, want)
		}
	}
}

func TestGraph(t *testing.T) {
	const want = `{"name":"path","primary":["v1","v2","v3"],"secondary":["e1=1","e1=2","e2=1","e2=2"],` +
		`"options":[["v1","e1=1"],["v1","e1=2"],["v2","e1=1","e2=1"],["v2","e1=2","e2=2"],["v3","e2=1"],["v3","e2=2"]]}` + "\n"
	for _, text := range []string{
		"p edge 3 2\ne 1 2\ne 2 3\n",
		"c comments\nc\np col 3  2\ne   1 2 \n\ne 3 2",
		"p edge 3 5\ne 1 2\ne 2 1\ne 2 2\ne 2 3\ne 3 2\n",
	} {
		if r := graphOf(text, "path", 2); r.err != nil || written(t, writeJSON, r.Problem) != want || r.Loops != strings.Count(text, "e 2 2") {
			t.Errorf("%q gives %+v", text, r)
		}
	}
	for text, want := range map[string]string{
		"c nothing\n":                            "1: there is no line p edge",
		"e 1 2":                                  "1: an edge comes before",
		"p edge 3 1\ne 1 4":                      "2: the edge joins 1 and 4",
		"p edge 3 1\ne 0 1":                      "2: the edge joins 0 and 1",
		"p edge 3 1\ne 1":                        "2: want e and two vertices",
		"p edge 3 1\ne 1 2 5":                    "2: the edge has a weight",
		"p edge 3 1\nn 1 2":                      "2: an n line",
		"p edge 3 3\ne 1 2":                      "1: the p line states 3 edges, but only 1 follow",
		"p edge 4 6\ne 1 2\ne 1 3\ne 1 4":        "1: the p line states 6 edges, but only 3 follow",
		"p edge 3 3\ne 1 2\ne 2 1\ne 1 3\ne 3 1": "1: the p line states 3 edges, but only 2 different",
		"p edge 3 0\np edge 3 0":                 "2: a second p line",
		"p cnf 3 1":                              "1: this is a formula in CNF",
		"p edge 3":                               "1: want p edge VERTICES EDGES",
		"p edge 99999999999 0":                   "1: the problem is too large",
		"p edge 100000 1000000000":               "1: the problem is too large",
	} {
		if r := graphOf(text, "", 2); !strings.HasPrefix(fmt.Sprint(r.line, ": ", r.err), want) {
			t.Errorf("%q gives line %d: %v, want %s", text, r.line, r.err, want)
		}
	}
}

// models counts the assignments that satisfy a formula, by backtracking in the order of its variables.
func models(t *testing.T, cnf string) int {
	var variables, stated, found int
	endingAt := map[int][][]int{}
	for line := range strings.Lines(cnf) {
		if _, err := fmt.Sscanf(line, "p cnf %d %d", &variables, &stated); err == nil || line[0] == 'c' {
			continue
		}
		var clause []int
		last := 0
		for _, word := range strings.Fields(strings.TrimSuffix(line, "0\n")) {
			literal, _ := strconv.Atoi(word)
			clause, last = append(clause, literal), max(last, literal, -literal)
		}
		endingAt[last], found = append(endingAt[last], clause), found+1
	}
	if found != stated {
		t.Errorf("%d clauses, but the header states %d", found, stated)
	}
	isTrue := map[int]bool{}
	var count func(set int) int
	count = func(set int) (n int) {
		for _, clause := range endingAt[set] {
			if !slices.ContainsFunc(clause, func(literal int) bool { return isTrue[literal] }) {
				return 0
			}
		}
		if set == variables {
			return 1
		}
		for _, value := range []bool{false, true} {
			isTrue[set+1], isTrue[-set-1] = value, !value
			n += count(set + 1)
		}
		return n
	}
	return count(0)
}

func TestCNFHasAModelForEachSolution(t *testing.T) {
	for size, want := range map[int]int{4: 2, 6: 4, 8: 92} {
		queens, err := Queens(rand.New(rand.NewPCG(1, 2)), size, 0)
		if got := models(t, written(t, writeCNF, queens)); err != nil || got != want {
			t.Errorf("%d queens have %d models (%v), want %d", size, got, err, want)
		}
	}
	// The secondary item is past maxPairwise, and only one of the two primary ones may take it.
	text := "a b | s\na\nb\n" + strings.Repeat("a s\nb s\n", 20)
	if got := models(t, written(t, writeCNF, dlxOf(text, "").Problem)); got != 41 {
		t.Errorf("got %d models, want 41", got)
	}
	if got := models(t, written(t, writeCNF, dlxOf("a b\nb", "").Problem)); got != 0 {
		t.Errorf("an item that no option covers leaves %d models", got)
	}
}

func TestItemsInAnotherEncodingAreReadButNotWrittenAsJSON(t *testing.T) {
	r := dlxOf("\xe9 \xe8\n\xe9\n\xe8", "")
	if r.err != nil {
		t.Fatal(r.err)
	}
	if err := writeJSON(bufio.NewWriter(io.Discard), r.Problem); err == nil || !strings.Contains(err.Error(), `"\xe9" is not in UTF-8`) {
		t.Errorf("got %v", err)
	}
	if back := dlxOf(written(t, writeDLX, r.Problem), ""); back.err != nil || back.Cover.Hash() != r.Cover.Hash() {
		t.Errorf("as DLX it comes back as %+v", back)
	}
}
