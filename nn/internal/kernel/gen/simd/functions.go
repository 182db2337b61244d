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

// Exp is exp(v), with v held between -30 and 30.
func (v Value) Exp() Value {
	return Constant(expLimit).Min(Constant(-expLimit).Max(v)).exp(1./720, 1./120, 1./24, 1./6, 1./2, 1, 1)
}

// RoughExp is exp(v) to four digits, for a v between -80 and 80.
func (v Value) RoughExp() Value { return v.exp(0.165668, 0.504963, 1.000164, 0.999928) }

// exp splits v into n ln 2 + r, and multiplies 2^n by a series for exp(r).
func (v Value) exp(series ...float32) Value {
	// Adding this rounds to a whole number, and leaves the exponent of 2^n in the lowest bits.
	const rounder = 3<<22 + 127
	rounded := Constant(rounder).AddProduct(v, Constant(math.Log2E))
	r := v.AddProduct(rounded.Sub(Constant(rounder)), Constant(-math.Ln2))
	return r.polynomial(series...).Mul(rounded.unary(toExponent))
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

// RoughLog is the natural logarithm of a positive v, to three decimals. The bits
// of v, read as an integer, are nearly that, and a cubic in the mantissa mends them.
func (v Value) RoughLog() Value {
	const unit = 1. / (1 << 23)
	t := v.binary(and, bitsOf(1<<23-1)).unary(toFloat)
	line := Constant(-127*math.Ln2).AddProduct(v.unary(toFloat), Constant(math.Ln2*unit))
	return line.AddProduct(t, t.polynomial(0.1082*unit*unit*unit, -0.4012*unit*unit, 0.293*unit))
}

// A tag is a signed integer of 12 bits that takes the place of a number's lowest bits.
const tagBits = 1<<12 - 1

// AsTag rounds a v within ±2047 to a tag.
func (v Value) AsTag() Value { return v.Add(Constant(3<<22)).binary(and, bitsOf(tagBits)) }

// Tagged is v with a tag.
func (v Value) Tagged(tag Value) Value { return v.binary(and, bitsOf(1<<32-1-tagBits)).binary(or, tag) }

// RaisedTag is the tag of v, times 2^20.
func (v Value) RaisedTag() Value { return v.unary(raiseTag).unary(toFloat) }
