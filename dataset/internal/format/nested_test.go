package format

import (
	"slices"
	"strings"
	"testing"
)

func TestNestedValues(t *testing.T) { check(t, nestedSamples()) }

// nestedSamples write P, S and Q for the puzzle, its solution and the sparse
// one as strings, and LP and LS for the first two as lists.
func nestedSamples() []sample {
	fill := strings.NewReplacer("LP", "["+spread(puzzle, ",", "0")+"]", "LS", "["+spread(solution, ",", "0")+"]",
		"P", `"`+puzzle+`"`, "S", `"`+solution+`"`, "Q", `"`+sparse+`"`)
	var oneHot []string
	for _, cell := range blanks(puzzle, "0") {
		oneHot = append(oneHot, "["+spread(strings.Repeat("0", int(cell-'0'))+"1"+strings.Repeat("0", int('9'-cell)), ",", "")+"]")
	}
	samples := []sample{
		reads("splits", `{"train": [{"puzzle": P}, {"puzzle": Q}], "test": [{"puzzle": P, "solution": S}]}`, puzzle, sparse, pair),
		reads("splits of strings", `{"count": 3, "puzzles": [P, Q], "hard": [Q, P]}`, puzzle, sparse, sparse, puzzle),
		reads("splits of columns", `{"a": {"puzzle": [P, Q], "solution": [S, null]}, "b": {"puzzle": [P], "solution": [S]}}`, pair, sparse, pair),
		reads("columns by index", `{"puzzle": {"0": P, "1": null, "2": Q}, "rating": {"0": 1, "1": 2, "2": 3}}`, puzzle+" 1", "!1: empty", sparse+" 3"),
		reads("rows by index", `{"0": {"puzzle": P, "solution": S}, "1": {"puzzle": null}, "2": {"puzzle": Q}}`, pair, "!1: ", sparse),
		reads("split", `{"columns": ["solution", "puzzle"], "index": [0, 1], "data": [[S, P], [null, Q]]}`, pair, sparse),
		reads("table", `{"schema": {"fields": [{"name": "puzzle", "type": "string"}]}, "data": [{"index": 0, "puzzle": P}]}`, puzzle),
		reads("ids", `{"a": P, "b": Q}`, puzzle, sparse),
		reads("pairs", `[[P, S], [7, S, P, "easy"], [LP, LS], [Q, null]]`, pair, pair, pair, sparse),
		reads("pairs on lines", lines(`[P, S]`, `[LP, LS]`, `(P, S)`), pair, pair, pair),
		reads("a pair with a bad puzzle", `[["`+puzzle[1:]+`", S], [P, S]]`, "!1: 80 cells", pair),
		reads("puzzles, then solutions", `[[P, P], [S, S]]`, "!1: one to one"),
		reads("columns of unequal length", `{"puzzles": [P, P, Q], "solutions": [S, S]}`, "!1: one to one"),
		reads("a NaN in an array", `[{"puzzle": P, "rating": NaN}, {"puzzle": Q, "rating": -Infinity},]`, puzzle, sparse),
		reads("a record in a record", `{"row_idx": 0, "row": {"puzzle": P, "solution": S}}`, pair),
		reads("a solution beside a record", `{"puzzle": {"id": 1, "grid": P}, "solution": S}`, pair),
		reads("puzzles as keys", `{P: S, Q: null}`, pair, sparse),
		reads("a key twice", `{"puzzle": P, "puzzle": Q}`, "!1: two fields"),
		reads("groups with the names of fields", `{"train": [P, Q], "difficulty": {"easy": [P], "hard": [Q]}}`, puzzle, sparse, puzzle, sparse),
		reads("one good puzzle", `{"puzzles": [P, "123"]}`, puzzle, "!1: 3 cells"),
		reads("a puzzle and its rules", `[Q, "diagonal"]`, sparse+" diagonal"),
		reads("a list of the givens", `{"grid": S, "givens": [0,1,4,9,12,13,14,19,20,25,27,31,35,36,39,41,44]}`, "!1: a list of cells"),
		reads("a chat", `{"input": [{"role": "user", "content": P}], "ideal": S}`, "!1: a chat"),
		reads("one-hot", "[["+strings.Join(oneHot, ",")+"]]", "!1: one-hot"),
	}
	for i := range samples {
		samples[i].input = fill.Replace(samples[i].input)
	}
	return samples
}

func TestLongListsStream(t *testing.T) {
	const n = 25_000 // more than is held to see whether the list is one record
	got := readAll(t, strings.NewReader("["+strings.Repeat(`"`+puzzle+`",`, n)+"]"))
	if len(got) != n || got[0] != puzzle || got[n-1] != puzzle {
		t.Errorf("%d entries, from %s to %s", len(got), got[0], got[len(got)-1])
	}
}

func TestLongListsDoNotPassSolutionsForPuzzles(t *testing.T) {
	const pairs = 200
	input := strings.Repeat("["+spread(puzzle, ",", "0")+"],["+spread(solution, ",", "")+"],", pairs)
	expect(t, "["+input+"]", slices.Repeat([]string{puzzle, "!1: one to one"}, pairs)...)
}
