package api

import (
	"slices"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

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

func TestSkippingLeavesAnEvenSampleAndTheFinish(t *testing.T) {
	const rounds = 100_000
	var r recorder
	recorded := 0
	for round := range rounds {
		if broken := min(rounds-1-round, 50); !r.skip(broken) {
			r.record(infer.Frame{Event: infer.EventRound, Round: round, Broken: broken})
			recorded++
		}
	}
	frames := r.frames()
	if r.steps != rounds || recorded > rounds/25 || len(frames) < maxFrames/2 || len(frames) > maxFrames {
		t.Fatalf("counted %d steps, recorded %d and kept %d", r.steps, recorded, len(frames))
	}
	for i, f := range frames[1:] {
		if gap := f.Round - frames[i].Round; gap > rounds/100 || f.Broken < 9 && gap != 1 {
			t.Errorf("no frame from round %d to %d", frames[i].Round, f.Round)
		}
	}
	if last := frames[len(frames)-1]; last.Broken != 0 {
		t.Errorf("the run ends with %+v", last)
	}
}
