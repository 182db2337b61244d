package optim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/optim"
)

// firstStep returns the weights, zero before, after a step at rate 1.
func firstStep(t *testing.T, spec nn.TensorSpec, optimizer string, gradient func(row, col int) float32) func(row, col int) float64 {
	t.Helper()
	weights, err := nn.NewWeights([]nn.TensorSpec{spec}, 0)
	if err != nil {
		t.Fatal(err)
	}
	settings := optim.DefaultSettings(weights)
	settings.Optimizer = optimizer
	o, err := optim.New(weights, settings)
	if err != nil {
		t.Fatal(err)
	}
	flat, cols := make([]float32, spec.Size()), spec.Shape[1]
	for i := range flat {
		flat[i] = gradient(i/cols, i%cols)
	}
	if err := o.Step(flat, 1, 1); err != nil {
		t.Fatal(err)
	}
	return func(row, col int) float64 { return float64(weights.Data[row*cols+col]) }
}

func TestMuonTakesMatricesOfAnyShape(t *testing.T) {
	random := func(row, col int) float32 {
		return float32(rand.New(rand.NewPCG(uint64(row), uint64(col))).NormFloat64())
	}
	for _, shape := range [][2]int{{1, 7}, {3, 50}, {16, 64}} {
		rows, cols := shape[0], shape[1]
		wide := firstStep(t, nn.TensorSpec{Name: "w", Shape: []int{rows, cols}, MuonRate: 1}, nn.Muon, random)
		tall := firstStep(t, nn.TensorSpec{Name: "w", Shape: []int{cols, rows}, MuonRate: 1}, nn.Muon, func(row, col int) float32 { return random(col, row) })
		for row := range rows {
			var squares, along float64
			for col := range cols {
				if math.Abs(wide(row, col)-tall(col, row)) > 1e-3 {
					t.Fatalf("%v: %v for the wide matrix, and %v for its transpose", shape, wide(row, col), tall(col, row))
				}
				squares, along = squares+wide(row, col)*wide(row, col), along+wide(row, col)*float64(random(row, col))
			}
			if size := math.Sqrt(squares / float64(cols)); size < 0.13 || size > 0.25 || along >= 0 {
				t.Errorf("%v: row %d moved by %v a weight, and %v along the gradient", shape, row, size, along)
			}
		}
	}
}

func TestTheChoiceOfOptimizerOverridesTheTensors(t *testing.T) {
	// Adam's first step is the sign of the gradient. Muon's is smaller.
	for optimizer, muonRate := range map[string]float32{nn.Adam: 1, nn.Muon: 0} {
		moved := firstStep(t, nn.TensorSpec{Name: "w", Shape: []int{4, 4}, MuonRate: muonRate}, optimizer, func(_, _ int) float32 { return 0.1 })
		if isAdams := math.Abs(moved(0, 0)+1) < 1e-4; isAdams != (optimizer == nn.Adam) {
			t.Errorf("%s moved a weight by %v", optimizer, moved(0, 0))
		}
	}
}
