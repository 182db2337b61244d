// Command service is a small HTTP service that solves puzzles with nn/lite:
//
//	go run ./examples/service &
//	curl --data-urlencode puzzle=1..4.4.......3.1 http://127.0.0.1:8081/solve
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"runtime"
	"time"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/lite"
)

const (
	maxRequestBytes = 64 << 10
	timeLimit       = 30 * time.Second
)

func main() {
	address := flag.String("listen", "127.0.0.1:8081", "the address to listen on")
	checkpoint := flag.String("checkpoint", "", "a recurrent model (default: the embedded one)")
	flag.Parse()
	solver, err := lite.New(lite.Options{Checkpoint: *checkpoint})
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Addr: *address, Handler: newHandler(solver), ReadTimeout: timeLimit}
	log.Fatal(server.ListenAndServe())
}

// newHandler serves POST /solve, with the form fields puzzle and, if it has one, variant.
func newHandler(solver *lite.Solver) http.Handler {
	// All requests share the solver. A long search holds much memory, so only a few run at once.
	turns := make(chan struct{}, runtime.NumCPU())
	solve := func(ctx context.Context, puzzle graph.Board) (lite.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, timeLimit)
		defer cancel()
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
			return solver.Solve(ctx, puzzle)
		case <-ctx.Done():
			return lite.Result{}, ctx.Err()
		}
	}

	mux := http.NewServeMux()
	mux.HandleFunc("POST /solve", func(w http.ResponseWriter, r *http.Request) {
		puzzle, err := readPuzzle(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		result, err := solve(r.Context(), puzzle)
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // it fails only if the client has left
	})
	return http.MaxBytesHandler(mux, maxRequestBytes)
}

func readPuzzle(r *http.Request) (graph.Board, error) {
	if err := r.ParseForm(); err != nil {
		return graph.Board{}, err
	}
	return graph.ParseVariant(r.Form.Get("puzzle"), r.Form.Get("variant"))
}
