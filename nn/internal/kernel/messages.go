package kernel

import "math"

func sumPlain(joins Joins, dst, x Matrix, scale float32) {
	clear(dst.Data)
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addScaledPlain(dst.Row(i), x.Row(int(row)), scale)
		}
	}
}

func weighPlain(joins Joins, dst, x Matrix, weight []float32) {
	clear(dst.Data)
	for i := range joins.Len() {
		for k, row := range joins.Of(i) {
			addScaledPlain(dst.Row(i), x.Row(int(row)), weight[int(joins.Starts[i])+k])
		}
	}
}

func maxPlain(joins Joins, dst, x Matrix) {
	for i := range joins.Len() {
		for j := range dst.Cols {
			top := float32(-math.MaxFloat32)
			for _, row := range joins.Of(i) {
				top = max(top, x.Row(int(row))[j])
			}
			dst.Row(i)[j] = top
		}
	}
}

func maxBackPlain(joins Joins, dx, dy, y, x Matrix) {
	for i := range joins.Len() {
		for j, top := range y.Row(i) {
			var ties float32
			for _, row := range joins.Of(i) {
				if x.Row(int(row))[j] >= top {
					ties++
				}
			}
			for _, row := range joins.Of(i) {
				if x.Row(int(row))[j] >= top {
					dx.Row(int(row))[j] += dy.Row(i)[j] / ties
				}
			}
		}
	}
}

func pairsPlain(joins Joins, dst, a, b Matrix) {
	clear(dst.Data)
	for i := range joins.Len() {
		sum, own := dst.Row(i), a.Row(i)
		for _, row := range joins.Of(i) {
			for j, other := range b.Row(int(row)) {
				sum[j] += max(own[j]+other, 0)
			}
		}
	}
}

func pairsBackPlain(joins Joins, da, db, ownD, ownA, ownB, d, a, b Matrix) {
	clear(da.Data)
	clear(db.Data)
	// addActive adds the terms where x + y is above 0.
	addActive := func(sum, terms, x, y []float32) {
		for j, term := range terms {
			if x[j]+y[j] > 0 {
				sum[j] += term
			}
		}
	}
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addActive(da.Row(i), ownD.Row(i), ownA.Row(i), b.Row(int(row)))
			addActive(db.Row(i), d.Row(int(row)), ownB.Row(i), a.Row(int(row)))
		}
	}
}
