package format

import (
	"math"
	"slices"
	"strings"
)

// arrange finds the layout of a block, and returns the rows that belong to
// grids: without labels, rulers, borders and spacers.
func arrange(block, solid []row) (layout, []row) {
	l := chooseLayout(solid)
	if l.fits < len(solid) {
		if bare := withoutLabels(solid); len(bare) > 1 {
			if labelled := chooseLayout(bare); labelled.fits > l.fits {
				labelled.fits += len(solid) - len(bare)
				return labelled, bare
			}
		}
	}
	if l.fits == 0 {
		return l, solid
	}
	rows := dropRows(block, func(_ int, r row) bool {
		if !r.unsure {
			return false
		}
		_, err := l.cells(r)
		if err != nil || len(r.groups) == 0 {
			return err != nil || slices.ContainsFunc(solid, row.hasBlank)
		}
		return !slices.ContainsFunc(solid, func(other row) bool { return strings.Contains(other.text, r.groups[0][:1]) })
	})
	if len(rows) == l.size+1 && isRuler(rows[0]) {
		return l, rows[1:]
	}
	return l, withoutSpacers(rows, l.size)
}

// dropRows turns some rows into gaps.
func dropRows(rows []row, drop func(int, row) bool) (kept []row) {
	gap := 0
	for i, r := range rows {
		if drop(i, r) {
			gap += r.gap + 1
			continue
		}
		r.gap, gap = r.gap+gap, 0
		kept = append(kept, r)
	}
	return kept
}

// withoutSpacers drops the rows of blanks that lie around and between grids, if
// it is certain which those are.
func withoutSpacers(rows []row, size int) []row {
	if len(rows) <= size {
		return rows
	}
	solid := dropRows(rows, func(_ int, r row) bool { return r.unsure })
	boxRows, _ := graphOf(size).Box()
	if len(solid)%size == 0 && !slices.ContainsFunc(paragraphs(solid), func(n int) bool { return n%boxRows != 0 }) {
		return solid
	}
	before, after := margins(len(rows), func(i int) bool { return rows[i].unsure })
	if start, sure := locate(len(rows), size, before, after); sure {
		return rows[start : start+size]
	}
	spaced := dropRows(rows, func(i int, r row) bool { return i%(size+1) == size && r.unsure })
	mayLead := rows[0].unsure && len(rows)%(size+1) == 0 // the spacers may lie above the grids instead
	if len(spaced)%size == 0 && len(rows)-len(spaced) == len(rows)/(size+1) && !mayLead {
		return spaced
	}
	return rows
}

// paragraphs returns the lengths of the runs of rows between gaps.
func paragraphs(rows []row) (lengths []int) {
	for i, r := range rows {
		if i == 0 || r.gap > 0 {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

// widestGap returns the last row with the widest gap above it, or 0 if the gaps
// between rows are all alike.
func widestGap(rows []row) (widest int) {
	narrowest := math.MaxInt
	for i := 1; i < len(rows); i++ {
		narrowest = min(narrowest, rows[i].gap)
		if widest == 0 || rows[i].gap >= rows[widest].gap {
			widest = i
		}
	}
	if rows[widest].gap == narrowest {
		return 0
	}
	return widest
}
