package plots

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

var keep = flag.String("keep", "", "a `folder` in which to leave each figure as a PNG, to look at")

// expectTexts checks that a figure is well-formed SVG that has each of some texts.
func expectTexts(t *testing.T, name string, figure Figure, want ...string) {
	t.Helper()
	if *keep != "" {
		if err := figure.Save(filepath.Join(*keep, name+".png")); err != nil {
			t.Fatal(err)
		}
	}
	var svg bytes.Buffer
	if err := figure.encodeSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil || strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
		t.Fatalf("%s is broken, or has a number that is not finite: %v", name, err)
	}
	for _, text := range want {
		if !slices.ContainsFunc(parsed.Texts, func(got string) bool { return strings.Contains(got, text) }) {
			t.Errorf("%s lacks %q among %q", name, text, parsed.Texts)
		}
	}
}

func untrained(t *testing.T, name string) nn.Model {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: name, Hidden: 16}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func parse(t *testing.T, line string) graph.Board {
	t.Helper()
	board, err := graph.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestSaveWritesTheFormatOfTheExtension(t *testing.T) {
	figure, dir := Board(infer.Result{Puzzle: graph.Classic().Empty()}), t.TempDir()
	saved := func(name string) []byte {
		if err := figure.Save(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(filepath.Join(dir, name))
		return content
	}
	if config, err := png.DecodeConfig(bytes.NewReader(saved("board.PNG"))); err != nil || config.Width != int(figure.width.Dots(dotsPerInch)) {
		t.Errorf("got %+v, %v", config, err)
	}
	if svg := saved("board.svg"); !bytes.Contains(svg, []byte("<svg")) || !bytes.Contains(svg, []byte("sans-serif")) {
		t.Errorf("got %.200s", svg)
	}
	if err := figure.Save(filepath.Join(dir, "board.pdf")); err == nil {
		t.Error("a PDF was not refused")
	}
}

func TestBoardTiles(t *testing.T) {
	result := infer.Result{Puzzle: parse(t, ".23434122143432."), Prediction: parse(t, "1234341221434322"), Beliefs: make([]float32, 64)}
	result.Beliefs[0], result.Beliefs[15*4+1] = 1, 0.5
	tiles := boardTiles(result)
	for cell, want := range map[int]tile{
		0:  {fill: sky, label: "1"},
		14: {fill: grey, label: "2", bold: true},
		15: {fill: shade(0.5), label: "2", underlined: true},
	} {
		if tiles[cell] != want {
			t.Errorf("cell %d: got %+v, want %+v", cell, tiles[cell], want)
		}
	}
}

func TestBoardTellsHowSolvingEnded(t *testing.T) {
	var puzzle string
	for record, err := range dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		puzzle = record.Puzzle.String()
	}
	for i, c := range []struct {
		puzzle string
		engine infer.Engine
		want   []string
	}{
		{puzzle, infer.Hybrid, []string{"Solved by search, after the network's 4 rounds", "confidence"}},
		{puzzle, infer.Branch, []string{"Not solved in 4 rounds", "clashes with a peer"}},
		{"1234341221434321", infer.Rollout, []string{"Solved by the network (rollout) in 1 round"}},
		{"11" + strings.Repeat(".", 34), infer.Hybrid, []string{"Invalid", "clashes with a peer"}},
		{"12....3...4.....", infer.Hybrid, []string{"No solution exists"}},
		{"P" + strings.Repeat(".", 624), infer.Search, []string{"Solved by search", "other solutions exist"}},
	} {
		solver, err := infer.NewSolver(untrained(t, nn.RecurrentName), infer.Options{Engine: c.engine, Rounds: 4})
		if err != nil {
			t.Fatal(err)
		}
		result, err := solver.Solve(t.Context(), parse(t, c.puzzle))
		if err != nil {
			t.Fatal(err)
		}
		expectTexts(t, fmt.Sprint("board", i), Board(result), c.want...)
	}
}

func TestBoardOfAVariant(t *testing.T) {
	puzzle, err := graph.ParseVariant("................", "diagonal cage=7:r1c2r1c3 cage=5:r3c1r4c4 house=r1c2r2c1r3c4r4c3")
	if err != nil {
		t.Fatal(err)
	}
	result := infer.Result{Puzzle: puzzle, Status: infer.GaveUp, Prediction: puzzle.With(1, 1).With(2, 2).With(8, 4)}
	expectTexts(t, "variant", Board(result), "7", "*", "each diagonal", "house a: r1c2 r2c1", "cage of sum 5: r3c1 r4c4", "breaks a rule")
	if tiles := boardTiles(result); !tiles[1].underlined || !tiles[2].underlined || tiles[8].underlined {
		t.Errorf("only the cage that misses its sum is at fault: got %+v", tiles)
	}
}

func TestEvaluationOfEveryKindOfReport(t *testing.T) {
	for i, c := range []struct {
		model  string
		engine infer.Engine
		size   int
		want   []string
	}{
		{nn.RecurrentName, infer.Branch, 9, []string{"0% within 20 rounds", "5 puzzles of 9x9"}},
		{nn.RecurrentName, infer.Hybrid, 16, []string{"0% within 20 rounds", "with its exact search"}},
		{nn.GCNName, infer.Rollout, 9, []string{"0% within 1 round"}},
		{nn.RecurrentName, infer.Search, 4, []string{"5 puzzles of 4x4, engine search", "100"}},
	} {
		records := dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 5, Size: c.size, Difficulty: dataset.Easy})
		report, err := eval.Run(t.Context(), untrained(t, c.model), records, eval.Options{Name: "test.csv", Engine: c.engine, Rounds: 20})
		if err != nil {
			t.Fatal(err)
		}
		figure, err := Evaluation(report)
		if err != nil {
			t.Fatal(err)
		}
		expectTexts(t, fmt.Sprint("evaluation", i), figure, c.want...)
	}
	if _, err := Evaluation(eval.Report{}); err == nil {
		t.Error("an empty report was drawn")
	}
}

