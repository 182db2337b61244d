package main

import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"

// nbpStages are the stages of a round. Each has a plain twin of its name in nbp/round.go, with the equations.
var nbpStages = []Stage{
	{Name: "hear", Body: hear},
	{Name: "judgeExact", Body: judgeExact},
	{Name: "judgeOthers", Body: judgeOthers},
	{Name: "speak", Body: speak},
	{Name: "pool", Body: pool},
	{Name: "believe", Body: believe},
}

const (
	sumQ, sumP, sumSquares, chosen ByNode = "sumQ", "sumP", "sumSquares", "chosen"
	bias, floor, weight, says      ByNode = "bias", "floor", "weight", "says"
	g0, g1, unitSize, noise        ByNode = "g0", "g1", "size", "noise"
	sumM, h0, h1, h2, logit        ByNode = "sumM", "h0", "h1", "h2", "logit"

	// A tag counts a belief in these parts of 1, and what a unit says in these.
	beliefParts, saysParts = 2047, 256
	raised                 = 1 << 20
	tiny                   = 1e-6
)

func clamp(v Value, limit float32) Value { return v.Min(Constant(limit)).Max(Constant(-limit)) }

func linear(v Value, times, plus float32) Value { return Constant(plus).AddProduct(v, Constant(times)) }

func saying(v Value) Value { return clamp(v.Mul(Constant(saysParts)), 2047).AsTag() }

func hear() {
	logits, messages, q := Joined(), Field("messages"), Field("q")
	clip, zero := Pointer("weights", "Weights").Number("clip"), Constant(0)
	minusA, minusClip := zero.Sub(Pointer("kind", "kindWeights").Number("a")), zero.Sub(clip)
	EachBlock(func() {
		s, p, squares, count := NewVariable(zero), NewVariable(zero), NewVariable(zero), NewVariable(zero)
		EachBlockJoin(func() {
			l := logits()
			odds := l.AddProduct(minusA, messages.Load()).Min(clip).Max(minusClip).RoughExp()
			odds = l.IfGreater(Constant(-64), odds, nil) // padding has no odds
			q.Store(odds)
			s.Increase(odds)
			belief := l.RaisedTag()
			p.Increase(belief)
			squares.IncreaseByProduct(belief, belief)
			count.Increase(l.IfGreater(zero, Constant(1), nil))
		})
		const part = 1. / (beliefParts * raised)
		sumQ.Store(s.Value)
		sumP.Store(p.Mul(Constant(part)))
		sumSquares.Store(squares.Mul(Constant(part * part)))
		chosen.Store(count.Value)
	})
}

// net is W2 [x, relu(W1 x)] for the weights of a name. The inputs that all nodes share are in the biases.
// An input is a function, so that one in memory need not keep a register.
func net(name string, outputs int, x ...func() Value) []Value {
	const hidden, shared = 4, 4
	weights, biases := Pointer("weights", "Weights"), Pointer("biases", "biases")
	layer := func(matrix, biasName string, rows, columns int, x []func() Value, columnOf func(int) int) (y []Value) {
		for row := range rows {
			y = append(y, biases.Element(biasName, row))
		}
		for i, input := range x {
			v := input()
			for row := range rows {
				y[row] = y[row].AddProduct(v, weights.Element(matrix, row*columns+columnOf(i)))
			}
		}
		return y
	}
	own := len(x)
	for _, v := range layer(name+"1", "hidden", hidden, own+shared, x, func(i int) int { return i }) {
		x = append(x, held(v.Relu()))
	}
	return layer(name+"2", "output", outputs, own+shared+hidden, x, func(i int) int { return i + shared*min(i/own, 1) })
}

func held(v Value) func() Value { return func() Value { return v } }

// remember moves a memory towards a target, at the i-th rate.
func remember(memory ByNode, i int, target Value) {
	v := memory.Load()
	memory.Store(clamp(v.AddProduct(Pointer("weights", "Weights").Element("rates", i), target.Sub(v)), 4))
}

func judgeExact() {
	EachBlock(func() {
		Tally("broken", chosen.Load().IfEqual(Constant(1), Constant(0), Constant(1)))
		excess := clamp(linear(sumP.Load(), 2, -2), 3)
		sharpness := linear(sumSquares.Load().Min(Constant(1.5)), 2, -1)
		odds := sumQ.Load().Add(Constant(tiny)).RoughLog().Mul(Constant(0.25))
		o := net("u", 6, held(excess), held(excess.Abs()), held(sharpness), held(odds), g0.Load, g1.Load, unitSize.Load, noise.Load)
		bias.Store(o[0])
		floor.Store(clamp(linear(o[1], 2, -4), 9).RoughExp())
		weight.Store(linear(clamp(o[2], 2), -0.5, -1))
		says.Store(saying(o[3]))
		remember(g0, 0, o[4])
		remember(g1, 1, o[5].Mul(Constant(4)))
	})
}

func judgeOthers() {
	kind := Pointer("kind", "kindWeights")
	EachBlock(func() {
		Tally("broken", chosen.Load().IfGreater(Constant(1), Constant(1), nil))
		p, g := sumP.Load(), g0.Load()
		clash := p.Mul(p).Sub(sumSquares.Load()).Min(Constant(2)).Max(Constant(tiny))
		g = g.AddProduct(kind.Number("rate"), clash.Mul(Constant(4)).Sub(g))
		g0.Store(g)
		bias.Store(Constant(tiny))
		floor.Store(Constant(1))
		weight.Store(Constant(0).Sub(kind.Number("gain").AddProduct(kind.Number("weigh"), g)))
		says.Store(saying(kind.Number("say").Mul(clash).AddProduct(kind.Number("remember"), g)))
	})
}

func speak() {
	messages, q, kind := Field("messages"), Field("q"), Pointer("kind", "kindWeights")
	step, scale := kind.Number("step"), kind.Number("scale")
	EachBlock(func() {
		s, base, least, w, tag := sumQ.Load(), bias.Load(), floor.Load(), weight.Load(), says.Load()
		EachBlockJoin(func() {
			// A sum of positive numbers is never less than one of them, even when rounded.
			others := least.AddProduct(scale, s.Sub(q.Load())).RoughLog()
			m := messages.Load()
			messages.Store(m.AddProduct(step, base.Sub(m).AddProduct(w, others)).Tagged(tag))
		})
	})
}

func pool() {
	messages := Joined()
	EachBlock(func() {
		m, said := NewVariable(Constant(0)), NewVariable(Constant(0))
		EachBlockJoin(func() {
			message := messages()
			m.Increase(message)
			said.Increase(message.RaisedTag())
		})
		sumM.Store(m.Value)
		says.Store(clamp(said.Mul(Constant(1./(saysParts*raised))), 4))
	})
}

func believe() {
	EachBlock(func() {
		belief := linear(logit.Load().RaisedTag(), 2./(beliefParts*raised), -0.5)
		o := net("n", 4, held(belief), held(clamp(sumM.Load().Mul(Constant(0.25)), 3)), says.Load, h0.Load, h1.Load, h2.Load, noise.Load)
		l := clamp(sumM.Load().Add(o[0]), 30)
		odds := l.RoughExp()
		logit.Store(l.Tagged(odds.Mul(Constant(beliefParts)).Div(odds.Add(Constant(1))).AsTag()))
		remember(h0, 2, o[1])
		remember(h1, 3, o[2].Add(o[2]))
		remember(h2, 4, o[3].Mul(Constant(4)))
	})
}
