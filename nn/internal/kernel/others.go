package kernel

func othersPlain(joins Joins, heard, sums, x Matrix, p, boost, mask []float32) {
	clear(heard.Data)
	for i := range joins.Len() {
		own, belief := x.Row(i)[:len(mask)], p[i]
		for k, row := range joins.Of(i) {
			half, by := heard.Row(i)[min(k, 1)*len(mask):][:len(mask)], boost[int(joins.Starts[i])+k]
			for j, sum := range sums.Row(int(row))[:len(mask)] {
				half[j] += (sum - belief*own[j]) * (1 + by*mask[j])
			}
		}
	}
}

func othersBackPlain(joins Joins, dSums, dx Matrix, dp, dBoost []float32, d, sums, x Matrix, p, boost, mask []float32) {
	for i := range joins.Len() {
		own, dOwn := x.Row(i), dx.Row(i)
		for k, row := range joins.Of(i) {
			join, sum, dSum := int(joins.Starts[i])+k, sums.Row(int(row)), dSums.Row(int(row))
			dHalf := d.Row(i)[min(k, 1)*len(mask):]
			var dBy, dBelief float32
			for j, masked := range mask {
				dOthers := dHalf[j] * (1 + boost[join]*masked)
				dBy += dHalf[j] * masked * (sum[j] - p[i]*own[j])
				dSum[j] += dOthers
				dOwn[j] -= dOthers * p[i]
				dBelief -= dOthers * own[j]
			}
			dBoost[join] = dBy
			dp[i] += dBelief
		}
	}
}
