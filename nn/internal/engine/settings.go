package engine

import "github.com/sudokugnn/sudokugnn/nn/internal/state"

// Settings are the numbers that shape the network engines. Start from [DefaultSettings].
type Settings struct {
	QuietRounds int     `json:"quiet_rounds" range:"[2,65536]" help:"rounds before any noise or guess; most puzzles need no more"`
	PruneBelow  float64 `json:"prune_below" range:"[0,0.5]" help:"the belief under which a candidate is dropped after two rounds"`

	Noise        float64 `json:"noise" range:"[0,100]" help:"the deviation of the noise in rollout"`
	Momentum     float64 `json:"momentum" range:"[0,100]" help:"rollout: how far the noise leans the way that a belief has risen over its moving average"`
	MomentumKeep float64 `json:"momentum_keep" range:"[0,1]" help:"rollout: what each draw of noise keeps of that average"`
	JoltPeriod   int     `json:"jolt_period" range:"[1,1048576]" help:"rollout: rounds between jolts, which free a network that has settled on a wrong board"`
	JoltRounds   int     `json:"jolt_rounds" range:"[0,1048576]" help:"rollout: how long a jolt lasts"`
	JoltLoudness float64 `json:"jolt_loudness" range:"[0,100]" help:"how many times as loud the noise is in a jolt, of rollout or of a restart"`

	StopBelief float64 `json:"stop_belief" range:"[0,1]" help:"blind: the network is sure when it believes every cell's best digit this much"`
	StopRounds int     `json:"stop_rounds" range:"[0,1048576]" help:"blind: stop once it has been sure of one board for so many rounds; 0 never stops"`

	GuessRounds    int     `json:"guess_rounds" range:"[1,65536]" help:"branch: the rounds after each guess"`
	DeadEnd        float64 `json:"dead_end" range:"[0,1]" help:"branch: those rounds end early once the network is surer than this that a guess was wrong"`
	Calm           float64 `json:"calm" range:"[0,10000]" help:"branch: they also end once two rounds change the beliefs by less than this in all; 0 never ends them"`
	GuessPrune     float64 `json:"guess_prune" range:"[0,0.5]" help:"branch: the belief under which a candidate is dropped after them"`
	GainWeight     float64 `json:"gain_weight" range:"[0,100]" help:"branch: how much of what the network foresees of a guess is added to a cell's worth"`
	SettledBelief  float64 `json:"settled_belief" range:"[0,1]" help:"branch: a cell believed more than this is hardly worth a guess"`
	PickJitter     float64 `json:"pick_jitter" range:"[0,100]" help:"branch: the most that chance adds to a cell's worth"`
	BlameWeight    float64 `json:"blame_weight" range:"[0,100]" help:"branch: the most that earlier dead ends add to a cell's worth"`
	MaxGuessBelief float64 `json:"max_guess_belief" range:"(0,1)" help:"branch: the cap on a guess's probability, which leaves its opposite a chance"`
	PathWeight     float64 `json:"path_weight" range:"[0,100]" help:"branch: how much the guesses further up count in a score"`
	AliveWeight    float64 `json:"alive_weight" range:"[0,100]" help:"branch: how much the chance that none of them is wrong counts"`
	GuessCost      float64 `json:"guess_cost" range:"[0,100]" help:"branch: the cost of each guess, lest a long line of confident ones be free"`
	FirstRestart   int     `json:"first_restart" range:"[0,1073741824]" help:"branch: start over from this round on, and again once the rounds have doubled; 0 never does"`
	RestartAlive   float64 `json:"restart_alive" range:"[0,1]" help:"branch: but only when the best line has less than this chance of being true"`
	RestartRounds  int     `json:"restart_rounds" range:"[0,65536]" help:"branch: the rounds of a jolt with which it starts over"`
}

// DefaultSettings returns the settings that the engines use unless told otherwise.
func DefaultSettings() Settings {
	return Settings{
		QuietRounds: 16, PruneBelow: state.PruneBelow,
		Noise: 0.5, Momentum: 1.4, MomentumKeep: 0.8, JoltPeriod: 256, JoltRounds: 8, JoltLoudness: 6,
		StopBelief: 0.5, StopRounds: 8,
		GuessRounds: 8, DeadEnd: 0.95, Calm: 6, GuessPrune: state.PruneBelow,
		GainWeight: 1, SettledBelief: 0.8, PickJitter: 0.1, BlameWeight: 2,
		MaxGuessBelief: 0.99, PathWeight: 0.3, AliveWeight: 0.5, GuessCost: 0.3,
		FirstRestart: 128, RestartAlive: 0.03, RestartRounds: 8,
	}
}
