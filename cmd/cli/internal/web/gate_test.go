package web

import (
	"context"
	"errors"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/dataset"
)

// endless is a request on which an untrained network works until it is stopped.
func endless(t *testing.T) string {
	t.Helper()
	return fields{"puzzle": newPuzzle(t, 9, dataset.Minimal, 1).Puzzle, "engine": "rollout", "rounds": math.MaxInt32}.String()
}

func TestWorkStopsAtTheTimeLimit(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: math.MaxInt32, Timeout: 5 * time.Millisecond}))
	for path, request := range map[string]string{
		"/api/solve": endless(t), "/api/trace": endless(t), "/api/generate": `{"size": 25, "difficulty": "hard"}`,
	} {
		if got := send(t, http.MethodPost, url+path, request); !got.refuses(http.StatusServiceUnavailable, "time limit of 5ms") {
			t.Errorf("%s: got %d %.200s", path, got.status, got.body)
		}
	}
}

func TestABusyServerRefusesUntilTheClientDropsItsConnection(t *testing.T) {
	s := untrained(t, Options{Threads: 1, MaxRounds: math.MaxInt32, Timeout: time.Hour})
	s.gate.patience = 50 * time.Millisecond
	url := start(t, s)

	ctx, drop := context.WithCancel(t.Context())
	defer drop()
	request := endless(t)
	go exchange(ctx, http.DefaultClient, http.MethodPost, url+"/api/solve", request) //nolint:errcheck // it is dropped
	await(t, "the work began", func() bool { return len(s.gate.threads) == 1 })
	for path, request := range map[string]string{"/api/solve": request, "/api/generate": `{}`} {
		if got := send(t, http.MethodPost, url+path, request); !got.refuses(http.StatusServiceUnavailable, "busy") || got.header.Get("Retry-After") == "" {
			t.Errorf("%s: got %d %v %s", path, got.status, got.header, got.body)
		}
	}

	drop()
	await(t, "the work stopped", func() bool { return len(s.gate.threads)+len(s.gate.seats) == 0 })
	ask[api.Generated](t, url+"/api/generate", fields{})
}

func TestSeatsRunOut(t *testing.T) {
	g := newGate(2, time.Hour)
	seated := 0
	var nest func() error
	nest = func() error {
		seated++
		return g.seat(nest)
	}
	if err := g.seat(nest); !errors.Is(err, errBusy) || seated != 2+maxWaiting || len(g.seats) != 0 {
		t.Errorf("got %v after %d seats, of which %d are still taken", err, seated, len(g.seats))
	}
}
