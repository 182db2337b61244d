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

func rivalsPlain(joins Joins, said, sums, x Matrix, p []float32) {
	clear(said.Data)
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			addScaledPlain(said.Row(i), sums.Row(int(row)), 0.5)
		}
		addScaledPlain(said.Row(i), x.Row(i), -0.5*p[i]*float32(len(joins.Of(i))))
	}
}

func rivalsBackPlain(joins Joins, dx Matrix, dp []float32, dSums, d, x Matrix, p []float32) {
	for i := range joins.Len() {
		for _, row := range joins.Of(i) {
			for j, sum := range dSums.Row(int(row)) {
				others := 0.5 * (sum - d.Row(i)[j])
				dx.Row(i)[j] += p[i] * others
				dp[i] += others * x.Row(i)[j]
			}
		}
	}
}
