package train

import (
	"math"
	"math/rand/v2"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// A puzzle gets either guesses, which teach the network what Branch needs, or
// hints, which teach it what Rollout needs.
const (
	hintedShare = 0.3

	// A hint is noise that leans toward the true digit, more so as the puzzle ages.
	maxHint                  = 1.2
	minHintLife, maxHintLife = 64, 512

	guessLife      = 256
	guessChance    = 0.6
	trueGuessShare = 0.6
	// After a wrong guess a puzzle stays until the network is this sure of it, or for so many steps.
	noticedDead   = 0.98
	maxWrongSteps = 12

	// A solved puzzle sometimes stays, so that the network learns to hold a solution.
	stayChance = 0.25
)

// episode is one puzzle's stay in the pool.
type episode struct {
	puzzle, solution graph.Board
	state            *nn.State
	course
}

// course is how far an episode has come. Its times are in rounds.
type course struct {
	Hinted     bool `json:"hinted"`
	Age        int  `json:"age"`
	Life       int  `json:"life"`
	WrongSteps int  `json:"wrong_steps"`
}

func newEpisode(model *nn.Recurrent, drawn nn.Lesson, rng *rand.Rand) *episode {
	e := &episode{puzzle: drawn.Puzzle, solution: drawn.Solution, state: model.Start(drawn.Puzzle)}
	e.Life = guessLife
	if e.Hinted = rng.Float64() < hintedShare; e.Hinted {
		e.Life = minHintLife + rng.IntN(maxHintLife-minHintLife+1)
	}
	return e
}

// cost ranks episodes by the work of their next step. A new one, with its opening, has the most.
func (e *episode) cost() int {
	if e == nil {
		return math.MaxInt
	}
	return e.state.Len()
}

// open learns from the opening rounds, and then prunes as the engines do.
func (e *episode) open(learner nn.Learner, gradient []float32) (nn.Score, error) {
	score, err := learner.Learn([]nn.Lesson{{Puzzle: e.puzzle, Solution: e.solution, State: e.state, Rounds: nn.OpeningRounds}}, gradient)
	if pruned := e.state.Prune(); pruned.Allows(e.solution) {
		e.state = pruned
	}
	return score, err
}

func (e *episode) lesson(rng *rand.Rand) nn.Lesson {
	lesson := nn.Lesson{Puzzle: e.puzzle, Solution: e.solution, State: e.state, Rounds: stepRounds}
	if e.Hinted {
		lesson.Noise = func(round int, y []float32) {
			hint := maxHint * float32(e.Age+round) / float32(e.Life)
			for node, candidate := range e.state.Nodes() {
				y[node] = float32(rng.NormFloat64())
				if e.solution.At(int(candidate.Cell)) == candidate.Digit {
					y[node] += hint
				}
			}
		}
	}
	return lesson
}

// moveOn ages the episode by a step, perhaps makes a guess, and reports whether it goes on.
func (e *episode) moveOn(model *nn.Recurrent, rng *rand.Rand) bool {
	e.Age += stepRounds
	if !e.state.Allows(e.solution) {
		e.WrongSteps++
		if e.WrongSteps > maxWrongSteps || model.NewRunner().Dead(e.state) > noticedDead {
			return false
		}
	} else if e.Age >= e.Life {
		return false
	}
	if e.state.Prediction().Solves(e.puzzle) {
		return e.state.Len() > 0 && rng.Float64() < stayChance
	}
	if !e.Hinted && rng.Float64() < guessChance {
		e.guess(rng)
	}
	return true
}

// guess makes a guess where Branch would, and a wrong one often enough to learn from.
func (e *episode) guess(rng *rand.Rand) {
	pick, _, ok := e.state.Pick(rng, nil)
	if !ok {
		return
	}
	guess := nn.Guess{Candidate: pick}
	if e.WrongSteps == 0 && rng.Float64() < trueGuessShare {
		guess.Digit = e.solution.At(int(pick.Cell))
	} else {
		size := e.puzzle.Graph().Size()
		guess.Digit = drawDigit(e.state.Beliefs()[int(pick.Cell)*size:][:size], pick.Digit, rng)
	}
	if guess.Digit != pick.Digit && rng.IntN(2) == 0 {
		guess = nn.Guess{Candidate: pick, Not: true}
	}
	e.state = e.state.Assume(guess)
}

// drawDigit draws from one cell's beliefs. What rounding leaves over goes to fallback.
func drawDigit(beliefs []float32, fallback uint8, rng *rand.Rand) uint8 {
	left := rng.Float32()
	for i, belief := range beliefs {
		if left -= belief; left < 0 {
			return uint8(i + 1)
		}
	}
	return fallback
}
