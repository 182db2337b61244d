package kernel

func spreadAndGatePlain(joins Joins, gated, z, messages Matrix, p, y []float32, inputs, x, w Matrix) {
	for i := range z.Rows {
		row, belief, noise := z.Row(i), p[i], y[i]
		perBelief, perNoise := inputs.Data[:len(row)], inputs.Data[len(row):][:len(row)]
		for j := range row {
			row[j] = belief*perBelief[j] + noise*perNoise[j]
		}
		addJoined(row, messages, joins.Of(i))
	}
	addAndGatePlain(gated, z, x, w)
}

func addAndGatePlain(gated, z, x, w Matrix) {
	MulAdd(z, z, x, w)
	for i := range z.Rows {
		row := gated.Row(i)
		left, right := z.Row(i)[:len(row)], z.Row(i)[len(row):][:len(row)]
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
		addToJoined(dMessages, joins.Of(i), dz.Row(i), 1)
	}
}

func splitHalvesPlain(left, right, z Matrix) {
	for i := range z.Rows {
		copy(left.Row(i), z.Row(i))
		copy(right.Row(i), z.Row(i)[left.Cols:])
	}
}

func joinHalvesPlain(left, right, z Matrix) {
	for i := range z.Rows {
		copy(z.Row(i), left.Row(i))
		copy(z.Row(i)[left.Cols:], right.Row(i))
	}
}
