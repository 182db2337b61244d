package cli

import (
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

const (
	emptyFour = "................"
	// killerFour has one solution, 1234 3412 2341 4123.
	killerFour = "cage=1:r1c1 cage=5:r1c2r1c3 cage=6:r1c4r2c4 cage=7:r2c1r2c2 cage=2:r3c1 cage=4:r3c2r4c2 cage=1:r3c4"
)

func TestVariantsAreAnsweredAndCountedUnderTheirOwnRules(t *testing.T) {
	input := "puzzle,variant\n" + emptyFour + ",\n" + emptyFour + ",diagonal\n" + emptyFour + ",latin\n" + emptyFour + "," + killerFour + "\n"
	if got := run(t, input, "count", "--max", "1000"); got.stdout != "288\n48\n576\n1\n" {
		t.Errorf("got %+v", got)
	}
	got := run(t, input, "solve", "--format", "json", "--rounds", "4")
	lines := strings.Split(got.stdout, "\n")
	if len(lines) != 5 || strings.Contains(lines[0], "variant") || !strings.Contains(lines[1], `"variant":"diagonal"`) ||
		!strings.Contains(lines[3], `"variant":"`+killerFour+`","status":"solved","solution":"1234341223414123"`) {
		t.Errorf("got %+v", got)
	}
}

func TestEvalTellsEqualCellsUnderOtherRulesApart(t *testing.T) {
	table := func(variants ...string) string {
		return fileOfLines(t, "puzzle,variant\n"+emptyFour+","+strings.Join(variants, "\n"+emptyFour+","))
	}
	got := evalAsJSON(t, table("cage=3:r1c1r1c2", "cage=4:r1c1r1c2", "diagonal", "classic"), "--engine", "search", "--exclude", table("cage=3:r1c2r1c1"))
	var kinds []string
	for _, kind := range got.ByVariant {
		kinds = append(kinds, counted(kind.Solved, kind.Variant))
	}
	if got.Excluded != 1 || strings.Join(kinds, ", ") != "1 classic, 1 diagonal, 1 killer" {
		t.Errorf("got %+v", got)
	}
	plain := fileOfLines(t, emptyFour)
	if got := evalAsJSON(t, plain, "--variant", "diagonal", "--engine", "search", "--exclude", plain); got.Excluded != 1 {
		t.Errorf("--variant is for the excluded files too: got %+v", got)
	}

	t.Chdir(t.TempDir())
	mustRun(t, "eval --engine search --details a.jsonl "+table("cage=3:r1c1r1c2"))
	mustRun(t, "eval --engine search --details b.jsonl "+table("cage=4:r1c1r1c2"))
	if got := run(t, "", "compare", "a.jsonl", "b.jsonl"); got.status != exitFailed || !strings.Contains(got.stderr, "different sets") {
		t.Errorf("got %+v", got)
	}
}

func TestABoardOfPrimeSizeIsEvaluatedAndDrawn(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, command := range []string{"eval", "solve"} {
		if got := run(t, strings.Repeat(".", 25), command, "-", "--variant", "latin", "--rounds", "2", "--plot", "5.svg"); got.status != exitDone {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestGridsOfVariants(t *testing.T) {
	for terms, want := range map[string]string{
		"regions=1112132233324444": `
┌───────────┬───┐
│[1]  .   . │ . │
│   ┌───┬───┘   │
│ . │ . │ .   . │
├───┘   └───┐   │
│ .   .   . │ . │
├───────────┴───┤
│ .   .   .   . │
└───────────────┘
`,
		"cage=6:r1c2r1c3r2c2 cage=5:r3c1r4c4": `
┏━━━┯6━━┳━━━┯━━━┓
┃[1]│ . ╏ . │ . ┃
┃   │   ┠───┘   ┃
┃ . │ . ┃ .   . ┃
┣5━━┿━━━╋━━━━━━━┫
┃ . │ . ┃ .   . ┃
┠───┘   ┃   ┌*──┨
┃ .   . ┃ . │ . ┃
┗━━━━━━━┻━━━┷━━━┛
cages have their sums at the top left, and go on through broken walls (╏ ╍)
* one cage of sum 5: r3c1 r4c4
`,
		"latin diagonal house=r1c2r2c1r3c4r4c3": `
┌────────────────────┐
│╲[1]╲  . a  .  ╱ . ╱│
│  . a╲ . ╲╱ . ╱  .  │
│  .  ╱ . ╱╲ . ╲  . a│
│╱ . ╱  .    . a╲ . ╲│
└────────────────────┘
each diagonal (╲ ╱) holds every digit
house a: r1c2 r2c1 r3c4 r4c3
`,
	} {
		board, err := graph.ParseVariant("1"+emptyFour[1:], terms)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(plainGrid.appendGrid([]byte("\n"), board, board)); got != want {
			t.Errorf("%s: got%s", terms, got)
		}
	}
}

func TestStepsNameAGuessAboutACage(t *testing.T) {
	puzzle, err := graph.ParseVariant(emptyFour, killerFour)
	if err != nil {
		t.Fatal(err)
	}
	steps := stepPrinter{record: dataset.Record{Puzzle: puzzle}}
	p, index := puzzle.Problem(), 0
	for puzzle.Graph().CandidateOf(p.Candidate(index)) != (graph.Candidate{Cell: 1, Digits: 0b1001}) {
		index++
	}
	if got := steps.describe(state.Guess{Candidate: p.Candidate(index), Not: true}); got != "the 5 cage at r1c2 is not 1+4" {
		t.Errorf("got %q", got)
	}
}
