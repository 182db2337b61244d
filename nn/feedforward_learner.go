package nn

import (
	"math"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/internal/kernel"
)

type feedForwardLearner struct {
	model *FeedForward
	// graphs holds an expression for each number of lessons seen.
	graphs map[int]*lossGraph
}

// lossGraph is a pass that ends in a fused cross-entropy, since gorgonia's own
// softmax overflows on large logits.
type lossGraph struct {
	*pass
	*program
	lessons       []Lesson
	probabilities kernel.Matrix // [boards*cells, classes]
}

// NewLearner implements [Model].
func (m *FeedForward) NewLearner() Learner {
	return &feedForwardLearner{m, map[int]*lossGraph{}}
}

// Learn implements [Learner].
func (l *feedForwardLearner) Learn(lessons []Lesson, gradient []float32) (score Score, err error) {
	if err := checkGradient(l.model, gradient); err != nil || len(lessons) == 0 {
		return score, err
	}
	puzzles := make([]graph.Board, len(lessons))
	for i, lesson := range lessons {
		if err := lesson.check(l.model); err != nil {
			return score, err
		}
		puzzles[i] = lesson.Puzzle
	}
	g, err := l.graphFor(len(lessons))
	if err != nil {
		return score, err
	}
	g.lessons = lessons
	g.load(puzzles...)
	loss, err := g.run(gradient)
	if err != nil {
		return score, err
	}
	score.Loss = float64(loss[0])
	for i, lesson := range lessons {
		score.countBlanks(lesson, func(cell int) uint8 {
			return uint8(argmax(g.probabilities.Row(i*l.model.graph.Cells() + cell)[1:])) + 1
		})
	}
	return score, nil
}

func (l *feedForwardLearner) graphFor(boards int) (*lossGraph, error) {
	if g := l.graphs[boards]; g != nil {
		return g, nil
	}
	pass, err := l.model.newPass(boards)
	if err != nil {
		return nil, err
	}
	g := &lossGraph{pass: pass, probabilities: kernel.NewMatrix(pass.logits.Shape()[0], pass.logits.Shape()[1])}
	loss, err := fused{name: "cross-entropy", forward: g.crossEntropy, backward: g.crossEntropyBack}.apply(pass.logits)
	if err != nil {
		return nil, err
	}
	if g.program, err = compile(loss, pass.weights...); err != nil {
		return nil, err
	}
	l.graphs[boards] = g
	return g, nil
}

// eachBlank visits the row of each blank cell, with its true class and its weight in the loss.
func (g *lossGraph) eachBlank(visit func(row int, truth uint8, weight float32)) {
	cells := g.model.graph.Cells()
	for i, lesson := range g.lessons {
		weight := 1 / float32(cells-lesson.Puzzle.Clues())
		for cell := range cells {
			if lesson.Puzzle.At(cell) == 0 {
				visit(i*cells+cell, lesson.Solution.At(cell), weight)
			}
		}
	}
}

func (g *lossGraph) crossEntropy(out []float32, in [][]float32) {
	p := g.probabilities
	copy(p.Data, in[0])
	var loss float64
	for row := range p.Rows {
		subtractMax(p.Row(row))
	}
	g.eachBlank(func(row int, truth uint8, weight float32) { loss -= float64(weight * p.Row(row)[truth]) })
	kernel.Exp(p.Data)
	g.eachBlank(func(row int, _ uint8, weight float32) {
		loss += float64(weight) * math.Log(float64(normalize(p.Row(row))))
	})
	out[0] = float32(loss)
}

func (g *lossGraph) crossEntropyBack(dIn [][]float32, dOut, _ []float32, _ [][]float32) {
	dLogits := kernel.View(dIn[0], g.probabilities.Rows, g.probabilities.Cols)
	clear(dLogits.Data)
	g.eachBlank(func(row int, truth uint8, weight float32) {
		d := dLogits.Row(row)
		for class, probability := range g.probabilities.Row(row) {
			d[class] = dOut[0] * weight * probability
		}
		d[truth] -= dOut[0] * weight
	})
}
