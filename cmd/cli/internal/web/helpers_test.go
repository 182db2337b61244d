package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
)

// untrainedModel solves no minimal 9x9 puzzle, so that guesses, dead ends and
// the hand-over happen whatever model is embedded.
func untrainedModel(t testing.TB) nn.Model {
	t.Helper()
	model, err := nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 16}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// pigeonholes has three cells share two digits. Forced moves do not see that, so nbp runs all its rounds, whatever its weights.
const pigeonholes = "only=12:r1c1r1c4r1c7"

func untrained(t *testing.T, options Options) *server {
	t.Helper()
	options.Model = untrainedModel(t)
	return newServer(options)
}

// start serves on loopback until the test ends, and returns the server's URL.
func start(t *testing.T, s *server) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- s.serve(t.Context(), listener) }()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the server ended with %v", err)
		}
	})
	return "http://" + listener.Addr().String()
}

func newPuzzle(t *testing.T, size int, difficulty dataset.Difficulty, seed uint64) dataset.Record {
	t.Helper()
	return generateOne(t, dataset.GenerateOptions{Size: size, Difficulty: difficulty, Seed: seed})
}

func newVariant(t *testing.T, size int, variant string) dataset.Record {
	t.Helper()
	return generateOne(t, dataset.GenerateOptions{Size: size, Variant: variant, Seed: 1})
}

func generateOne(t *testing.T, options dataset.GenerateOptions) dataset.Record {
	t.Helper()
	options.Count = 1
	for record, err := range dataset.Generate(t.Context(), options) {
		if err != nil {
			t.Fatal(err)
		}
		return record
	}
	panic("no puzzle")
}

// fields is a request's JSON object.
type fields map[string]any

func (f fields) String() string {
	text, _ := json.Marshal(f)
	return string(text)
}

type response struct {
	status int
	header http.Header
	body   []byte
}

// exchange sends a request. Its headers are pairs of name and value.
func exchange(ctx context.Context, client *http.Client, method, url, body string, headers ...string) (response, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	got, err := client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer got.Body.Close()
	content, err := io.ReadAll(got.Body)
	return response{got.StatusCode, got.Header, content}, err
}

func send(t *testing.T, method, url, body string, headers ...string) response {
	t.Helper()
	got, err := exchange(t.Context(), http.DefaultClient, method, url, body, headers...)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// ask posts a request that must be answered.
func ask[Out any](t *testing.T, url string, request fields) (out Out) {
	t.Helper()
	got := send(t, http.MethodPost, url, request.String())
	if err := json.Unmarshal(got.body, &out); got.status != http.StatusOK || err != nil {
		t.Fatalf("%v: got %d %s, %v", request, got.status, got.body, err)
	}
	return out
}

// refuses reports whether r is a refusal with that status, and a reason that has those words.
func (r response) refuses(status int, words string) bool {
	var refused struct{ Error string }
	return r.status == status && json.Unmarshal(r.body, &refused) == nil && refused.Error != "" && strings.Contains(refused.Error, words)
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
