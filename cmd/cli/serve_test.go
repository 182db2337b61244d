package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

// startServe runs the command on a free port until the test ends, and returns the address that it prints.
func startServe(t *testing.T, args ...string) string {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	root := newRootCommand()
	root.SetArgs(append([]string{"serve", "--addr", "127.0.0.1:0"}, args...))
	root.SetOut(stdout)
	root.SetErr(io.Discard)
	status := make(chan int)
	go func() {
		code := execute(ctx, root)
		stdout.Close()
		status <- code
	}()
	t.Cleanup(func() {
		interrupt()
		if got := <-status; got != exitInterrupted {
			t.Errorf("serve ended with status %d", got)
		}
	})
	url, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(url)
}

func postSolve(t *testing.T, url, request string) (int, string) {
	t.Helper()
	response, err := http.Post(url+"api/solve", "application/json", strings.NewReader(request))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(body)
}

func TestServeAnswersAtTheAddressItPrints(t *testing.T) {
	url := startServe(t, "--max-rounds", "20")
	if status, body := postSolve(t, url, `{"puzzle": ".234341221434321"}`); status != http.StatusOK || !strings.Contains(body, `"solution":"1234341221434321"`) {
		t.Errorf("got %d %s", status, body)
	}
	if status, body := postSolve(t, url, `{"puzzle": ".234341221434321", "rounds": 21}`); status != http.StatusBadRequest {
		t.Errorf("past --max-rounds: got %d %s", status, body)
	}
}

func TestServeAnswersAsSolveDoes(t *testing.T) {
	url := startServe(t)
	for _, puzzle := range []string{
		".234341221434321", "1 2 . .\n. . . .\n. . . .\n. . . .", "12....3....4....", "1100000000000000", "123", "# note\n<b>", "",
	} {
		for _, engine := range []string{"hybrid", "rollout", "search"} {
			request, _ := json.Marshal(map[string]any{"puzzle": puzzle, "engine": engine, "rounds": 40})
			want := run(t, "", "solve", "--format", "json", "--rounds", "40", "--engine", engine, "--puzzle", puzzle).stdout
			if status, got := postSolve(t, url, string(request)); status != http.StatusOK || got != want {
				t.Errorf("%s: got %d %s, want %s", request, status, got, want)
			}
		}
	}
}

func TestServeExplainsWhyItCannotStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		flag, value, message string
		status               int
	}{
		{"--addr", "8080", "HOST:PORT", exitUsage},
		{"--addr", "127.0.0.1:99999", "HOST:PORT", exitUsage},
		{"--timeout", "0s", "positive", exitUsage},
		{"--checkpoint", "missing.safetensors", "missing.safetensors", exitFailed},
		{"--addr", taken.Addr().String(), "choose another address", exitFailed},
	} {
		if got := run(t, "", "serve", "--addr", "127.0.0.1:0", c.flag, c.value); got.status != c.status || !strings.Contains(got.stderr, c.message) {
			t.Errorf("%s %s: got %+v", c.flag, c.value, got)
		}
	}
}
