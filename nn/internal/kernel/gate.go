package kernel

func spreadAndGatePlain(joins Joins, gated, z, messages Matrix, p, y []float32, inputs, x, w Matrix) {
	for i := range z.Rows {
		row, perBelief, perNoise := z.Row(i), inputs.Data[:z.Cols], inputs.Data[z.Cols:]
		for j := range row {
			row[j] = p[i]*perBelief[j] + y[i]*perNoise[j]
		}
		for _, joined := range joins.Of(i) {
			addScaledPlain(row, messages.Row(int(joined)), 1)
		}
	}
	MulAdd(z, z, x, w)
	for i := range z.Rows {
		row, left, right := gated.Row(i), z.Row(i), z.Row(i)[gated.Cols:]
		for j := range row {
			row[j] = max(left[j], 0) * right[j]
		}
	}
}

func gateBackPlain(dz, gated, z, d, w Matrix) {
	dGated := gated
	Mul(dGated, d, w)
	for i := range z.Rows {
		dRow, row, result := dz.Row(i), z.Row(i), gated.Row(i)
		for left, d := range dGated.Row(i) {
			right := gated.Cols + left
			dRow[left], dRow[right], result[left] = 0, 0, 0
			if row[left] > 0 {
				dRow[left], dRow[right], result[left] = d*row[right], d*row[left], row[left]*row[right]
			}
		}
	}
}

func spreadBackPlain(joins Joins, dMessages Matrix, dp []float32, dz Matrix, v []float32) {
	dotPlain(dp, dz, v)
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addScaledPlain(dMessages.Row(int(row)), dz.Row(i), 1)
		}
	}
}
