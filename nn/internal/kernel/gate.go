package kernel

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