func TestTheMapShowsTheCommonestSizeCellByCell(t *testing.T) {
	cells := eval.CellMap{Size: 4, Blank: make([]int, 16), Correct: make([]int, 16)}
	cells.Blank[0], cells.Correct[0], cells.Blank[1], cells.Correct[1] = 1000, 999, 4, 3
	figure, err := Evaluation(eval.Report{
		BySize: []eval.SizeScore{{Size: 4, Score: eval.Score{Puzzles: 1000}}, {Size: 9, Score: eval.Score{Puzzles: 1}}},
		ByCell: []eval.CellMap{cells, {Size: 9}},
	})
	if err != nil {
		t.Fatal(err)
	}
	expectTexts(t, "map", figure, "1000 puzzles of 4x4", "99", "75", "70%", "never blank")
}

func TestTrainingOfManyRunsAndOfOnePoint(t *testing.T) {
	var runs []Run
	for _, name := range []string{"runs/a", "runs/<b> & c", strings.Repeat("long/", 40) + "end", "d"} {
		run := Run{Name: name, Seeds: make([][]train.Metric, 1)}
		for i := 1; i <= 100; i++ {
			left := math.Exp(-float64(i) / float64(10+20*len(runs)))
			metric := train.Metric{Step: 300 * i, Seconds: float64(i), Loss: 2 * left, CellAccuracy: 1 - 0.8*left}
			if i%10 == 0 {
				metric.Validation = &train.Validation{CellAccuracy: 1 - left/2, PuzzleAccuracy: 1 - left}
			}
			run.Seeds[0] = append(run.Seeds[0], metric)
		}
		runs = append(runs, run)
	}
	expectTexts(t, "training", Training(runs, Step), "runs/a", "runs/<b> & c", "long/end", "…", "30,000", "On held-out puzzles")
	evolved := Run{"nbp", [][]train.Metric{{{Step: 1, Solved: new(0.5), Validation: &train.Validation{MeanRounds: 40}}}}}
	expectTexts(t, "nbp", Training([]Run{evolved}, Step), "Attempts solved", "Mean rounds")
	expectTexts(t, "point", Training([]Run{{"new", [][]train.Metric{{{Step: 1}}}}}, Seconds), "seconds", "No run has been validated yet")
}

func TestAnAxisEndsOnARoundNumberPastItsData(t *testing.T) {
	for top, want := range map[float64]string{0.023: "0.025", 2.2: "2.5", 7: "8", 31000: "40,000", 100: "100", math.Inf(-1): "0.001"} {
		axis := plot.Axis{Max: top}
		spanFromZero(&axis, 0.001)
		if ticks := axis.Tick.Marker.Ticks(0, 0); ticks[len(ticks)-1].Label != want || axis.Max < top {
			t.Errorf("data up to %v: got %v, want an end at %s", top, ticks, want)
		}
	}
}

func TestSeedsAreJoinedWhereAllOfThemReach(t *testing.T) {
	got := meanOf([][]point{
		{exactPoint(1, 0), exactPoint(2, 4), exactPoint(4, 8), exactPoint(9, 9)},
		{exactPoint(2, 2), exactPoint(3, 6), exactPoint(4, 6)},
	})
	if want := []point{{2, 3, 2, 4}, {3, 5, 4, 6}, {4, 7, 6, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSharesAgainstTime(t *testing.T) {
	seeds := []Solved{{Puzzles: 4, Seconds: []float64{0.002, 0.03}}, {Puzzles: 4, Seconds: []float64{0.004, 0.005, 0.7}}}
	curves := []Curve{{"network", seeds}, {"none solved", []Solved{{Puzzles: 4}}}}
	expectTexts(t, "time", Evaluations(curves, Seconds), "4 puzzles", seedsNote, "1ms", "100ms", "1s", "none solved")
	expectTexts(t, "nothing", Evaluations(curves[1:], Seconds), "4 puzzles")
}

func plantedAnswer(tb testing.TB, size int) (result infer.Result) {
	tb.Helper()
	for record, err := range dataset.Generate(tb.Context(), dataset.GenerateOptions{Count: 1, Size: size, Difficulty: dataset.Planted, Variant: "classic"}) {
		if err != nil {
			tb.Fatal(err)
		}
		result = infer.Result{Puzzle: record.Puzzle, Solution: record.Solution, Status: infer.Solved, Engine: infer.Search}
	}
	return result
}

func TestLargeBoardHasNumbers(t *testing.T) {
	expectTexts(t, "large", Board(plantedAnswer(t, 49)), "Solved by search", "49", "26")
}

func BenchmarkBoard(b *testing.B) {
	for _, size := range []int{9, 49, 100} {
		figure := Board(plantedAnswer(b, size))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if err := figure.encodePNG(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
