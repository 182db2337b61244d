package web

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

var loadTime = flag.Duration("load", time.Second, "how long TestLoad keeps its clients busy")

const (
	loadClients = 50
	// loadMemory bounds all that the process, clients included, ever takes from the system.
	loadMemory = 256 << 20
	// loadResidue bounds what is still alive on the heap when the clients have left.
	loadResidue = 4 << 20
)

// errand is a request, and a check of its answer.
type errand struct {
	path    string
	request fields
	isRight func(response) bool
}

func answers[Out any](isRight func(Out) bool) func(response) bool {
	return func(got response) bool {
		var out Out
		return got.status == http.StatusOK && json.Unmarshal(got.body, &out) == nil && isRight(out)
	}
}

func errandsFor(record dataset.Record, seed uint64) []errand {
	puzzle := record.Puzzle.String()
	solved := func(got answer.Object) bool {
		return got.Puzzle == puzzle && got.Solution == record.Solution && got.Unique
	}
	traced := func(got api.Trace) bool {
		return solved(got.Answer) && len(got.Frames) <= 400 && got.Frames[len(got.Frames)-1].Prediction == record.Solution
	}
	return []errand{
		{"/api/solve", fields{"puzzle": puzzle, "rounds": 64}, answers(solved)},
		{"/api/solve", fields{"puzzle": puzzle, "engine": "search"}, answers(solved)},
		{"/api/trace", fields{"puzzle": puzzle, "rounds": 400 * 81 / len(puzzle)}, answers(traced)},
		{"/api/solve", fields{"puzzle": "11" + puzzle[2:]}, answers(func(got answer.Object) bool { return got.Status == infer.Invalid })},
		{"/api/generate", fields{"size": record.Puzzle.Graph().Size(), "difficulty": "easy", "seed": seed},
			answers(func(got api.Generated) bool { return got.Puzzle == record.Puzzle })},
		{"/api/solve", fields{"puzzle": strings.Repeat(" ", maxBody)},
			func(got response) bool { return got.refuses(http.StatusRequestEntityTooLarge, "limit") }},
	}
}

// Every request gets a right answer or a clear refusal, and memory stays bounded.
func TestLoad(t *testing.T) {
	var errands []errand
	for seed, size := range []int{4, 6, 9, 9, 9, 9, 12, 16} {
		errands = append(errands, errandsFor(newPuzzle(t, size, dataset.Easy, uint64(seed)), uint64(seed))...)
	}
	s := untrained(t, Options{Threads: 2})
	s.gate.patience = min(s.gate.patience, *loadTime/4) // so that a short run meets refusals too
	url := start(t, s)
	before := memory()

	var answered, refused atomic.Int64
	var clients sync.WaitGroup
	end := time.Now().Add(*loadTime)
	for id := range uint64(loadClients) {
		clients.Go(func() {
			client, rng := &http.Client{Transport: new(http.Transport)}, rand.New(rand.NewPCG(id, 0))
			defer client.CloseIdleConnections()
			for more := true; more && !t.Failed(); more = time.Now().Before(end) {
				e := errands[rng.IntN(len(errands))]
				switch got, err := exchange(t.Context(), client, http.MethodPost, url+e.path, e.request.String()); {
				case err == nil && e.isRight(got):
					answered.Add(1)
				case err == nil && got.refuses(http.StatusServiceUnavailable, ""):
					refused.Add(1)
				default:
					t.Errorf("%s %.200s: got %d %.200s, %v", e.path, e.request.String(), got.status, got.body, err)
				}
			}
		})
	}
	clients.Wait()
	await(t, "the gate was empty", func() bool { return len(s.gate.seats) == 0 })

	after := memory()
	residue := int64(after.HeapAlloc) - int64(before.HeapAlloc)
	report := fmt.Sprintf("%d right answers, %d refusals (503); %d MiB taken from the system; the live heap grew by %d KiB",
		answered.Load(), refused.Load(), after.Sys>>20, residue>>10)
	if answered.Load() == 0 || after.Sys > loadMemory || residue > loadResidue {
		t.Error(report)
	} else {
		t.Log(report)
	}
}

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC() // pools take two collections to empty
	runtime.ReadMemStats(&stats)
	return stats
}
