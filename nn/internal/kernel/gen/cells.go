package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

var _ = Describe("StepGRU", `sets the next state of a GRU cell. The rows of gates and recalled hold
the products of the input and of h for r, z and n. Those of gates become r, z and n.`, func() {
	next, gates, recalled, h := Matrix("next"), Matrices("gates", 3), Matrices("recalled", 3), Matrix("h")
	EachRow(func() {
		Across(func() {
			r, z := gates[0].Load().Add(recalled[0].Load()).Sigmoid(), gates[1].Load().Add(recalled[1].Load()).Sigmoid()
			gates[0].Store(r)
			gates[1].Store(z)
		})
		Across(func() {
			n := gates[2].Load().AddProduct(gates[0].Load(), recalled[2].Load()).Tanh()
			gates[2].Store(n)
			next.Store(n.AddProduct(gates[1].Load(), h.Load().Sub(n)))
		})
	})
})

var _ = Describe("StepGRUBack", `sets the gradients of the two products, and the direct part of that of
h, from the gradient of StepGRU's next state.`, func() {
	dGates, dRecalled, dH, dNext := Matrices("dGates", 3), Matrices("dRecalled", 3), Matrix("dH"), Matrix("dNext")
	gates, recalled, h := Matrices("gates", 3), Matrices("recalled", 3), Matrix("h")
	EachRow(func() {
		Across(func() {
			d, r, z, n := dNext.Load(), gates[0].Load(), gates[1].Load(), gates[2].Load()
			kept := d.Mul(z)
			dH.Store(kept)
			dN := throughTanh(d.Sub(kept), n)
			dGates[2].Store(dN)
			dRecalled[2].Store(dN.Mul(r))
			for gate, d := range []Value{throughSigmoid(dN.Mul(recalled[2].Load()), r), throughSigmoid(d.Mul(h.Load().Sub(n)), z)} {
				dGates[gate].Store(d)
				dRecalled[gate].Store(d)
			}
		})
	})
})

var _ = Describe("StepLSTM", `sets the next state of an LSTM cell. Each row of gates holds the sums
for i, f, g and o, and becomes those gates.`, func() {
	nextH, nextC, gates, c := Matrix("nextH"), Matrix("nextC"), Matrices("gates", 4), Matrix("c")
	// Short loops let the processor overlap more of the long chains in exp.
	EachRow(func() {
		Across(func() {
			for gate, activate := range []func(Value) Value{Value.Sigmoid, Value.Sigmoid, Value.Tanh, Value.Sigmoid} {
				gates[gate].Store(activate(gates[gate].Load()))
			}
		})
	})
	EachRow(func() {
		Across(func() {
			memory := gates[1].Load().Mul(c.Load()).AddProduct(gates[0].Load(), gates[2].Load())
			nextC.Store(memory)
			nextH.Store(memory.Tanh().Mul(gates[3].Load()))
		})
	})
})

var _ = Describe("StepLSTMBack", "sets the gradients of the gates' sums and of c, from those of StepLSTM's next state.", func() {
	dGates, dC, dNextH, dNextC := Matrices("dGates", 4), Matrix("dC"), Matrix("dNextH"), Matrix("dNextC")
	gates, c, nextC := Matrices("gates", 4), Matrix("c"), Matrix("nextC")
	EachRow(func() {
		Across(func() {
			squashed := nextC.Load().Tanh()
			dH, o := dNextH.Load(), gates[3].Load()
			dGates[3].Store(throughSigmoid(dH.Mul(squashed), o))
			d := throughTanh(dH.Mul(o), squashed).Add(dNextC.Load())
			i, f, g := gates[0].Load(), gates[1].Load(), gates[2].Load()
			dC.Store(d.Mul(f))
			dGates[0].Store(throughSigmoid(d.Mul(g), i))
			dGates[1].Store(throughSigmoid(d.Mul(c.Load()), f))
			dGates[2].Store(throughTanh(d.Mul(i), g))
		})
	})
})
