package api

import (
	"cmp"
	"slices"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

const (
	maxFrames = 400
	// maxBeliefs bounds the beliefs in a whole trace, so large boards get fewer frames.
	maxBeliefs = 2 << 20
)

// recorder thins a run of any length to a bounded number of frames. A run that
// fits is kept whole. Of a longer one it keeps the start and the finish, where
// most happens, and an even sample of each kind of event in between. One sample
// of all kinds would let the rounds crowd out the guesses and dead ends.
type recorder struct {
	limit                    int
	steps, guessed, deadEnds int
	head, tail               []frame
	rounds, guesses, ends    sample
	// broken is how many units were broken in the last round that was not skipped.
	broken int
}

// The shares of the limit, in eighths.
const headShare, tailShare, roundShare, guessShare, deadEndShare = 1, 1, 4, 1, 1

// skip spares the solver a round's frame that the sample would drop. A round that mends
// a tenth of the broken units may be a part of the finish, and so is recorded.
func (r *recorder) skip(broken int) bool {
	if r.rounds.takes(r.steps-r.guessed-r.deadEnds) || 10*broken <= 9*r.broken {
		r.broken = broken
		return false
	}
	r.steps++
	return true
}

func (r *recorder) record(full infer.Frame) {
	if r.steps == 0 {
		r.limit = min(maxFrames, maxBeliefs/max(len(full.Beliefs), 1))
	}
	switch full.Event {
	case infer.EventGuess:
		r.guessed++
	case infer.EventDeadEnd:
		r.deadEnds++
	}
	f := compact(full)
	f.step, f.Guessed, f.DeadEnds = r.steps, r.guessed, r.deadEnds
	r.steps++

	eighth := r.limit / 8
	if len(r.head) < headShare*eighth {
		r.head = append(r.head, f)
		return
	}
	r.tail = append(r.tail, f)
	for r.steps > r.limit && len(r.tail) > tailShare*eighth {
		switch oldest := r.tail[0]; oldest.Event {
		case infer.EventGuess:
			r.guesses.offer(oldest, guessShare*eighth)
		case infer.EventDeadEnd:
			r.ends.offer(oldest, deadEndShare*eighth)
		default:
			r.rounds.offer(oldest, roundShare*eighth)
		}
		r.tail = r.tail[1:]
	}
}

// frames returns what was kept, in order.
func (r *recorder) frames() []frame {
	frames := slices.Concat(r.head, r.rounds.kept, r.guesses.kept, r.ends.kept, r.tail)
	slices.SortFunc(frames, func(a, b frame) int { return cmp.Compare(a.step, b.step) })
	return frames
}

// sample keeps evenly spaced frames from a stream of unknown length: whenever
// it is full, it drops every other one and doubles its stride.
type sample struct {
	kept      []frame
	doublings int
}

func (s *sample) takes(nth int) bool { return nth%(1<<s.doublings) == 0 }

func (s *sample) offer(f frame, capacity int) {
	if s.takes(f.nth()) {
		s.kept = append(s.kept, f)
	}
	for len(s.kept) > capacity {
		s.doublings++
		s.kept = slices.DeleteFunc(s.kept, func(f frame) bool { return !s.takes(f.nth()) })
	}
}

// nth is a frame's place among those of its kind.
func (f frame) nth() int {
	switch f.Event {
	case infer.EventGuess:
		return f.Guessed
	case infer.EventDeadEnd:
		return f.DeadEnds
	}
	return f.step - f.Guessed - f.DeadEnds
}
