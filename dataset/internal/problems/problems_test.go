package problems

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// stream is a Text that arrives a few bytes at a time.
type stream struct {
	in     io.Reader
	buffer []byte
	rest   string
	line   int
}

func streamOf(in io.Reader, chunk int) *stream {
	return &stream{in: in, buffer: make([]byte, chunk), line: 1}
}

func textOf(text string) *stream { return streamOf(strings.NewReader(text), 3) }

func (s *stream) Line() int { return s.line }

func (s *stream) Take(n int) {
	s.line, s.rest = s.line+strings.Count(s.rest[:n], "\n"), s.rest[n:]
}

func (s *stream) Peek() string {
	if s.rest == "" {
		n, _ := io.ReadFull(s.in, s.buffer)
		s.rest = string(s.buffer[:n])
	}
	return s.rest
}

func readAll(text Text) (records []Record, err error) {
	for in := (lexer{text}); err == nil && in.nextLine('#'); {
		err = ReadJSON(text, "level", func(r Record) bool {
			records = append(records, r)
			return true
		})
	}
	return records, err
}

func readOne(t *testing.T, text string) Record {
	t.Helper()
	records, err := readAll(textOf(text))
	if err != nil || len(records) != 1 || records[0].Err != nil {
		t.Fatalf("%s gives %+v, %v", text, records, err)
	}
	return records[0]
}

