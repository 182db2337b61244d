//go:build js && wasm

// Worker is the solver of the static site: the calls of package api in
// WebAssembly. worker.js starts it, and home.js sends it the calls.
package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"syscall/js"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/nn/lite"
)

// A tiny heap would have the collector, which has no thread of its own here, run every few rounds.
var ballast = make([]byte, 24<<20)

func main() {
	messages := make(chan js.Value, 1) // the page waits for each answer
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		messages <- args[0]
		return nil
	}))
	for message := range messages {
		response, err := call(message.Get("name").String(), []byte(message.Get("request").String()), bytesOf(message.Get("checkpoint")))
		reply := map[string]any{"response": string(response)}
		if err != nil {
			reply["error"] = err.Error()
		}
		js.Global().Call("postMessage", reply)
	}
	runtime.KeepAlive(ballast)
}

func bytesOf(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// unlimited sets no limit: the time is the user's own, and Stop ends the whole worker.
func unlimited(ctx context.Context, work func(context.Context) error) error { return work(ctx) }

// call answers with the model of a checkpoint, or with the embedded one if that is nil.
func call(name string, request, checkpoint []byte) ([]byte, error) {
	service := api.Service{
		NewSolver: func(options lite.Options) (answer.Solver, error) {
			options.CheckpointData = checkpoint
			return lite.New(options)
		},
		MaxRounds: math.MaxInt32, Compute: unlimited, Read: unlimited,
	}
	if name == "info" && checkpoint != nil {
		if _, err := service.NewSolver(lite.Options{}); errors.Is(err, lite.ErrNotRecurrent) {
			return nil, errors.New("it holds neither recurrent nor nbp, and this site runs no other network")
		} else if err != nil {
			return nil, cmp.Or(errors.Unwrap(err), err) // the page knows the file's name
		}
	}
	return service.Calls()[name](context.Background(), request)
}
