package kernel

import (
	"fmt"
	"testing"
)

func TestProductsOfKnownMatrices(t *testing.T) {
	a, b := View([]float32{1, 2, 3, 4, 5, 6}, 2, 3), View([]float32{1, 0, 0, 1, 2, 2}, 3, 2)
	c := NewMatrix(2, 2)
	MulAdd(c, View([]float32{10, 20}, 1, 2), a, b)
	if got := fmt.Sprint(c.Data); got != "[17 28 26 37]" {
		t.Errorf("MulAdd gave %s", got)
	}
	var transposed Matrix
	transposed.SetTranspose(a)
	AddOuter(c, transposed, b)
	if got := fmt.Sprint(c.Data); got != "[24 36 42 54]" {
		t.Errorf("AddOuter gave %s", got)
	}
}

func TestTransposeAtEveryRemainderOfRows(t *testing.T) {
	var got Matrix
	for rows := range 10 {
		src := NewMatrix(rows, 3)
		for i := range src.Data {
			src.Data[i] = float32(i + 100*rows)
		}
		got.SetTranspose(src)
		for i, want := range src.Data {
			if got.Row(i % 3)[i/3] != want {
				t.Fatalf("%v became %v", src, got)
			}
		}
	}
}

func TestMismatchedShapesPanicBeforeAnyAssemblyRuns(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Mul(NewMatrix(2, 16), NewMatrix(2, 3), NewMatrix(4, 16))
}
