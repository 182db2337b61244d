package kernel

import "slices"

func subtractMaxPlain(dst, x Matrix) {
	for i := 0; i < x.Rows && x.Cols > 0; i++ {
		top := slices.Max(x.Row(i))
		for j, value := range x.Row(i) {
			dst.Row(i)[j] = value - top
		}
	}
}

func sumTargetsPlain(products, weights []float32, x, targets Matrix) {
	for i := range x.Rows {
		products[i], weights[i] = 0, 0
		for j, target := range targets.Row(i) {
			if target != 0 {
				products[i] += target * x.Row(i)[j]
				weights[i] += target
			}
		}
	}
}

func crossEntropyBackPlain(dx, powers, targets Matrix, totals, weights []float32, scale float32) {
	for i := range dx.Rows {
		for j, power := range powers.Row(i) {
			dx.Row(i)[j] = scale * (power*(weights[i]/totals[i]) - targets.Row(i)[j])
		}
	}
}
