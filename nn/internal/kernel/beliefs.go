package kernel

// What the recurrent model adds to a belief before it divides by it, and before its logarithm.
const (
	MeanFloor = 0.05
	LogFloor  = 0.01
)

// from returns a node's rows from its nth on.
func (joins Joins) from(node, n int) []int32 {
	rows := joins.Of(node)
	return rows[min(n, len(rows)):]
}

func scatterFrom(joins Joins, mass, p []float32, first int) {
	for i, belief := range p {
		for _, row := range joins.from(i, first) {
			mass[row] += belief
		}
	}
}

func gatherFrom(joins Joins, dp, dMass []float32, first int) {
	for i := range dp {
		for _, row := range joins.from(i, first) {
			dp[i] += dMass[row]
		}
	}
}

func scatterPlain(joins Joins, mass, p []float32)       { scatterFrom(joins, mass, p, 0) }
func scatterLaterPlain(joins Joins, mass, p []float32)  { scatterFrom(joins, mass, p, 1) }
func gatherPlain(joins Joins, dp, dMass []float32)      { gatherFrom(joins, dp, dMass, 0) }
func gatherLaterPlain(joins Joins, dp, dMass []float32) { gatherFrom(joins, dp, dMass, 1) }

func restsPlain(joins Joins, x Matrix, divisors, logs, mass, p, y []float32) {
	for i, belief := range p {
		var excess, violation float32
		for k, row := range joins.Of(i) {
			join, m := int(joins.Starts[i])+k, mass[row]
			if k == 0 {
				divisors[join], logs[join] = 1+MeanFloor-belief, belief+LogFloor
				continue
			}
			divisors[join], logs[join] = m-belief+MeanFloor, m-belief+LogFloor
			excess, violation = excess+(m-1), violation+max(m-1, 1-m)
		}
		row := x.Row(i)
		row[0], row[1], row[6], row[7] = belief, y[i], excess, violation
	}
}

func halfLogsPlain(joins Joins, x Matrix, logs, set []float32) {
	for i := range x.Rows {
		var sum float32
		for k, log := range logs[joins.Starts[i]:joins.Starts[i+1]] {
			if k == 0 {
				x.Row(i)[4] = log / 2
			} else {
				sum += log
			}
		}
		x.Row(i)[2], x.Row(i)[3], x.Row(i)[5] = 1-set[i], set[i], sum/2
	}
}

func inputsBackPlain(joins Joins, dMass, dBoost, boost, mass, dp []float32, dx Matrix, p []float32) {
	for i, belief := range p {
		d := dx.Row(i)
		dBelief := d[0] + d[4]/2/(belief+LogFloor)
		for k, row := range joins.Of(i) {
			join := int(joins.Starts[i]) + k
			dRest, dViolation := -dBoost[join]*(boost[join]+1)*(boost[join]+1), d[7]
			if mass[row] < 1 {
				dViolation = -dViolation
			}
			if k > 0 {
				dRest += d[5] / 2 / (mass[row] - belief + LogFloor)
				dMass[row] += dRest + d[6] + dViolation
			}
			dBelief -= dRest
		}
		dp[i] += dBelief
	}
}

func inverseLessOnePlain(x []float32) {
	for i, value := range x {
		x[i] = 1/value - 1
	}
}

func rivalInputsPlain(joins Joins, v Matrix, free, mass, p []float32, least float32) {
	for i, belief := range p {
		var rests, overflow float32
		free[i] = 1
		for _, row := range joins.Of(i) {
			rest := mass[row] - belief
			rests, overflow = rests+rest, overflow+max(mass[row]-1, 0)
			free[i] = max(free[i]*(max(1-rest, 0)+LogFloor)/(1+LogFloor), least)
		}
		row := v.Row(i)
		row[1], row[2], row[3] = rests/2, overflow, rests*belief
	}
}
