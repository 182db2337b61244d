package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

// checkReach disturbs each cell in turn, and wants exactly it and its peers to change.
// The outputs have equally many values for each cell.
func checkReach(t *testing.T, g *graph.Graph, outputs func(disturbed int) []float32) {
	t.Helper()
	before := outputs(-1)
	width := len(before) / g.Cells()
	for disturbed := range g.Cells() {
		after, peers := outputs(disturbed), slices.Collect(g.Peers(disturbed))
		for cell := range g.Cells() {
			changed := !slices.Equal(before[cell*width:][:width], after[cell*width:][:width])
			if want := cell == disturbed || slices.Contains(peers, cell); changed != want {
				t.Fatalf("disturbing %s changed %s: %v, want %v", g.CellName(disturbed), g.CellName(cell), changed, want)
			}
		}
	}
}

func TestOneRoundReachesACellAndItsPeersOnly(t *testing.T) {
	model := testRecurrent(8)
	for _, g := range []*graph.Graph{
		must(graph.OfSize(6)), graph.Classic(), must(graph.NewVariant(9, "diagonal windoku")),
		must(graph.NewVariant(5, "latin")), must(graph.NewVariant(4, "regions=1112133243324442")),
	} {
		size := g.Size()
		checkReach(t, g, func(disturbed int) []float32 {
			s := randomState(model, g.Empty())
			if disturbed >= 0 {
				slices.Reverse(hiddenOf(s).Slice(disturbed*size, (disturbed+1)*size).Data)
				believe(model, s)
			}
			return hiddenOf(Rounds(model, s, 1)).Data
		})
	}
}

// oneLayer is a single graph convolution.
type oneLayer struct{}

func (oneLayer) Name() string { return "one layer" }

func (oneLayer) Tensors(*graph.Graph) []TensorSpec {
	return []TensorSpec{{Name: "weight", Shape: []int{10, 10}, Deviation: 1}, {Name: "bias", Shape: []int{10}, Mean: 5}}
}

func (oneLayer) Logits(g *graph.Graph, x *gorgonia.Node, w gorgonia.Nodes) (*gorgonia.Node, error) {
	b := ops.New(g, w)
	return b.Result(b.Linear(b.Propagate(x), b.Weight("weight"), b.Weight("bias")))
}

func TestOneGCNLayerReachesACellAndItsPeersOnly(t *testing.T) {
	g := graph.Classic()
	model, err := NewFeedForward(oneLayer{}, g, 1)
	if err != nil {
		t.Fatal(err)
	}
	checkReach(t, g, func(disturbed int) []float32 {
		if disturbed < 0 {
			return Logits(t, model, g.Empty())
		}
		return Logits(t, model, g.Empty().With(disturbed, 3))
	})
}

// shuffledLines permutes the bands, and the lines within each.
func shuffledLines(rng *rand.Rand) (lines []int) {
	for _, band := range rng.Perm(3) {
		for _, line := range rng.Perm(3) {
			lines = append(lines, 3*band+line)
		}
	}
	return lines
}

func TestRecurrentRespectsTheSymmetriesOfSudoku(t *testing.T) {
	model, puzzle, rng := testRecurrent(16), PuzzleOf(EasyLesson(t)), rand.New(rand.NewPCG(5, 6))
	think := func(puzzle graph.Board) ([]float32, float64) {
		s := Rounds(model, model.Start(puzzle), 4)
		return s.Beliefs(), model.NewJudge().Blame(s, nil)
	}
	beliefs, dead := think(puzzle)
	for trial := range 8 {
		rows, cols, digits := shuffledLines(rng), shuffledLines(rng), rng.Perm(9)
		moved, want := puzzle.Graph().Empty(), make([]float32, len(beliefs))
		for cell := range 81 {
			row, col := rows[cell/9], cols[cell%9]
			if trial%2 == 1 {
				row, col = col, row
			}
			if given := puzzle.At(cell); given != 0 {
				moved = moved.With(9*row+col, uint8(digits[given-1]+1))
			}
			for from, to := range digits {
				want[(9*row+col)*9+to] = beliefs[cell*9+from]
			}
		}
		got, gotDead := think(moved)
		CheckClose(t, "beliefs", got, want, 1e-4)
		if math.Abs(gotDead-dead) > 1e-4*dead {
			t.Errorf("dead is %v, want %v", gotDead, dead)
		}
	}
}
