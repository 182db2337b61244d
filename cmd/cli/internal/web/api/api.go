// Package api answers the page's calls, with JSON in and out. It knows no
// transport: the server of package web reaches it over HTTP, and the static site
// in a worker. So it links neither net/http nor gorgonia.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// Service answers the calls.
type Service struct {
	// NewSolver returns a solver, or an error if the service's model cannot run with those options.
	NewSolver func(infer.Options) (answer.Solver, error)
	// MaxRounds is the greatest round budget that a call may ask for.
	MaxRounds int
	// Compute runs work that may be slow, and is where a server limits threads and time.
	// Read does so for a pasted text, which must not wait for a solve to end.
	Compute, Read func(ctx context.Context, work func(context.Context) error) error
}

// Call answers a JSON request in JSON.
type Call func(ctx context.Context, request []byte) ([]byte, error)

// Calls returns the calls by name. The one named info needs no request.
func (s *Service) Calls() map[string]Call {
	return map[string]Call{
		"solve": inJSON(s.solve), "trace": inJSON(s.trace), "generate": inJSON(s.generate),
		"read": inJSON(s.read), "describe": inJSON(describe),
		"info": func(context.Context, []byte) ([]byte, error) { return json.Marshal(s.info()) },
	}
}

// BadRequest is the error for a request that is at fault. A bad puzzle is not
// one: it is answered, with the status "invalid".
type BadRequest string

func (b BadRequest) Error() string { return string(b) }

func badRequestf(format string, args ...any) error { return BadRequest(fmt.Sprintf(format, args...)) }

func inJSON[In, Out any](call func(context.Context, In) (Out, error)) Call {
	return func(ctx context.Context, body []byte) ([]byte, error) {
		request, err := decode[In](body)
		if err != nil {
			return nil, err
		}
		response, err := call(ctx, request)
		if err != nil {
			return nil, err
		}
		return json.Marshal(response)
	}
}

func decode[In any](body []byte) (request In, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	var mistyped *json.UnmarshalTypeError
	switch err := decoder.Decode(&request); {
	case errors.As(err, &mistyped) && mistyped.Field != "":
		want := "a whole number"
		if mistyped.Type.Kind() == reflect.String {
			want = "a string"
		}
		return request, badRequestf("%q must be %s, but got %s", mistyped.Field, want, mistyped.Value)
	case mistyped != nil, errors.Is(err, io.EOF), err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return request, badRequestf("the request must be one JSON object")
	case err != nil:
		return request, badRequestf("the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return request, nil
}
