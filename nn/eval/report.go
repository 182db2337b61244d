package eval

import (
	"math"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Score counts puzzles and their blank cells, which for a problem are its variables. An accuracy runs from 0 to 1, and
// is 0 where there is nothing to count.
type Score struct {
	Puzzles           int     `json:"puzzles"`
	Solved            int     `json:"solved"`
	PuzzleAccuracy    float64 `json:"puzzle_accuracy"`
	BlankCells        int     `json:"blank_cells"`
	BlankCellsCorrect int     `json:"blank_cells_correct"`
	CellAccuracy      float64 `json:"cell_accuracy"`
	// AllCells counts the givens too. Those are correct unless a prediction changes them.
	AllCells        int     `json:"all_cells"`
	AllCellsCorrect int     `json:"all_cells_correct"`
	AllCellAccuracy float64 `json:"all_cell_accuracy"`
	// TotalRounds and MeanRounds cover all the puzzles, solved or not.
	TotalRounds int     `json:"total_rounds"`
	MeanRounds  float64 `json:"mean_rounds"`
	// The guesses are those of the engine that gave each answer, or was the last to try.
	TotalGuesses int     `json:"total_guesses"`
	MeanGuesses  float64 `json:"mean_guesses"`
}

// Interval returns the 95% Wilson interval of PuzzleAccuracy.
func (s Score) Interval() (low, high float64) { return wilson(s.Solved, s.Puzzles) }

// Report is the result of [Run].
type Report struct {
	// Name is the name of the test set, from the options.
	Name string `json:"test_set"`
	// Model names the models that ran, and is empty under an exact engine.
	Model  string       `json:"model"`
	Engine infer.Engine `json:"engine"`
	// Rounds is the round budget of a puzzle: 1 for a model of one pass, 0 under an
	// exact engine, and the largest one if the default differs between the boards.
	Rounds int    `json:"round_budget"`
	Seed   uint64 `json:"seed"`
	Blind  bool   `json:"blind"`
	// Settings are the engine's, and nil where none apply.
	Settings *infer.Settings `json:"settings"`
	// Kernels are those that [nn.Kernels] names.
	Kernels string `json:"kernels"`
	// CheckpointSHA256 and Version are for a caller that knows the model's file, and its own version, to fill in.
	CheckpointSHA256 string `json:"checkpoint_sha256"`
	Version          string `json:"version"`

	// Score is that of Engine as a whole: under Hybrid it includes the answers
	// of exact search. So do ByClues, ByRating, ByVariant, BySize and ByCell.
	Score
	// Network is the score of the network alone. It differs from Score only
	// under Hybrid, and is nil under an exact engine.
	Network *Score `json:"network,omitempty"`
	// TrainedOn counts the puzzles that were training data, and is nil if that cannot be known.
	// If there are any, Unseen is the score of the network alone on the others.
	TrainedOn *int   `json:"trained_on"`
	Unseen    *Score `json:"unseen,omitempty"`
	// Fallbacks counts the puzzles that Hybrid handed to exact search.
	Fallbacks int `json:"fallbacks"`
	// Unsolvable counts the puzzles that were proved to have no solution.
	Unsolvable int `json:"unsolvable"`
	// UnscoredCells counts the blanks of puzzles that were not solved and have no
	// reference. They are part of BlankCells, and none counts as correct.
	UnscoredCells int `json:"unscored_cells"`
	// Missing counts the puzzles without an entry in Options.Predictions, and Malformed those whose
	// entry has the wrong length or a number out of range. Both are unsolved.
	Missing   int `json:"missing_predictions"`
	Malformed int `json:"malformed_predictions"`
	// FullBoards counts the puzzles without a blank, which every engine solves.
	FullBoards int `json:"full_boards"`
	// Excluded counts the puzzles that Options.Exclude left out. Of several
	// shards, the first reports them all.
	Excluded int `json:"excluded"`
	// Skipped is for a caller that leaves bad records out to say how many.
	Skipped int `json:"skipped"`

	// Seconds is the time on the clock. CPUSeconds is that of the whole process
	// meanwhile, so it includes reading, rating and searching for references.
	Seconds             float64 `json:"seconds"`
	CPUSeconds          float64 `json:"cpu_seconds"`
	CPUSecondsPerSolved float64 `json:"cpu_seconds_per_solved"`
	// EngineSeconds adds up the time of the engine alone, over all threads.
	EngineSeconds float64 `json:"engine_seconds"`

	// ByRounds has the powers of two below the budget, and the budget. It never
	// counts an answer of exact search.
	ByRounds []RoundsScore `json:"by_rounds"`
	ByClues  []CluesScore  `json:"by_clues"`
	// RatingSource is the Source of every entry of ByRating, or RatingMixed.
	RatingSource RatingSource  `json:"rating_source"`
	ByRating     []RatingScore `json:"by_rating"`
	// ByVariant has an entry for each kind of variant, in alphabetical order.
	ByVariant []VariantScore `json:"by_variant"`
	// BySize and ByCell have an entry for each size of board, smallest first.
	BySize []SizeScore `json:"by_size"`
	ByCell []CellMap   `json:"by_cell"`
	// ByGroup has an entry for each value of the column that GroupBy names.
	GroupBy string       `json:"group_by,omitempty"`
	ByGroup []GroupScore `json:"by_group,omitempty"`
}

// ProblemKind stands in ByVariant for all puzzles that are no boards. Those are in none of the scores by clues, rating, size or cell.
const ProblemKind = "problem"

// GroupScore is the score of the puzzles with one value in a column.
type GroupScore struct {
	Value string `json:"value"`
	Score
}

// RoundsScore is what the network solved within a number of rounds.
type RoundsScore struct {
	Rounds int `json:"rounds"`
	Solved int `json:"solved"`
	// Accuracy is the share of all puzzles, and Low and High its 95% Wilson interval.
	Accuracy float64 `json:"accuracy"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// ByRounds returns the curve of a set of puzzles, of which solvedWithin tells how
// many the network solved within some rounds. Its points are those of a [Report].
func ByRounds(budget, puzzles int, solvedWithin func(rounds int) int) []RoundsScore {
	curve := []RoundsScore{}
	for power, rounds := uint(1), 0; rounds < budget; power *= 2 {
		rounds = int(min(power, uint(budget)))
		solved := solvedWithin(rounds)
		low, high := wilson(solved, puzzles)
		curve = append(curve, RoundsScore{rounds, solved, ratio(solved, puzzles), low, high})
	}
	return curve
}

// CluesScore is the score of the puzzles with one number of clues.
type CluesScore struct {
	Clues int `json:"clues"`
	Score
}

// RatingScore is the score of the puzzles in one band of ratings.
type RatingScore struct {
	Source RatingSource `json:"source"`
	// The band runs From a rating to just Below another. The lowest band also
	// takes negative ratings, and Below is 0 for the highest, which has no end.
	From  float64 `json:"from"`
	Below float64 `json:"below,omitempty"`
	Score
}

// VariantScore is the score of the puzzles of one kind.
type VariantScore struct {
	// Variant is the kind, such as "classic" or "diagonal+killer".
	Variant string `json:"variant"`
	Score
}

// SizeScore is the score of the boards of one size.
type SizeScore struct {
	Size int `json:"size"`
	Score
}

// CellMap says, for each cell in row order of the boards of one size, how often
// it was blank and how often it was then filled correctly.
type CellMap struct {
	Size    int   `json:"size"`
	Blank   []int `json:"blank"`
	Correct []int `json:"correct"`
}

// Detail is how an engine did on one puzzle.
type Detail struct {
	// Puzzle is the cells on one line or, for a problem, its hash. A problem also has a Name.
	Puzzle string `json:"puzzle"`
	Name   string `json:"name,omitempty"`
	// Variant is its terms, which a classic puzzle lacks.
	Variant string `json:"variant,omitempty"`
	Solved  bool   `json:"solved"`
	// Fallback is set where Hybrid handed the puzzle to exact search.
	Fallback bool `json:"fallback,omitempty"`
	Rounds   int  `json:"rounds"`
	// Guesses and Seconds are the engine's alone. An exact engine's time includes looking for a second
	// solution. Another program's time may be unknown.
	Guesses int      `json:"guesses"`
	Seconds *float64 `json:"seconds,omitempty"`
	// Prediction is the answer that was scored: a board's line, or the numbers of a problem's options.
	// Broken counts the units that it breaks, and is nil if there is no answer.
	Prediction        any  `json:"prediction"`
	Broken            *int `json:"broken"`
	BlankCells        int  `json:"blank_cells"`
	BlankCellsCorrect int  `json:"blank_cells_correct"`
	TrainedOn         bool `json:"trained_on,omitempty"`
	// Rating is the record's own, if it has one.
	Rating *float64 `json:"rating,omitempty"`
}

func (v *verdict) detail(engine infer.Engine, score Score) Detail {
	d := Detail{
		Solved: v.HasSolution(), Fallback: engine == infer.Hybrid && !v.solvedByNetwork(),
		Rounds: v.Rounds, Guesses: v.Guesses, Seconds: v.seconds, Prediction: v.spelled,
		BlankCells: score.BlankCells, BlankCellsCorrect: score.BlankCellsCorrect, TrainedOn: v.trainedOn,
	}
	d.Puzzle, d.Variant = v.identify()
	answer := v.Predicted
	if v.HasSolution() {
		answer, d.Broken = v.Values, new(0)
	} else if answer != nil {
		d.Broken = new(v.Broken)
	}
	if d.Prediction == nil {
		d.Prediction = v.spell(answer)
	}
	if v.record.Problem != nil {
		d.Name = v.record.Problem.Name
	}
	if v.record.Rated {
		d.Rating = new(v.record.Rating)
	}
	return d
}

// wilson returns the 95% Wilson score interval of a share. Unlike the normal
// approximation it stays useful at 0% and 100%.
func wilson(successes, trials int) (low, high float64) {
	if trials == 0 {
		return 0, 1
	}
	const z = 1.959963984540054
	n, p := float64(trials), ratio(successes, trials)
	centre := (p*n + z*z/2) / (n + z*z)
	half := z * math.Sqrt(p*(1-p)*n+z*z/4) / (n + z*z)
	// Rounding must not push an end past the share itself, or out of 0 to 1.
	return max(0, min(centre-half, p)), min(1, max(centre+half, p))
}

func ratio[Number int | float64](part Number, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
