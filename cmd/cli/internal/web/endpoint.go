package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
)

// maxBody holds a 100x100 board in its most spacious form.
const maxBody = 256 << 10

// refusal is a request turned down, with the HTTP status that says so.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string { return r.reason }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// endpoint makes a handler of a call.
func endpoint(g *gate, method string, call api.Call) http.Handler {
	return only(method, func(w http.ResponseWriter, r *http.Request) {
		request, err := readBody(w, r)
		answer := func() error {
			response, err := call(r.Context(), request)
			if err == nil {
				reply(w, http.StatusOK, response)
			}
			return err
		}
		if err == nil && method == http.MethodGet {
			err = answer() // so that the page opens on a busy server too
		} else if err == nil {
			err = g.seat(answer)
		}
		if errors.Is(err, context.Canceled) {
			err = whyCancelled(r.Context())
		}
		if err != nil {
			refuse(w, err)
		}
	})
}

var errStopping = refusef(http.StatusServiceUnavailable, "the server is stopping")

// whyCancelled tells the server's end from the client's. A client that has only
// finished sending cannot be told from one that has left, but it still listens.
func whyCancelled(request context.Context) error {
	if errors.Is(context.Cause(request), errStopping) {
		return errStopping
	}
	return refusef(http.StatusBadRequest, "the client closed its side of the connection, which stops the work: keep it open until the answer has come")
}

// only refuses every method but one. HEAD counts as GET.
func only(method string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
			next(w, r)
			return
		}
		w.Header().Set("Allow", method)
		refuse(w, refusef(http.StatusMethodNotAllowed, "%s takes %s, not %s", r.URL.Path, method, r.Method))
	}
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	// Only once the body is read to its end does net/http notice a dropped connection.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, refusef(http.StatusRequestEntityTooLarge, "the request is over the limit of %d KiB", maxBody>>10)
	} else if err != nil {
		return nil, refusef(http.StatusBadRequest, "the request did not arrive whole: %v", err)
	}
	return body, nil
}

func refuse(w http.ResponseWriter, err error) {
	refused := &refusal{http.StatusInternalServerError, err.Error()}
	if errors.As(err, new(api.BadRequest)) {
		refused.status = http.StatusBadRequest
	}
	errors.As(err, &refused)
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	body, _ := json.Marshal(map[string]string{"error": refused.reason}) // strings always encode
	reply(w, refused.status, body)
}

func reply(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that has left cannot be told
}
