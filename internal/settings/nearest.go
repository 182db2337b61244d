package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// find returns the field of a key, or an error that names the nearest key.
func find(fields []field, key string) (field, error) {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		return fields[i], nil
	}
	typed := strings.ToLower(key)
	distance := func(f field) int {
		// A part of a key is nearer to it than to any other key of about its own length.
		if len(typed) > 2 && strings.Contains(f.key, typed) {
			return min(1, len(f.key)-len(typed))
		}
		return edits(typed, f.key)
	}
	nearest := slices.MinFunc(fields, func(a, b field) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(edits(typed, a.key), edits(typed, b.key)))
	})
	return field{}, fmt.Errorf("there is no setting %q: the nearest is %s", key, nearest.key)
}

// edits is the Levenshtein distance.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
