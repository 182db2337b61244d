package graph

import (
	"maps"
	"testing"
)

func TestMarksStandApart(t *testing.T) {
	for terms, want := range map[string]map[string][2]float64{
		// A number stands before the first cell as written.
		"sum=6:r1c2r2c1 sum=7:r4c3r3c4 sandwich=2:r2c4r2c3r2c2r2c1": {"6": {2.5, -0.5}, "7": {1.5, 4.5}, "2": {4.5, 1.5}},
		// Where that place is taken it stands at the other end, and failing that, on its cells.
		"sum=6:r1c2r2c1 sandwich=2:r1c3r2c3r3c3r4c3":                             {"6": {-0.5, 2.5}, "2": {2.5, -0.5}},
		"sum=6:r1c2r2c1 sandwich=2:r1c3r2c3r3c3r4c3 sandwich=3:r3c1r3c2r3c3r3c4": {"Σ6": {1.5, 0.23}, "2": {2.5, -0.5}, "3": {-0.5, 2.5}},
		// Marks on one border stand along it.
		"sum=5:r1c1r1c2":                {"V": {1, 0.5}},
		"sum=5:r1c1r1c2 white=r1c1r1c2": {"V": {1, 0.35}, "dot": {1, 0.66}},
		"sum=5:r1c1r2c1 white=r1c1r2c1": {"V": {0.35, 1}, "dot": {0.66, 1}},
	} {
		g, err := NewVariant(4, terms)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string][2]float64{}
		for _, shape := range g.Shapes(terms) {
			if shape.Text != "" {
				got[shape.Text] = shape.Points[0]
			} else if shape.Stroke == black {
				got["dot"] = shape.Points[0]
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", terms, got, want)
		}
	}
}
