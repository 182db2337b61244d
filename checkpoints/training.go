package checkpoints

// Training says how a model was trained.
type Training struct {
	// Steps or Seconds is the budget of the run.
	Steps   int     `json:"steps,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	Seed    uint64  `json:"seed"`
	// Batch is the number of puzzles in a step.
	Batch int `json:"batch,omitempty"`
	// Rate is the peak learning rate.
	Rate float64  `json:"rate,omitempty"`
	Data []Source `json:"data,omitempty"`
	// Fingerprint identifies the puzzles of Data.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Init names the checkpoint that the run started from, if any.
	Init string `json:"init,omitempty"`
}

// Source is one set of training puzzles.
type Source struct {
	Name    string `json:"name"`
	Puzzles int    `json:"puzzles"`
	// Weight is how often the set was drawn from, relative to the others.
	Weight float64 `json:"weight,omitempty"`
}
