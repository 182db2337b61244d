package nn

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/sudokugnn/sudokugnn/nn/internal/values"
	"github.com/sudokugnn/sudokugnn/nn/ops"
)

func TestTapeInPlaceAgreesWithRunAll(t *testing.T) {
	for _, withRead := range []bool{false, true} {
		g, data := gorgonia.NewGraph(), []float32{1, -2, 3, 4}
		x := newInput(g, "x", data, 2, 2)
		square := gorgonia.Must(gorgonia.Mul(x, x))
		shifted := gorgonia.Must(gorgonia.Add(square, gorgonia.NewConstant(float32(1))))
		loss := gorgonia.Must(gorgonia.Sum(gorgonia.Must(gorgonia.Rectify(shifted))))
		if withRead {
			gorgonia.Read(square, new(gorgonia.Value))
		}
		gradients, err := gorgonia.Grad(loss, x)
		if err != nil {
			t.Fatal(err)
		}
		results := func(run func() error) []float32 {
			if err := run(); err != nil {
				t.Fatalf("with Read %v: %v", withRead, err)
			}
			return slices.Concat(values.Floats(loss.Value()), values.Floats(gradients[0].Value()))
		}
		inPlace, plain, err := newTape(g)
		if err != nil {
			t.Fatal(err)
		}
		for _, first := range []float32{1, 5, -3} {
			data[0] = first
			if got, want := results(inPlace), results(plain); !slices.Equal(got, want) {
				t.Errorf("with Read %v: got %v, want %v", withRead, got, want)
			}
		}
	}
}

func TestTapeRunsOnTheCallersGoroutine(t *testing.T) {
	g, stack := gorgonia.NewGraph(), ""
	op := ops.Func{Name: "trace", Forward: func([]float32, [][]float32) { stack = string(debug.Stack()) }}
	gorgonia.Must(op.Apply(newInput(g, "x", []float32{1}, 1)))
	inPlace, _, err := newTape(g)
	if err != nil {
		t.Fatal(err)
	}
	if err := inPlace(); err != nil || !strings.Contains(stack, "testing.tRunner") {
		t.Errorf("error %v, on the stack\n%s", err, stack)
	}
}
