package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
)

// maxBody holds the largest board in its most spacious form many times over.
const maxBody = 64 << 10

// refusal is a request turned down, with the HTTP status that says so.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string { return r.reason }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// endpoint makes a POST handler, with JSON in and out, of a function.
func endpoint[In, Out any](g *gate, answer func(context.Context, In) (Out, error)) http.Handler {
	return only(http.MethodPost, func(w http.ResponseWriter, r *http.Request) {
		request, err := decode[In](w, r)
		if err == nil {
			err = g.seat(func() error {
				response, err := answer(r.Context(), request)
				if err == nil {
					reply(w, http.StatusOK, response)
				}
				return err
			})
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

func decode[In any](w http.ResponseWriter, r *http.Request) (request In, err error) {
	// Only once the body is read to its end does net/http notice a dropped connection.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return request, refusef(http.StatusRequestEntityTooLarge, "the request is over the limit of %d KiB", maxBody>>10)
	} else if err != nil {
		return request, refusef(http.StatusBadRequest, "the request did not arrive whole: %v", err)
	}

	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	var mistyped *json.UnmarshalTypeError
	switch err := decoder.Decode(&request); {
	case errors.As(err, &mistyped) && mistyped.Field != "":
		want := "a whole number"
		if mistyped.Type.Kind() == reflect.String {
			want = "a string"
		}
		return request, refusef(http.StatusBadRequest, "%q must be %s, but got %s", mistyped.Field, want, mistyped.Value)
	case mistyped != nil, errors.Is(err, io.EOF), err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return request, refusef(http.StatusBadRequest, "the request must be one JSON object")
	case err != nil:
		return request, refusef(http.StatusBadRequest, "the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return request, nil
}

func refuse(w http.ResponseWriter, err error) {
	refused := &refusal{http.StatusInternalServerError, err.Error()}
	errors.As(err, &refused)
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	reply(w, refused.status, map[string]string{"error": refused.reason})
}

func reply[Out any](w http.ResponseWriter, status int, response Out) {
	body, err := json.Marshal(response)
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that has left cannot be told
}
