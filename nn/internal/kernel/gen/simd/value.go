package simd

import "math"

// Value is float32s in registers. Inside [Across] it is some columns of a row,
// and outside it is one number, which serves for every column.
type Value []*register

// part is the i-th register of a value that spans several, or its only one.
func (v Value) part(i int) *register {
	if v == nil {
		return nil
	}
	return v[i%len(v)]
}

// eachPart makes a value as long as the longest of some others.
func eachPart(part func(i int) *register, others ...Value) Value {
	n := 0
	for _, other := range others {
		n = max(n, len(other))
	}
	result := make(Value, n)
	for i := range result {
		result[i] = part(i)
	}
	return result
}

func compute(op operation, a, b *register, lanes int) *register {
	result := newVector()
	return f.binary(op, result, a, b, lanes).define(result)
}

func duplicate(v *register, lanes int) *register {
	result := newVector()
	return f.move(result, v, lanes).define(result)
}

func (v Value) binary(op operation, w Value) Value {
	return eachPart(func(i int) *register { return compute(op, v.part(i), w.part(i), here.lanes) }, v, w)
}

func (v Value) unary(op operation) Value {
	return eachPart(func(i int) *register { return f.unary(op, v[i], here.lanes) }, v)
}

func bitsOf(bits uint32) Value { return Value{f.constant(bits, here.lanes)} }

// Constant loads a number where it is called: before a loop, it keeps a register throughout.
func Constant(x float32) Value { return bitsOf(math.Float32bits(x)) }

// Add is v + w.
func (v Value) Add(w Value) Value { return v.binary(add, w) }

// Sub is v - w.
func (v Value) Sub(w Value) Value { return v.binary(subtract, w) }

// Mul is v * w.
func (v Value) Mul(w Value) Value { return v.binary(multiply, w) }

// Div is v / w.
func (v Value) Div(w Value) Value { return v.binary(divide, w) }

// Max is v if v > w, and else w. So a NaN in w passes through, and one in v does not.
func (v Value) Max(w Value) Value { return v.binary(maximum, w) }

// Min is v if v < w, and else w.
func (v Value) Min(w Value) Value { return v.binary(minimum, w) }

// Sqrt is the square root.
func (v Value) Sqrt() Value { return v.unary(squareRoot) }

// Abs is |v|.
func (v Value) Abs() Value { return v.binary(and, bitsOf(1<<31-1)) }

// AddProduct is v + a*b, rounded once.
func (v Value) AddProduct(a, b Value) Value {
	return eachPart(func(i int) *register {
		sum := duplicate(v.part(i), here.lanes)
		f.addProduct(sum, a.part(i), b.part(i), here.lanes)
		return sum
	}, v, a, b)
}

// IfGreater is then where v > w, and otherwise elsewhere. A nil otherwise is zero.
func (v Value) IfGreater(w, then, otherwise Value) Value {
	return v.choose(greater, w, then, otherwise)
}

// IfEqual is then where v == w, and otherwise elsewhere. A nil otherwise is zero.
func (v Value) IfEqual(w, then, otherwise Value) Value { return v.choose(equal, w, then, otherwise) }

func (v Value) choose(op operation, w, then, otherwise Value) Value {
	return eachPart(func(i int) *register {
		return f.choose(op, v.part(i), w.part(i), then.part(i), otherwise.part(i), here.lanes)
	}, v, w, then, otherwise)
}

// Variable is a value that a loop changes. It must be changed at the level where
// it was made: inside one call of [Across], or outside any.
type Variable struct{ Value }

// NewVariable starts a variable.
func NewVariable(start Value) Variable {
	v := make(Value, len(here.offsets))
	for i := range v {
		v[i] = duplicate(start.part(i), here.lanes)
	}
	return Variable{v}
}

// Set is v = w.
func (v Variable) Set(w Value) {
	for i, r := range v.Value {
		f.move(r, w.part(i), here.lanes)
	}
}

// Increase is v += w.
func (v Variable) Increase(w Value) {
	for i, r := range v.Value {
		f.binary(add, r, r, w.part(i), here.lanes)
	}
}

// IncreaseByProduct is v += a*b, rounded once.
func (v Variable) IncreaseByProduct(a, b Value) {
	for i, r := range v.Value {
		f.addProduct(r, a.part(i), b.part(i), here.lanes)
	}
}
