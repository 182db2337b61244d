package nbp

// A round updates every candidate from its units' messages, and then every unit from its
// candidates' logits. [x]c clamps x to ±c, and e is fresh noise, uniform within ±1.7.
//
//	holder      state                                 at the start
//	join        a message m                           -0.4 in an exact unit, else 0
//	candidate   a logit L, and p = sigmoid(L); h[3]   -1.5; 0
//	unit        g[2]                                  0
//
//	net(W1, W2, x) = W2 [x, relu(W1 x)]     x ends with e, 1, clock, heat, bulk
//	clock = 3 t/span - 1.5                  how far the attempt has come
//	heat  = log(1 + B)/2 - 1.5              B is a moving average of the broken units
//	bulk  = log(candidates/200)/4           within 0 and 1.25; a large problem needs other settings than a small one
//
// Each function of this file is a stage, which runs on a batch of nodes. It is also the plain
// twin of the assembly that kernel/gen/nbp.go describes.

// stages are the stages of one tier of processor.
type stages struct{ hear, judgeExact, judgeOthers, speak, pool, believe func(*batch) }

var plain = stages{hear, judgeExact, judgeOthers, speak, pool, believe}

// hear has each unit sum up its candidates. q is a candidate's odds without this unit's own message.
//
//	q = exp([L - a m]clip);  S = Σ q;  P = Σ p;  Q = Σ p²
func hear(b *batch) {
	a, clip := b.kind.a, b.weights.clip
	for unit := range b.nodes() {
		var s, p, squares, chosen float32
		for join, end := b.joinsOf(unit); join < end; join += lanes {
			logit := b.gathered[b.joined[join]]
			if logit == padding {
				b.q[join] = 0
				continue
			}
			b.q[join] = exp(clamp(logit-a*b.messages[join], clip))
			belief := beliefOf(logit)
			s, p, squares = s+b.q[join], p+belief, squares+belief*belief
			if logit > 0 {
				chosen++
			}
		}
		b.sumQ[unit], b.sumP[unit], b.sumSquares[unit], b.chosen[unit] = s, p, squares, chosen
	}
}

// judgeExact has the first network decide how each exact unit speaks.
//
//	o = net(U1, U2, ([2P - 2]3, |[2P - 2]3|, 2 min(Q, 1.5) - 1, log(S)/4, g0, g1, log(size)/2 - 1, …))
//	bias = o0;  floor = exp([2 o1 - 4]9);  w = -1 - [o2]2 / 2;  says = o3
//	g0 = [g0 + r0 (o4 - g0)]4;  g1 = [g1 + r1 (4 o5 - g1)]4
func judgeExact(b *batch) {
	w := b.weights
	for unit := range b.nodes() {
		if b.chosen[unit] != 1 {
			b.broken[unit%lanes]++
		}
		excess := clamp(2*b.sumP[unit]-2, 3)
		x := [...]float32{
			excess, abs(excess), 2*lesser(b.sumSquares[unit], 1.5) - 1, log(b.sumQ[unit]+tiny) / 4,
			b.g0[unit], b.g1[unit], b.size[unit], b.noise[unit],
		}
		o := net(w.u1[:], w.u2[:], b.biases, x[:])
		b.bias[unit], b.floor[unit] = o[0], exp(clamp(2*o[1]-4, 9))
		b.weight[unit], b.says[unit] = -1-clamp(o[2], 2)/2, saying(o[3])
		remember(&b.g0[unit], w.rates[0], o[4])
		remember(&b.g1[unit], w.rates[1], 4*o[5])
	}
}

// judgeOthers does the same for at-most-one units and overlaps, which need no network.
// They speak louder the more their candidates have clashed.
//
//	clash = min(P² - Q, 2);  g0 += rate (4 clash - g0)
//	bias = 0;  floor = 1;  w = -gain - weigh g0;  says = say clash + remember g0
func judgeOthers(b *batch) {
	k := b.kind
	for unit := range b.nodes() {
		if b.chosen[unit] > 1 {
			b.broken[unit%lanes]++
		}
		clash := greater(lesser(b.sumP[unit]*b.sumP[unit]-b.sumSquares[unit], 2), tiny)
		b.g0[unit] += k.rate * (4*clash - b.g0[unit])
		b.bias[unit], b.floor[unit] = tiny, 1
		b.weight[unit], b.says[unit] = -k.gain-k.weigh*b.g0[unit], saying(k.say*clash+k.remember*b.g0[unit])
	}
}