func written(t *testing.T, write func(*bufio.Writer, Problem) error, p Problem) string {
	t.Helper()
	var text strings.Builder
	if err := (Form{write: write}).Write(&text, func(yield func(Problem, error) bool) { yield(p, nil) }); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

const small = `{"name":"small","primary":["a","b"],"secondary":["c"],"options":[["a","c"],["b"],["b","c"]],"solution":[0,1]}`

func TestJSONAsPeopleWriteIt(t *testing.T) {
	for _, text := range []string{
		small,
		"[" + small + "]",
		`{"level": 3, "name": "small", "options": [["a", "c"], ["b"], ["b", "c"],], "primary": ["\u0061", "b"],
		  "secondary": ["c"], "solution": [1.0, 0], "more": {"options": [1, {"x": "}\""}], "y": null}}`,
	} {
		if got := written(t, writeJSON, readOne(t, text).Problem); got != small+"\n" {
			t.Errorf("%s is read as %s", text, got)
		}
	}
	record := readOne(t, `{"Level":2.5,"primary":[1,"1",-2],"secondary":null,"options":[[1.0,-2],["1"]],"solution":null}`)
	if got, want := written(t, writeJSON, record.Problem), `{"primary":[1,"1",-2],"secondary":[],"options":[[1,-2],["1"]]}`+"\n"; got != want || record.Column != "2.5" {
		t.Errorf("got %s with the level %q, want %s", got, record.Column, want)
	}
	if !readOne(t, `{"primary":["a","b"],"options":[["a"]]}`).Cover.HasEmptyUnit() {
		t.Error("an item that no option covers leaves a solution")
	}
}

func TestBadJSONCostsOneRecord(t *testing.T) {
	const good = `"primary":["a","b"],"secondary":["c"],"options":[["a","c"],["b"],["b","c"]]`
	for text, want := range map[string]string{
		`{"primary":["a"],"options":[["a"],["a","z"]]}`:               `option 1 has the item "z", which is not among`,
		`{"primary":[1],"options":[["1"]]}`:                           `option 0 has the item "1", which is not among`,
		`{"primary":["a"],"options":[["a","a"]]}`:                     `option 0 has the item "a" twice`,
		`{"primary":["a"],"secondary":["a"],"options":[]}`:            `the item "a" is listed twice`,
		`{"primary":["a"],"secondary":["c"],"options":[["a"],["c"]]}`: "option 1 has no primary item",
		`{"primary":["a"],"options":[[]]}`:                            "option 0 has no primary item",
		`{"primary":[],"options":[]}`:                                 "no primary item",
		`{"primary":["a"]}`:                                           `needs the keys`,
		`{"primary":["a"],"primary":["b"],"options":[]}`:              `"primary" is there twice`,
		`{"primary":[1.5],"options":[]}`:                              "the item 1.5 of",
		`{"primary":[["row",1]],"options":[]}`:                        "is a list or an object",
		`{"primary":["a"],"options":["a"]}`:                           "want a list for an option",
		`{'primary':['a'],'options':[['a']]}`:                         "json.dumps",
		`{"primary":["a"],"options":[["a"],`:                          "cut short",
		`{"primary":["a"],"more":`:                                    "cut short",
		`{"primary":["a`:                                              "ends within a string",
		`{"primary":["a" "b"]}`:                                       "want a comma or ]",
		`{"primary":["` + strings.Repeat("a", maxWord+1) + `"]}`:      "longer than the limit",
		`{"more":` + strings.Repeat("[", 1000):                        "nested",
		`{` + good + `,"solution":[0,2]}`:                             `options 0 and 2 both cover the item "c"`,
		`{` + good + `,"solution":[0]}`:                               `does not cover the item "b"`,
		`{` + good + `,"solution":[]}`:                                `does not cover the item "a"`,
		`{` + good + `,"solution":[0,0]}`:                             "option 0 twice",
		`{` + good + `,"solution":[0,3]}`:                             "there is no option 3",
		`{` + good + `,"solution":[["a","c"],["b"]]}`:                 "numbers of the chosen options",
	} {
		records, err := readAll(textOf(small + "\n" + text + "\n" + small))
		if err != nil || len(records) != 3 || records[0].Err != nil || records[2].Err != nil || records[2].Line != 3 ||
			records[1].Line != 2 || !strings.Contains(fmt.Sprint(records[1].Err), want) {
			t.Errorf("%.80s gives %+v and %v, want %q on line 2 alone", text, records, err, want)
		}
	}
}

func TestDLX(t *testing.T) {
	record := ReadDLX(textOf("| a comment\n\n a  b\t| c\na c\n | another\nb\nb c"), "small")
	if want := "| small\na b | c\na c\nb\nb c\n"; record.Err != nil || written(t, writeDLX, record.Problem) != want {
		t.Errorf("got %+v, want %q", record, want)
	}
	odd := readOne(t, `{"primary":["a b","","|","x:y","%20"," "],"options":[["a b",""],["|","x:y"],["%20"],[" "]]}`)
	if back := ReadDLX(textOf(written(t, writeDLX, odd.Problem)), ""); back.Err != nil || !reflect.DeepEqual(back.Listing.options, odd.Listing.options) {
		t.Errorf("names that the form reserves come back as %+v", back)
	}
	for text, want := range map[string]string{
		"| nothing else\n":      "2: no line names the items",
		"a a\na":                `1: the item "a" is listed twice`,
		"a | b | c":             "1: the line of items has a second |",
		"a b|c":                 "1: the | in",
		"1:2|a b":               "1: \"1:2|a\" gives an item a multiplicity",
		"a | c\na c:red":        "2: \"c:red\" gives an item a colour",
		"a | c\na\n\n| no\nc\n": "5: option 1 has no primary item",
		"a\na z":                `2: option 0 has the item "z"`,
	} {
		if r := ReadDLX(textOf(text), ""); !strings.HasPrefix(fmt.Sprint(r.Line, ": ", r.Err), want) {
			t.Errorf("%q gives line %d: %v, want %s", text, r.Line, r.Err, want)
		}
	}
}

func TestGraph(t *testing.T) {
	const want = `{"name":"path","primary":["v1","v2","v3"],"secondary":["e1=1","e1=2","e2=1","e2=2"],` +
		`"options":[["v1","e1=1"],["v1","e1=2"],["v2","e1=1","e2=1"],["v2","e1=2","e2=2"],["v3","e2=1"],["v3","e2=2"]]}` + "\n"
	for _, text := range []string{
		"p edge 3 2\ne 1 2\ne 2 3\n",
		"c counted both ways\nc\np col 3  4\ne   1 2 \n\ne 3 2",
		"p edge 3 5\ne 1 2\ne 2 1\ne 2 2\ne 2 3\ne 3 2\n",
	} {
		if r := ReadGraph(textOf(text), "path", 2); r.Err != nil || written(t, writeJSON, r.Problem) != want {
			t.Errorf("%q gives %+v", text, r)
		}
	}
	for text, want := range map[string]string{
		"c nothing\n":              "2: there is no line p edge",
		"e 1 2":                    "1: an edge comes before",
		"p edge 3 1\ne 1 4":        "2: the edge joins 1 and 4",
		"p edge 3 1\ne 0 1":        "2: the edge joins 0 and 1",
		"p edge 3 1\ne 1":          "2: want e and two vertices",
		"p edge 3 1\ne 1 2 5":      "2: the edge has a weight",
		"p edge 3 1\nn 1 2":        "2: an n line",
		"p edge 3 3\ne 1 2":        "1: the p line states 3 edges, but only 1 follow",
		"p edge 3 0\np edge 3 0":   "2: a second p line",
		"p cnf 3 1":                "1: this is a formula in CNF",
		"p edge 3":                 "1: want p edge VERTICES EDGES",
		"p edge 99999999999 0":     "1: the problem is too large",
		"p edge 100000 1000000000": "1: the problem is too large",
	} {
		if r := ReadGraph(textOf(text), "", 2); !strings.HasPrefix(fmt.Sprint(r.Line, ": ", r.Err), want) {
			t.Errorf("%q gives line %d: %v, want %s", text, r.Line, r.Err, want)
		}
	}
}

// endless repeats a text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessOptionsAreRefused(t *testing.T) {
	text := func(head, option string) Text {
		return streamOf(io.MultiReader(strings.NewReader(head), &endless{text: option}), 1<<16)
	}
	var fromJSON Record
	_ = ReadJSON(text(`{"primary":["a"],"options":[`, `["a"],`), "", func(r Record) bool {
		fromJSON = r
		return false
	})
	for _, record := range []Record{fromJSON, ReadDLX(text("a\n", "a\n"), "")} {
		if !errors.Is(record.Err, cover.ErrTooLarge) {
			t.Errorf("got %v, want a refusal", record.Err)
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
	if got := models(t, written(t, writeCNF, ReadDLX(textOf(text), "").Problem)); got != 41 {
		t.Errorf("got %d models, want 41", got)
	}
	if got := models(t, written(t, writeCNF, ReadDLX(textOf("a b\nb"), "").Problem)); got != 0 {
		t.Errorf("an item that no option covers leaves %d models", got)
	}
}

func TestItemsInAnotherEncodingAreReadButNotWrittenAsJSON(t *testing.T) {
	r := ReadDLX(textOf("\xe9 \xe8\n\xe9\n\xe8"), "")
	if r.Err != nil {
		t.Fatal(r.Err)
	}
	if err := writeJSON(bufio.NewWriter(io.Discard), r.Problem); err == nil || !strings.Contains(err.Error(), `"\xe9" is not in UTF-8`) {
		t.Errorf("got %v", err)
	}
	if back := ReadDLX(textOf(written(t, writeDLX, r.Problem)), ""); back.Err != nil || back.Cover.Hash() != r.Cover.Hash() {
		t.Errorf("as DLX it comes back as %+v", back)
	}
}

// FuzzRead has each reader survive any text, and what it accepts come back from JSON as the same problem.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{small, "[" + small + ",\n" + small + "]", `{"primary":[1,"\n"],"options":[[1.0]],"x":{"y":[null]}}`,
		"| c\na b | c\na c\nb", "c c\np edge 3 2\ne 1 2\ne 2 3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := readAll(textOf(text))
		for _, r := range append(records, ReadDLX(textOf(text), ""), ReadGraph(textOf(text), "", 3)) {
			if r.Err != nil || r.Cover.Candidates() > 1000 || !utf8.ValidString(text) {
				continue
			}
			if back := readOne(t, written(t, writeJSON, r.Problem)); back.Cover.Hash() != r.Cover.Hash() || !slices.Equal(back.Solution, r.Solution) {
				t.Errorf("%q comes back as another problem", text)
			}
		}
	})
}
