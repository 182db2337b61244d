package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
	"github.com/sudokugnn/sudokugnn/graph/cover"
)

const smallProblem = `{"name":"small","primary":["a","b"],"secondary":["c"],"options":[["a","c"],["b"],["b","c"]],"solution":[0,1]}`

// asJSON writes a problem on one line.
func asJSON(p *problems.Problem) string {
	var text strings.Builder
	if err := problems.JSONLines.Write(&text, func(yield func(problems.Problem, error) bool) { yield(*p, nil) }); err != nil {
		return err.Error()
	}
	return strings.TrimSpace(text.String())
}

func entriesWith(t testing.TB, o Options, r io.Reader) (entries []Entry) {
	t.Helper()
	_ = Read(t.Context(), r, o, func(e Entry) bool {
		entries = append(entries, e)
		return true
	})
	return entries
}

func TestProblemsAsPeopleWriteThem(t *testing.T) {
	const labels = `"level":2.5,"more":{"options":["x",{"y":"}\""}],"z":null,"tags":[]},"note":{"a":[1,2]},"by":"\u009b×",`
	const path = `{"primary":["v1","v2"],"secondary":["e1=1","e1=2"],"options":[["v1","e1=1"],["v1","e1=2"],["v2","e1=1"],["v2","e1=2"]]}`
	const dlx = `{"primary":["a","b","c"],"secondary":["x"],"options":[["a","x"],["b","c"]]}`
	for text, want := range map[string]string{
		smallProblem:                                   smallProblem,
		"[" + smallProblem + "]":                       smallProblem,
		`{"problems":[` + smallProblem + "]}":          smallProblem,
		strings.ReplaceAll(smallProblem, `"`, "'"):     smallProblem,
		strings.ReplaceAll(smallProblem, "],", "],\n"): smallProblem,
		`{"name": "small", "options": [["a", "c"], ["b"], ["b", "c"],], "primary": ["\u0061", "b"], "secondary": ["c"], "solution": [1.0, 0]}`: smallProblem,
		`{"primary":[1,"1",-2],"secondary":null,"options":[[1.0,-2],["1"]],"solution":null}`:                                                   `{"primary":[1,"1",-2],"secondary":[],"options":[[1,-2],["1"]]}`,
		`[{` + labels + `"primary":["a","×"],"options":[]}]`:                                                                                   `{` + labels + `"primary":["a","×"],"secondary":[],"options":[]}`,
		"| Knuth's\na b c | x\na x\nb c\n":                                                                                                     dlx,
	} {
		expect(t, text, want)
	}
	const graph = "c made by join(ring(3,0,0,-1,0),path(2,0,0,-2,0),0,0)\np edge 2 1\ne 1 2\n"
	if got := entriesWith(t, Options{Colours: 2}, strings.NewReader(graph)); len(got) != 1 || describe(got[0]) != path {
		t.Errorf("a graph without a name gives %v", got)
	}
	if got := entriesWith(t, Options{Colours: 2}, strings.NewReader(smallProblem)); len(got) != 1 || !matches(describe(got[0]), "!1: --colours") {
		t.Errorf("colours beside a problem give %v", got)
	}
	if got := entriesWith(t, Options{Column: "level"}, strings.NewReader(`{"Level":2.5,`+smallProblem[1:])); len(got) != 1 || got[0].Column != "2.5" {
		t.Errorf("a column gives %v", got)
	}
}

func TestBadProblemCostsOneRecord(t *testing.T) {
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
		`{"primary":[["row",1]],"options":[]}`:                        "must be a string or a whole number",
		`{"primary":["a"],"options":["a"]}`:                           "a list of such lists",
		`{"primary":["a"],"options":[["a"],`:                          "cut short",
		`{"primary":["a"],"more":`:                                    "cut short",
		`{"primary":["a`:                                              "cut short",
		`{"primary":["` + strings.Repeat("a", MaxRecord+1) + `"]}`:    "longer than the limit",
		`{"more":` + strings.Repeat("[", 1000):                        "nested",
		`{` + good + `,"solution":[0,2]}`:                             `options 0 and 2 both cover the item "c"`,
		`{` + good + `,"solution":[0]}`:                               `does not cover the item "b"`,
		`{` + good + `,"solution":[]}`:                                `does not cover the item "a"`,
		`{` + good + `,"solution":[0,0]}`:                             "option 0 twice",
		`{` + good + `,"solution":[null,1]}`:                          "numbers of the chosen options",
		`{` + good + `,"solution":[0,3]}`:                             "there is no option 3",
		`{` + good + `,"solution":[["a","c"],["b"]]}`:                 "numbers of the chosen options",
		`{` + good + `,"capacity":{"c":2}}`:                           `"capacity" lists numbers or items`,
		`{"problem":{` + good + `},"most":{"c":2}}`:                   `"most" beside the problem`,
		`{` + good + `,"costs":[1,2.5,1]}`:                            `"costs"`,
		`{` + good + `,"costs":[1,Infinity,"x"]}`:                     `"costs"`,
		`{` + good + `,"costs":["1","2"]}`:                            `"costs"`,
		`{` + good + `,"costs":[{"option":0,"cost":2}]}`:              `"costs"`,
		`{` + good + `,"costs":{"0":1}}`:                              `"costs"`,
		`{` + good + `,"more":{"forbidden":[["a","c"]]}}`:             `"more"`,
		`{` + good + `,"bounds":[{"item":"c","most":"two"}]}`:         `"bounds"`,
	} {
		input := lines(smallProblem, text, smallProblem)
		if got := readAll(t, iotest.HalfReader(strings.NewReader(input))); !slices.EqualFunc(got, []string{smallProblem, "!2: " + want, smallProblem}, matches) {
			t.Errorf("%.80s gives %.200q, want %q on line 2 alone", text, got, want)
		}
	}
}

func TestTooManyOptionsAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"a.jsonl": `{"primary":["a"],"options":[` + strings.Repeat(`["a"],`, cover.MaxCandidates+1) + "]}",
		"a.dlx":   strings.Repeat("a\n", cover.MaxCandidates+2),
	} {
		if got := entriesWith(t, Options{Name: name}, strings.NewReader(text)); len(got) != 1 || !errors.Is(got[0].Err, cover.ErrTooLarge) {
			t.Errorf("%s gives %v, want a refusal", name, got)
		}
	}
}

// FuzzProblem has each reader survive any text, and what it accepts come back from JSON as the same problem.
func FuzzProblem(f *testing.F) {
	for _, seed := range []string{smallProblem, "[" + smallProblem + ",\n" + smallProblem + "]", `{"primary":[1,"\n"],"options":[[1.0]],"x":{"y":["z"]}}`,
		"| c\na b | c\na c\nb", "c c\np edge 3 2\ne 1 2\ne 2 3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, o := range []Options{{}, {Name: "a.dlx"}, {Name: "a.col", Colours: 3}} {
			for _, e := range entriesWith(t, o, strings.NewReader(text)) {
				if e.Err != nil || e.Problem == nil || e.Problem.Cover.Candidates() > 1000 || !utf8.ValidString(text) {
					continue
				}
				back := entriesWith(t, Options{}, strings.NewReader(asJSON(e.Problem)))
				if len(back) != 1 || back[0].Err != nil || back[0].Problem.Cover.Hash() != e.Problem.Cover.Hash() || !slices.Equal(back[0].Problem.Solution, e.Problem.Solution) {
					t.Errorf("%q comes back as %s", text, fmt.Sprint(back))
				}
			}
		}
	})
}
