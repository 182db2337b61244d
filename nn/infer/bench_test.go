package infer_test

import (
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/forced"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// openPart is what forced moves leave of a classic board's problem, so that both networks get the same candidates.
func openPart(b *testing.B, p *cover.Problem) *cover.Problem {
	marks, _ := forced.Apply(p)
	var builder cover.Builder
	renamed := map[int32]cover.Candidate{}
	for v := range cover.Variable(p.Variables()) {
		var open []int32
		for index, to := p.Range(v); index < to; index++ {
			if marks[index] == forced.Open {
				open = append(open, int32(index))
			}
		}
		if open != nil {
			variable := builder.Variable(len(open))
			for value, index := range open {
				renamed[index] = variable.Is(value)
			}
		}
	}
	for unit := range p.Units() {
		var members []cover.Candidate
		for _, index := range p.Members(unit) {
			if c, ok := renamed[index]; ok {
				members = append(members, c)
			}
		}
		if members != nil {
			builder.ExactlyOne(members...)
		}
	}
	left, err := builder.Problem()
	if err != nil {
		b.Fatal(err)
	}
	return left
}

// BenchmarkRound runs each network on a half-filled 49x49 board. Untrained weights cost the same, and never finish early.
func BenchmarkRound(b *testing.B) {
	board := dataset.GenerateOptions{Count: 1, Size: 49, Difficulty: dataset.Planted, MinClues: 1200, MaxClues: 1200}
	for record, err := range dataset.Generate(b.Context(), board) {
		if err != nil {
			b.Fatal(err)
		}
		problem := openPart(b, record.Puzzle.Problem())
		for _, name := range []string{nn.RecurrentName, nn.NBPName} {
			b.Run(name, func(b *testing.B) {
				model := untrained(b, name)
				settings := infer.SettingsFor(model)
				settings.PruneBelow = 0
				solver, err := infer.NewSolver(model, infer.Options{Engine: infer.Rollout, Rounds: 500, Settings: &settings})
				if err != nil {
					b.Fatal(err)
				}
				rounds := 0
				for b.Loop() {
					result, err := solver.Solve(b.Context(), problem)
					if err != nil {
						b.Fatal(err)
					}
					rounds += result.Rounds
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(rounds*problem.Candidates()), "ns/candidate")
			})
		}
	}
}
