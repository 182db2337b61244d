package main

import (
	"slices"
	"strings"
	"testing"
)

func TestItPrintsOneOfTheFourSolutions(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	// They are the reflections of one.
	if got := strings.Join(strings.Fields(out.String())[:8], ""); !slices.Contains([]string{"35718246", "46718235", "53281764", "64281753"}, got) {
		t.Errorf("got %s", out.String())
	}
}