// speak moves each message towards the log of the other candidates' odds. With
// w = -1 and no bias, this is damped belief propagation. An exact unit's scale is 1.
//
//	m += step (bias + w log(floor + scale (S - q)) - m)
func speak(b *batch) {
	step, scale := b.kind.step, b.kind.scale
	for unit := range b.nodes() {
		s, bias, floor, w := b.sumQ[unit], b.bias[unit], b.floor[unit], b.weight[unit]
		for join, end := b.joinsOf(unit); join < end; join += lanes {
			m := b.messages[join]
			b.messages[join] = tagged(m+step*(bias+w*log(floor+scale*(s-b.q[join]))-m), b.says[unit])
		}
	}
}

// pool has each candidate sum up its units.
//
//	M = Σ m;  said = [Σ says]4
func pool(b *batch) {
	for candidate := range b.nodes() {
		var m, said float32
		for join, end := b.joinsOf(candidate); join < end; join += lanes {
			message := b.gathered[b.joined[join]]
			m, said = m+message, said+saidBy(message)
		}
		b.sumM[candidate], b.says[candidate] = m, clamp(said, 4)
	}
}

// believe has the second network correct each candidate's logit. A candidate with L > 0 is chosen.
//
//	o = net(N1, N2, (2p - 0.5, [M/4]3, said, h0, h1, h2, …))
//	L = [M + o0]30
//	h0 = [h0 + r2 (o1 - h0)]4;  h1 = [h1 + r3 (2 o2 - h1)]4;  h2 = [h2 + r4 (4 o3 - h2)]4
func believe(b *batch) {
	w := b.weights
	for c := range b.nodes() {
		x := [...]float32{2*beliefOf(b.logit[c]) - 0.5, clamp(b.sumM[c]/4, 3), b.says[c], b.h0[c], b.h1[c], b.h2[c], b.noise[c]}
		o := net(w.n1[:], w.n2[:], b.biases, x[:])
		b.logit[c] = withBelief(clamp(b.sumM[c]+o[0], 30))
		remember(&b.h0[c], w.rates[2], o[1])
		remember(&b.h1[c], w.rates[3], 2*o[2])
		remember(&b.h2[c], w.rates[4], 4*o[3])
	}
}

func remember(memory *float32, rate, target float32) {
	*memory = clamp(*memory+rate*(target-*memory), 4)
}

// net is W2 [x, relu(W1 x)]. Its x has only a node's own inputs: the shared ones are in the biases.
func net(w1, w2 []float32, b *biases, x []float32) (o [unitOutputs]float32) {
	inputs := len(x) + sharedInputs
	var h [hidden]float32
	for i := range h {
		h[i] = greater(b.hidden[i]+dot(w1[i*inputs:], x), 0)
	}
	for i := 0; len(w2) > 0; i, w2 = i+1, w2[inputs+hidden:] {
		o[i] = b.output[i] + dot(w2, x) + dot(w2[inputs:], h[:])
	}
	return o
}

// biases are what the inputs 1, clock, heat and bulk add to a network's layers. They are the same for all nodes.
type biases struct {
	hidden [hidden]float32
	output [unitOutputs]float32
}

func (b *biases) set(w1, w2 []float32, clock, heat, bulk float32) {
	inputs := len(w1) / hidden
	bias := func(row []float32) float32 {
		// The conversions keep the compiler from fusing, which it would do on some processors only.
		return row[inputs-4] + float32(row[inputs-3]*clock) + float32(row[inputs-2]*heat) + float32(row[inputs-1]*bulk)
	}
	for i := range b.hidden {
		b.hidden[i] = bias(w1[i*inputs:])
	}
	for i := 0; len(w2) > 0; i, w2 = i+1, w2[inputs+hidden:] {
		b.output[i] = bias(w2)
	}
}
