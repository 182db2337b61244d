package nn_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

func reportPerWork(b *testing.B, work int) {
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*work), "µs/work")
}

// roundProducts is, by revision, the multiply-adds in the matrix products of a round on 729 candidates.
var roundProducts = map[int]int{2: 729 * ((32+64+8)*64 + 32*32), 3: 729 * ((32+64+8+32+4)*64 + 32*32)}

func eachRevision(b *testing.B, benchmark func(b *testing.B, model *nn.Recurrent, products int)) {
	for _, revision := range []int{2, 3} {
		b.Run(fmt.Sprint("revision=", revision), func(b *testing.B) { benchmark(b, nn.NewTestRevision(revision, 32), roundProducts[revision]) })
	}
}

func reportProducts(b *testing.B, products int) {
	b.ReportMetric(float64(products)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFMA/s")
}

// fullLesson keeps all of 729 candidates live, which is the work that a dense model does: those of
// the empty board or, for the sake of revision 3's at-most-one units, of 27 queens.
func fullLesson(b *testing.B, model nn.Model) nn.Lesson {
	if model.Architecture().Revision < 3 {
		return nn.Lesson{Puzzle: graph.Classic().Empty(), Solution: nn.EasyLesson(b).Solution}
	}
	queens, err := dataset.ProblemOptions{Kind: dataset.Queens, MinSize: 27, MaxSize: 27, Density: &dataset.Range{}}.Record(0)
	if err != nil {
		b.Fatal(err)
	}
	return nn.Lesson{Puzzle: queens.Task(), Solution: queens.Answer()}
}

func BenchmarkRound(b *testing.B) {
	eachRevision(b, func(b *testing.B, model *nn.Recurrent, products int) {
		nn.Rounds(model, model.Start(fullLesson(b, model).Puzzle), b.N)
		reportPerWork(b, 1)
		reportProducts(b, products)
	})
}

func benchmarkStep(b *testing.B, model nn.Model, lessons []nn.Lesson, together int) {
	learner, optimizer := model.NewLearner(), newOptimizer(b, model)
	gradient := make([]float32, len(model.Weights().Data))
	for step := 1; b.Loop(); step++ {
		clear(gradient)
		for i := 0; i < len(lessons); i += together {
			if _, err := learner.Learn(lessons[i:i+together], gradient); err != nil {
				b.Fatal(err)
			}
		}
		if err := optimizer.Step(gradient, 1e-3, step); err != nil {
			b.Fatal(err)
		}
	}
	reportPerWork(b, len(lessons)*max(1, lessons[0].Rounds))
}

// BenchmarkRecurrentStep reports the time of a whole step, per puzzle and round.
func BenchmarkRecurrentStep(b *testing.B) {
	eachRevision(b, func(b *testing.B, model *nn.Recurrent, products int) {
		lessons := slices.Repeat([]nn.Lesson{fullLesson(b, model)}, 8)
		for i := range lessons {
			lessons[i].State, lessons[i].Rounds = model.Start(lessons[i].Puzzle), 16
		}
		benchmarkStep(b, model, lessons, 1)
		reportProducts(b, 3*products*len(lessons)*lessons[0].Rounds) // a product's gradient is two more
	})
}

// BenchmarkRRNStep reports the time of a whole step, per puzzle and round. The puzzles go on from step to step.
func BenchmarkRRNStep(b *testing.B) {
	model := nn.NewTestModel(b, "rrn", 0).(nn.Iterative)
	advice := nn.AdviceFor(model)
	lessons := slices.Repeat([]nn.Lesson{nn.EasyLesson(b)}, advice.Batch)
	for i := range lessons {
		lessons[i].State, lessons[i].Rounds = model.Start(lessons[i].Puzzle), advice.Rounds
	}
	benchmarkStep(b, model, lessons, 1)
	reportProducts(b, len(lessons)*advice.Rounds*cellProducts(model))
}

// cellProducts is the multiply-adds in the matrix products of training on a board, or
// on a round of one. The one-hot input needs no gradient, and a start is not part of a round.
func cellProducts(model nn.Model) (products int) {
	for _, tensor := range model.Weights().Tensors() {
		if len(tensor.Shape) != 2 || tensor.Name == "start.weight" {
			continue
		}
		passes := 3
		if tensor.Shape[1] == 10 {
			passes = 2
		}
		products += passes * 81 * len(tensor.Data)
	}
	return products
}

// benchmarkOnePass reports the time of a whole step, per puzzle.
func benchmarkOnePass(b *testing.B, name string) {
	model := nn.NewTestModel(b, name, 0)
	lessons := slices.Repeat([]nn.Lesson{nn.EasyLesson(b)}, nn.AdviceFor(model).Batch)
	benchmarkStep(b, model, lessons, 8)
	reportProducts(b, len(lessons)*cellProducts(model))
}

func BenchmarkGCNStep(b *testing.B)  { benchmarkOnePass(b, nn.GCNName) }
func BenchmarkSAGEStep(b *testing.B) { benchmarkOnePass(b, "sage") }
func BenchmarkGATStep(b *testing.B)  { benchmarkOnePass(b, "gat") }

func BenchmarkGCNPredict(b *testing.B) {
	puzzle := nn.EasyLesson(b).Puzzle
	predictor, err := nn.NewTestModel(b, nn.GCNName, 0).(nn.OnePass).NewPredictor()
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := predictor.Logits(puzzle); err != nil {
			b.Fatal(err)
		}
	}
	reportPerWork(b, 1)
}
