package infer

import (
	"cmp"
	"math"
	"time"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/nn/state"
)

// Engine is a way to solve puzzles.
type Engine string

// The engines.
const (
	// Rollout runs the network round after round, without guessing.
	Rollout Engine = "rollout"
	// Branch lets a network pick guesses and judge dead ends.
	Branch Engine = "branch"
	// Hybrid has a network and Search take turns, until either answers. On classic boards up to 9x9,
	// the network spends its whole budget first. Search also looks for a second solution.
	Hybrid Engine = "hybrid"
	// Search is exact search.
	Search Engine = "search"
	// Stream is the lazy pipeline with one stage for each cell. It takes only boards.
	Stream Engine = "stream"
)

// DefaultTimeout is the time that an exact engine gets for one puzzle.
const DefaultTimeout = 10 * time.Second

// Options configure a [Solver]. The zero value is ready to use.
type Options struct {
	// Engine is Hybrid by default.
	Engine Engine
	// Model is "recurrent" or "nbp", to pick one of the embedded networks in lite.New or
	// of a [Choice]. With any other model, it must be empty or that model's name.
	Model string
	// Rounds caps the network's rounds for one puzzle; see [Options.Budget].
	// MaxRounds, if set, lowers only the default.
	Rounds, MaxRounds int
	// Threads lets nbp run further attempts beside the first, while fewer than so many
	// goroutines of the program are running a network. It changes no result.
	Threads int
	// Timeout limits the exact engines; see [DefaultTimeout]. Search needs and
	// has no limit on classic boards up to 9x9.
	Timeout time.Duration
	// Seed varies the noise of Rollout and the jitter of Branch.
	Seed uint64
	// Settings, if not nil, take the place of [SettingsFor] the model.
	Settings *Settings
	// Blind has Rollout check no answer on the way. It stops at its budget, or when
	// the network's own beliefs say that it is done, and only that answer is checked.
	Blind bool
	// Watch, if set, is called with each step of the work, on the goroutine that
	// called Solve. It may keep the frame.
	Watch func(Frame)
	// Skip, if set, is asked after each round of nbp, with the units that are broken. Watch gets no
	// frame of a round that is skipped. A frame costs ten times as much as such a round.
	Skip func(broken int) bool

	// Checkpoint is the path of a recurrent model for lite.New to load, in place of the
	// embedded one. CheckpointData is the content of such a file. Give at most one, and
	// neither to [NewSolver], which is handed its model.
	Checkpoint     string
	CheckpointData []byte
}

// Budget is the most rounds that any network but nbp gets for a puzzle. Unless Rounds is set, that
// is 8,192 up to the 729 candidates of a 9x9 board, and fewer for a larger puzzle, whose rounds take
// longer. The default of nbp depends on what forced moves leave, and is told by the result.
func (o Options) Budget(puzzle cover.Puzzle) int {
	return o.budgetOr(func() int { return usualBudget(puzzle.Problem()) })
}

// budgetOr returns Rounds if that is set, and otherwise a default, up to MaxRounds.
func (o Options) budgetOr(usual func() int) int {
	if o.Rounds > 0 {
		return o.Rounds
	}
	return max(1, min(usual(), cmp.Or(o.MaxRounds, math.MaxInt)))
}

func usualBudget(p *cover.Problem) int {
	const usualRounds, usualSize = 8192, 9 * 9 * 9
	size := 0
	for v := range cover.Variable(p.Variables()) {
		if from, to := p.Range(v); p.Anchor(v) == v {
			size += to - from
		}
	}
	return usualRounds * usualSize / max(size, p.Joins()/joinsPerCandidate, usualSize)
}

// joinsPerCandidate is about how many joins cost a round as much as one candidate.
const joinsPerCandidate = 32

