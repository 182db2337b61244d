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

func averagePlain(joins Joins, dst, scales, x Matrix, shares []float32) {
	weighPlain(joins, dst, x, shares)
	for i := range joins.Len() {
		total := float32(1e-30) // for a node without joins
		for _, share := range shares[joins.Starts[i]:joins.Starts[i+1]] {
			total += share
		}
		for j := range dst.Row(i) {
			dst.Row(i)[j] /= total
			scales.Row(i)[j] = 1 / total
		}
	}
}

func attendBackPlain(joins Joins, dx, dSource, dTarget, dy, y, scales, x Matrix, shares, source, target []float32) {
	clear(dTarget.Data)
	for i := range joins.Len() {
		for k, row := range joins.Of(i) {
			for j, value := range x.Row(int(row)) {
				part := dy.Row(i)[j] * scales.Row(i)[j] * shares[int(joins.Starts[i])+k]
				dScore := leak((value-y.Row(i)[j])*part, source[row]+target[i], attentionSlope)
				dx.Row(int(row))[j] += part
				dSource.Row(int(row))[j] += dScore
				dTarget.Row(i)[j] += dScore
			}
		}
	}
}
