package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// These kernels work on one number for each node, join or unit. They gain over Go not by
// vectors but by having no branches and no checks of bounds. None fuses a product with a sum.

// The floors that the recurrent model adds to a belief before it divides by it, and before its logarithm.
const meanFloor, logFloor = 0.05, 0.01

// scatter and gather describe the two kernels that move a number along some of each node's joins.
func scatter(joins func(func())) func() {
	return func() {
		Joins()
		Narrow()
		mass, p := PerTableRow("mass"), PerRow("p")
		EachRow(func() {
			belief := p.Load()
			joins(func() { mass.Increase(belief) })
		})
	}
}

func gather(joins func(func())) func() {
	return func() {
		Joins()
		Narrow()
		dp, dMass := PerRow("dp"), PerTableRow("dMass")
		EachRow(func() {
			sum := NewVariable(dp.Load())
			joins(func() { sum.Increase(dMass.Load()) })
			dp.Store(sum.Value)
		})
	}
}

var (
	_ = Describe("Scatter", "adds p[i] to each of that node's entries of mass.", scatter(EachJoin))
	_ = Describe("Gather", "adds each of a node's entries of dMass to dp[i].", gather(EachJoin))
	_ = Describe("ScatterLater", "is Scatter without each node's first join.", scatter(LaterJoins))
	_ = Describe("GatherLater", "is Gather without each node's first join.", gather(LaterJoins))
)

var _ = Describe("Rests", `begins the inputs x of the recurrent model. At a node's later joins, with rest = mass - p, it sets
divisors to rest + 0.05 and logs to rest + 0.01; at its first, to 1.05 - p and p + 0.01. It sets
the columns 0 and 1 of x to p and y, and 6 and 7 to the sums of mass - 1 and of its size.`, func() {
	Joins()
	Narrow()
	x, divisors, logs, mass, p, y := Columns("x", 8), PerJoin("divisors"), PerJoin("logs"), PerTableRow("mass"), PerRow("p"), PerRow("y")
	one, forMean, forLog := Constant(1), Constant(meanFloor), Constant(logFloor)
	EachRow(func() {
		belief, excess, violation := p.Load(), NewVariable(Constant(0)), NewVariable(Constant(0))
		FirstJoin(func() {
			divisors.Store(Constant(1 + meanFloor).Sub(belief))
			logs.Store(belief.Add(forLog))
		})
		LaterJoins(func() {
			m := mass.Load()
			rest, over := m.Sub(belief), m.Sub(one)
			divisors.Store(rest.Add(forMean))
			logs.Store(rest.Add(forLog))
			excess.Increase(over)
			violation.Increase(over.Abs())
		})
		x[0].Store(belief)
		x[1].Store(y.Load())
		x[6].Store(excess.Value)
		x[7].Store(violation.Value)
	})
})

var _ = Describe("HalfLogs", `finishes the inputs x: it sets the columns 2 and 3 to 1 - set and set, 4 to half of logs at
each node's first join, and 5 to half their sum at the others.`, func() {
	Joins()
	Narrow()
	x, logs, set := Columns("x", 8), PerJoin("logs"), PerRow("set")
	half, one := Constant(0.5), Constant(1)
	EachRow(func() {
		isSet := set.Load()
		x[2].Store(one.Sub(isSet))
		x[3].Store(isSet)
		FirstJoin(func() { x[4].Store(logs.Load().Mul(half)) })
		sum := NewVariable(Constant(0))
		LaterJoins(func() { sum.Increase(logs.Load()) })
		x[5].Store(sum.Mul(half))
	})
})

var _ = Describe("InputsBack", `adds to the gradients dp and dMass, from the gradient dx of the inputs and dBoost of
boost, which is InverseLessOne of the divisors.`, func() {
	Joins()
	Narrow()
	dMass, dBoost, boost, mass := PerTableRow("dMass"), PerJoin("dBoost"), PerJoin("boost"), PerTableRow("mass").Positive()
	dp, dx, p := PerRow("dp"), Columns("dx", 8), PerRow("p").Positive()
	one, half, forLog := Constant(1), Constant(0.5), Constant(logFloor)
	// The gradient of a divisor is minus this.
	throughBoost := func() Value {
		inverse := boost.Load().Add(one)
		return dBoost.Load().Mul(inverse).Mul(inverse)
	}
	EachRow(func() {
		belief := p.Load()
		dBelief := NewVariable(dx[0].Load().Add(dx[4].Load().Mul(half).Div(belief.Add(forLog))))
		FirstJoin(func() { dBelief.Increase(throughBoost()) })
		dLog, dExcess, dViolation := dx[5].Load().Mul(half), dx[6].Load(), dx[7].Load()
		opposite := dViolation.Mul(Constant(-1))
		LaterJoins(func() {
			m := mass.Load()
			dRest := dLog.Div(m.Sub(belief).Add(forLog)).Sub(throughBoost())
			dMass.Increase(dRest.Add(dExcess).Add(one.IfGreater(m, opposite, dViolation)))
			dBelief.Set(dBelief.Sub(dRest))
		})
		dp.Increase(dBelief.Value)
	})
})

var _ = Describe("InverseLessOne", "replaces each x by 1/x - 1.", func() {
	x, one := Vector("x").Positive(), Constant(1)
	Across(func() { x.Store(one.Div(x.Load()).Sub(one)) })
})

var _ = Describe("RivalInputs", `begins the inputs v from a node's at-most-one units. With rest = mass - p, it sets free to the product of
(max(1 - rest, 0) + 0.01) / 1.01, held above least, and the columns 1 to 3 of v to the sums of
rest / 2, of max(mass - 1, 0) and of p rest.`, func() {
	Joins()
	Narrow()
	v, free, mass, p, least := Columns("v", 4), PerRow("free"), PerTableRow("mass"), PerRow("p"), Scalar("least")
	zero, one, forLog, scale := Constant(0), Constant(1), Constant(logFloor), Constant(1/(1+logFloor))
	EachRow(func() {
		belief, rests, overflow, product := p.Load(), NewVariable(zero), NewVariable(zero), NewVariable(one)
		EachJoin(func() {
			m := mass.Load()
			rest := m.Sub(belief)
			rests.Increase(rest)
			overflow.Increase(m.Sub(one).Max(zero))
			product.Set(product.Mul(one.Sub(rest).Max(zero).Add(forLog).Mul(scale)).Max(least))
		})
		free.Store(product.Value)
		v[1].Store(rests.Mul(Constant(0.5)))
		v[2].Store(overflow.Value)
		v[3].Store(rests.Mul(belief))
	})
})