// Settings are the numbers that shape the network engines. Start from [DefaultSettings].
// The tag engine marks a setting that only one way of running reads.
type Settings struct {
	QuietRounds int     `json:"quiet_rounds" range:"[2,65536]" help:"rounds before any noise or guess; most puzzles need no more"`
	PruneBelow  float64 `json:"prune_below" range:"[0,0.5]" help:"the belief under which a candidate is dropped after two rounds"`

	Noise        float64 `json:"noise" range:"[0,100]" help:"the deviation of the noise in rollout"`
	Momentum     float64 `json:"momentum" range:"[0,100]" engine:"rollout" help:"how far the noise leans the way that a belief has risen over its moving average"`
	MomentumKeep float64 `json:"momentum_keep" range:"[0,1]" engine:"rollout" help:"what each draw of noise keeps of that average"`
	JoltPeriod   int     `json:"jolt_period" range:"[1,1048576]" engine:"rollout" help:"rounds between jolts, which free a network that has settled on a wrong answer"`
	JoltRounds   int     `json:"jolt_rounds" range:"[0,1048576]" engine:"rollout" help:"how long a jolt lasts"`
	JoltLoudness float64 `json:"jolt_loudness" range:"[0,100]" help:"how many times as loud the noise is in a jolt, of rollout or of a restart"`

	StopBelief float64 `json:"stop_belief" range:"[0,1]" engine:"blind" help:"the network is sure when it believes every variable's best value this much"`
	StopRounds int     `json:"stop_rounds" range:"[0,1048576]" engine:"blind" help:"stop once it has been sure of one answer for so many rounds; 0 never stops"`

	GuessRounds    int     `json:"guess_rounds" range:"[1,65536]" engine:"branch" help:"the rounds after each guess"`
	DeadEnd        float64 `json:"dead_end" range:"[0,1]" engine:"branch" help:"those rounds end early once the network is surer than this that a guess was wrong"`
	Calm           float64 `json:"calm" range:"[0,10000]" engine:"branch" help:"they also end once two rounds change the beliefs by less than this in all; 0 never ends them"`
	GuessPrune     float64 `json:"guess_prune" range:"[0,0.5]" engine:"branch" help:"the belief under which a candidate is dropped after them"`
	GainWeight     float64 `json:"gain_weight" range:"[0,100]" engine:"branch" help:"how much of what the network foresees of a guess is added to a variable's worth"`
	SettledBelief  float64 `json:"settled_belief" range:"[0,1]" engine:"branch" help:"a variable believed more than this is hardly worth a guess"`
	PickJitter     float64 `json:"pick_jitter" range:"[0,100]" engine:"branch" help:"the most that chance adds to a variable's worth"`
	BlameWeight    float64 `json:"blame_weight" range:"[0,100]" engine:"branch" help:"the most that earlier dead ends add to a variable's worth"`
	MaxGuessBelief float64 `json:"max_guess_belief" range:"(0,1)" engine:"branch" help:"the cap on a guess's probability, which leaves its opposite a chance"`
	PathWeight     float64 `json:"path_weight" range:"[0,100]" engine:"branch" help:"how much the guesses further up count in a score"`
	AliveWeight    float64 `json:"alive_weight" range:"[0,100]" engine:"branch" help:"how much the chance that none of them is wrong counts"`
	GuessCost      float64 `json:"guess_cost" range:"[-100,100]" engine:"branch" help:"the cost of each guess, lest a long line of confident ones be free; far below 0, the search is depth-first"`
	FirstRestart   int     `json:"first_restart" range:"[0,1073741824]" engine:"branch" help:"start over from this round on, and again once the rounds have doubled; 0 never does"`
	RestartAlive   float64 `json:"restart_alive" range:"[0,1]" engine:"branch" help:"but only when the best line has less than this chance of being true"`
	RestartRounds  int     `json:"restart_rounds" range:"[0,65536]" engine:"branch" help:"the rounds of a jolt with which it starts over"`
}

// SettingsFor returns the settings that a model gets unless it is given others. They are
// [DefaultSettings], unless the model has a method Settings() Settings.
func SettingsFor(model Model) Settings {
	if own, ok := usual(model).(interface{ Settings() Settings }); ok {
		return own.Settings()
	}
	return DefaultSettings()
}

// DefaultSettings returns the settings that the engines use unless told otherwise.
func DefaultSettings() Settings {
	return Settings{
		QuietRounds: 16, PruneBelow: state.PruneBelow,
		Noise: 0.4, Momentum: 1.2, MomentumKeep: 0.8, JoltPeriod: 256, JoltRounds: 8, JoltLoudness: 6,
		StopBelief: 0.5, StopRounds: 8,
		GuessRounds: 8, DeadEnd: 0.95, Calm: 6, GuessPrune: 0.002,
		GainWeight: 1, SettledBelief: 0.8, PickJitter: 0.1, BlameWeight: 2,
		MaxGuessBelief: 0.99, PathWeight: 0.3, AliveWeight: 0.5, GuessCost: 0.3,
		FirstRestart: 128, RestartAlive: 0.03, RestartRounds: 8,
	}
}
