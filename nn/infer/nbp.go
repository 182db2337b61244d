package infer

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/sudokugnn/sudokugnn/nn/internal/nbp"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// nbpRun is the work of nbp on one puzzle: ever longer attempts, each from a fresh state.
//
// The goroutine that called Solve goes through them in order. Helpers on spare threads only
// do the rounds of later attempts ahead of time, so they change no result.
type nbpRun struct {
	task
	network *network
	graph   *nbp.Graph
	weights *nbp.Weights
	seed    uint64
	shown   *state.State

	rounds   int
	attempts []*nbpAttempt
	// taken counts the attempts that have been begun. Those from needed on come after a solution.
	taken, needed atomic.Int32
	helpers       sync.WaitGroup
}

// nbpAttempt is an attempt that one goroutine may hand over to another.
type nbpAttempt struct {
	sync.Mutex
	// wanted asks a helper to let go.
	wanted atomic.Bool

	*nbp.Attempt
	number, rounds, limit int
	broken                int
}

func (a *nbpAttempt) solved() bool { return a.rounds > 0 && a.broken == 0 }
func (a *nbpAttempt) over() bool   { return a.solved() || a.rounds == a.limit }

// runNBP runs rounds until there is a solution, the budget is spent, or search has answered in its turns.
func (n *network) runNBP(ctx context.Context, t task, search *turns) Result {
	r := &nbpRun{task: t, network: n, graph: nbp.Compile(t.puzzle.Problem()), weights: n.nbp.Unpack()}
	r.seed = n.options.Seed*goldenRatio + t.puzzle.Hash()
	result := Result{Engine: Rollout, Budget: n.options.budgetOr(func() int { return nbpBudget(r.graph) })}
	r.plan(result.Budget)
	last := r.attempts[0]
	r.begin(last)
	switch {
	case r.graph.Refuted():
		result.Error = "forced moves lead to a contradiction, so the network did not run"
	case r.graph.Candidates() == 0:
		// Search would only make the same moves again. Rollout claims no proofs.
		result.Unique = n.options.Engine == Hybrid
	default:
		last = r.lead(ctx, search)
	}
	result.Rounds, result.Predicted, result.Beliefs = r.rounds, last.Prediction(), last.Beliefs()
	return result
}

// goldenRatio spreads small seeds over all 64 bits.
const goldenRatio = 0x9e3779b97f4a7c15

// nbpBudget allows any puzzle about the same time, up to a number of rounds that small ones hardly gain from.
func nbpBudget(g *nbp.Graph) int {
	const work, mostRounds = 2_000_000_000, 200_000
	return min(mostRounds, work/max(g.Candidates(), 1))
}

// plan shares the budget out among the attempts.
func (r *nbpRun) plan(budget int) {
	for number := 0; budget > 0; number++ {
		limit := min(nbp.Span(number), budget)
		r.attempts = append(r.attempts, &nbpAttempt{number: number, limit: limit})
		budget -= limit
	}
	r.needed.Store(int32(len(r.attempts)))
}

func (r *nbpRun) begin(a *nbpAttempt) {
	if a.Attempt == nil {
		a.Attempt = r.graph.Attempt(r.weights, r.seed, a.number)
	}
}

func (r *nbpRun) round(a *nbpAttempt) {
	r.begin(a)
	a.broken = a.Round()
	a.rounds++
}

// lead goes through the attempts, and returns the one whose prediction stands.
func (r *nbpRun) lead(ctx context.Context, search *turns) (last *nbpAttempt) {
	defer r.helpers.Wait()
	defer r.needed.Store(0)
	work := nbpRoundWork(r.graph)
	search.waitFor(nbpEasyRounds(r.graph))
	last = r.attempts[0]
	for number, a := range r.attempts {
		r.taken.CompareAndSwap(int32(number), int32(number+1))
		a.wanted.Store(true)
		a.Lock() // for good
		for seen := 1; ; seen++ {
			if seen > a.rounds {
				r.round(a)
			}
			r.rounds++
			if o := &r.network.options; o.Watch != nil && (o.Skip == nil || !o.Skip(a.broken)) {
				r.show(a)
			}
			if seen == a.rounds && a.over() {
				break
			}
			// A helper may have gone past this round, so only the end of the attempt before is sure to be known.
			if ctx.Err() != nil || search.after(r.rounds, work) {
				return last
			}
			r.hire()
		}
		if last != a {
			last.Attempt = nil // for its memory
		}
		last = a
		if a.solved() {
			break
		}
	}
	return last
}

// show gives the watcher a round. Its state has the beliefs, and no hidden vectors.
func (r *nbpRun) show(a *nbpAttempt) {
	if r.shown == nil {
		r.shown = state.New(r.puzzle, 0)
	}
	beliefs := a.Beliefs()
	for node, candidate := range r.shown.Candidates() {
		r.shown.NodeBeliefs()[node] = beliefs[r.shown.Problem().Index(candidate)]
	}
	r.network.show(Frame{Event: EventRound, Round: r.rounds, State: r.shown}, r.task, a.Prediction(), beliefs)
}

// running counts the goroutines of the program that are running a network.
var running atomic.Int32

// hire starts a helper if a thread is spare. A watcher must see every round, and so gets none.
func (r *nbpRun) hire() {
	// Most puzzles are solved in these rounds, and the other threads have taken theirs by then.
	const roundsAlone = 64
	options, now := &r.network.options, running.Load()
	if int(now) >= options.Threads || r.rounds < roundsAlone || options.Watch != nil || r.taken.Load() >= r.needed.Load() {
		return
	}
	if running.CompareAndSwap(now, now+1) {
		r.helpers.Go(r.help)
	}
}

// help runs the next attempt that nobody has begun, for as long as that is of use and its thread is spare.
func (r *nbpRun) help() {
	defer running.Add(-1)
	number := r.taken.Add(1) - 1
	if number >= r.needed.Load() || !r.attempts[number].TryLock() {
		return
	}
	a := r.attempts[number]
	defer a.Unlock()
	for !a.over() && !a.wanted.Load() && number < r.needed.Load() && int(running.Load()) <= r.network.options.Threads {
		r.round(a)
	}
	if needed := r.needed.Load(); a.solved() && number < needed {
		r.needed.CompareAndSwap(needed, number+1)
	}
}
