package web

import (
	"math"
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestAShortTraceIsWhatTheSolverShows(t *testing.T) {
	s := untrained(t, Options{})
	record := newPuzzle(t, 9, dataset.Minimal, 1)
	var shown []infer.Frame
	solver, err := infer.NewSolver(s.model, infer.Options{Rounds: 60, Watch: func(f infer.Frame) { shown = append(shown, f) }})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := solver.Solve(t.Context(), record.Puzzle); err != nil {
		t.Fatal(err)
	}

	got := ask[trace](t, start(t, s)+"/api/trace", fields{"puzzle": record.Puzzle, "rounds": 60})
	if len(got.Frames) != len(shown)+1 || got.Dropped != 0 {
		t.Fatalf("got %d frames and %d dropped, want %d and the end", len(got.Frames), got.Dropped, len(shown))
	}
	for i, want := range shown {
		f := got.Frames[i]
		if f.Event != want.Event || f.Round != want.Round || f.Prediction != want.Prediction || len(f.Guesses) != len(want.Guesses) {
			t.Fatalf("frame %d is %+v, want %+v", i, f, want)
		}
		for j, guess := range want.Guesses {
			if cell, digit := f.Guesses[j][0], f.Guesses[j][1]; cell != guess.Cell || max(digit, -digit) != int16(guess.Digit) || digit < 0 != guess.Not {
				t.Fatalf("frame %d has the guess %v, want %+v", i, f.Guesses[j], guess)
			}
		}
		for j, belief := range want.Beliefs {
			if math.Abs(float64(f.Beliefs[j])-255*float64(belief)) > 0.501 {
				t.Fatalf("frame %d has the belief %d/255, want %v", i, f.Beliefs[j], belief)
			}
		}
	}
	if end := got.Frames[len(shown)]; end.Event != eventEnd || end.Prediction != record.Solution || end.Guessed == 0 {
		t.Errorf("the trace ends with %+v", end)
	}
}

func TestALongRunIsThinned(t *testing.T) {
	pattern := append(slices.Repeat([]infer.Event{infer.EventRound}, 6), infer.EventDeadEnd, infer.EventGuess)
	for _, c := range []struct{ size, steps, limit int }{{4, 400, 400}, {4, 401, 400}, {4, 1000, 400}, {4, 100_000, 400}, {25, 1000, 134}} {
		var r recorder
		beliefs := make([]float32, c.size*c.size*c.size)
		for step := range c.steps {
			r.record(infer.Frame{Event: pattern[step%len(pattern)], Round: step, Beliefs: beliefs})
		}
		frames := r.frames()
		if len(frames) > c.limit || len(frames) < c.limit/2 || c.steps <= c.limit && len(frames) != c.steps {
			t.Fatalf("%+v: kept %d frames", c, len(frames))
		}
		for i := range 16 {
			if frames[i].Round != i || frames[len(frames)-1-i].Round != c.steps-1-i {
				t.Fatalf("%+v: the start or the finish has a gap", c)
			}
		}
		if last := frames[len(frames)-1]; last.Guessed != c.steps/len(pattern) || last.DeadEnds != last.Guessed {
			t.Errorf("%+v: counted %d guesses and %d dead ends", c, last.Guessed, last.DeadEnds)
		}
		latest := map[infer.Event]int{}
		for _, f := range frames {
			if gap := f.Round - latest[f.Event]; gap < 0 || gap > 20*c.steps/c.limit {
				t.Errorf("%+v: %d steps without a frame of kind %s", c, gap, f.Event)
			}
			latest[f.Event] = f.Round
		}
	}
}
