package kernel

// In these, at is a number's place in a state, and first is that of its first gate.

func stepGRUPlain(next, gates, recalled, h Matrix) {
	w := h.Cols
	for at, old := range h.Data {
		first := at/w*3*w + at%w
		g, r := gates.Data[first:], recalled.Data[first:]
		g[0], g[w] = sigmoid(g[0]+r[0]), sigmoid(g[w]+r[w])
		g[2*w] = tanh(g[2*w] + g[0]*r[2*w])
		next.Data[at] = g[2*w] + g[w]*(old-g[2*w])
	}
}

func stepGRUBackPlain(dGates, dRecalled, dH, dNext, gates, recalled, h Matrix) {
	w := h.Cols
	for at, d := range dNext.Data {
		first := at/w*3*w + at%w
		r, z, n := gates.Data[first], gates.Data[first+w], gates.Data[first+2*w]
		dN := throughTanh(d-d*z, n)
		dR, dZ := throughSigmoid(dN*recalled.Data[first+2*w], r), throughSigmoid(d*(h.Data[at]-n), z)
		dGates.Data[first], dGates.Data[first+w], dGates.Data[first+2*w] = dR, dZ, dN
		dRecalled.Data[first], dRecalled.Data[first+w], dRecalled.Data[first+2*w] = dR, dZ, dN*r
		dH.Data[at] = d * z
	}
}

func stepLSTMPlain(nextH, nextC, gates, c Matrix) {
	w := c.Cols
	for at, old := range c.Data {
		g := gates.Data[at/w*4*w+at%w:]
		g[0], g[w], g[2*w], g[3*w] = sigmoid(g[0]), sigmoid(g[w]), tanh(g[2*w]), sigmoid(g[3*w])
		nextC.Data[at] = g[w]*old + g[0]*g[2*w]
		nextH.Data[at] = g[3*w] * tanh(nextC.Data[at])
	}
}

func stepLSTMBackPlain(dGates, dC, dNextH, dNextC, gates, c, nextC Matrix) {
	w := c.Cols
	for at, dH := range dNextH.Data {
		first := at/w*4*w + at%w
		i, f, g, o := gates.Data[first], gates.Data[first+w], gates.Data[first+2*w], gates.Data[first+3*w]
		squashed := tanh(nextC.Data[at])
		d, dGate := throughTanh(dH*o, squashed)+dNextC.Data[at], dGates.Data[first:]
		dGate[0], dGate[w] = throughSigmoid(d*g, i), throughSigmoid(d*c.Data[at], f)
		dGate[2*w], dGate[3*w] = throughTanh(d*i, g), throughSigmoid(dH*squashed, o)
		dC.Data[at] = d * f
	}
}
