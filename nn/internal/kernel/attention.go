package kernel

import "math"

const attentionSlope = 0.2

func scoresPlain(joins Joins, scores, source, target []float32) {
	for i := range joins.Len() {
		own, top := scores[joins.Starts[i]:joins.Starts[i+1]], float32(-math.MaxFloat32)
		for k, row := range joins.Of(i) {
			sum := source[row] + target[i]
			own[k] = leak(sum, sum, attentionSlope)
			top = max(top, own[k])
		}
		for k := range own {
			own[k] -= top
		}
	}
}

func averagePlain(joins Joins, dst, x Matrix, shares []float32) {
	for i := range joins.Len() {
		own, total := shares[joins.Starts[i]:joins.Starts[i+1]], float32(0)
		for _, share := range own {
			total += share
		}
		for k := range own {
			own[k] /= total
		}
	}
	weighPlain(joins, dst, x, shares)
}

func attendBackPlain(joins Joins, dx Matrix, dSource, dTarget []float32, dy, y, x Matrix, shares, source, target []float32) {
	clear(dTarget)
	for i := range joins.Len() {
		mean := inner(dy.Row(i), y.Row(i))
		for k, row := range joins.Of(i) {
			share := shares[int(joins.Starts[i])+k]
			addScaledPlain(dx.Row(int(row)), dy.Row(i), share)
			dScore := leak((inner(dy.Row(i), x.Row(int(row)))-mean)*share, source[row]+target[i], attentionSlope)
			dSource[row] += dScore
			dTarget[i] += dScore
		}
	}
}
