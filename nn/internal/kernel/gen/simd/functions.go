package simd

import "math"

// expLimit keeps the results of Exp, their inverses and their products clear of denormals.
const expLimit = 30

// Relu is max(v, 0), and lets a NaN through.
func (v Value) Relu() Value { return Constant(0).Max(v) }

// polynomial has its coefficients from the highest power down.
func (v Value) polynomial(coefficients ...float32) Value {
	sum := Constant(coefficients[0])
	for _, coefficient := range coefficients[1:] {
		sum = Constant(coefficient).AddProduct(sum, v)
	}
	return sum
}

// Exp is exp(v), with v held between -30 and 30. It splits v into n ln 2 + r,
// and multiplies 2^n by the Taylor series of exp(r).
func (v Value) Exp() Value {
	v = Constant(expLimit).Min(Constant(-expLimit).Max(v))
	// Adding this rounds to a whole number, and leaves the exponent of 2^n in the lowest bits.
	const rounder = 3<<22 + 127
	rounded := Constant(rounder).AddProduct(v, Constant(math.Log2E))
	r := v.AddProduct(rounded.Sub(Constant(rounder)), Constant(-math.Ln2))
	return r.polynomial(1./720, 1./120, 1./24, 1./6, 1./2, 1, 1).Mul(rounded.unary(toExponent))
}

// Sigmoid is 1 / (1 + exp(-v)).
func (v Value) Sigmoid() Value {
	e := v.Exp()
	return e.Div(e.Add(Constant(1)))
}

// Tanh is the hyperbolic tangent, to an absolute error of about 1e-7.
func (v Value) Tanh() Value {
	e, one := v.Add(v).Exp(), Constant(1)
	return e.Sub(one).Div(e.Add(one))
}

// Log is the natural logarithm of a positive, normal v. It splits v into 2^n m
// with m near 1, and sums the series of 2 artanh((m-1) / (m+1)).
func (v Value) Log() Value {
	n := v.binary(subtractIntegers, Constant(math.Sqrt2/2)).unary(fromExponent)
	m, one := v.binary(subtractIntegers, n.unary(toExponent)), Constant(1)
	s := m.Sub(one).Div(m.Add(one))
	nanIfNaN := v.Sub(v)
	return nanIfNaN.AddProduct(s, s.Mul(s).polynomial(2./9, 2./7, 2./5, 2./3, 2)).AddProduct(n.unary(toFloat), Constant(math.Ln2))
}
