package main

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/lite"
)

func TestSolve(t *testing.T) {
	solver, err := lite.New(lite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		puzzle, variant string
		status          int
		want            string
	}{
		{"1.34341221434321", "", http.StatusOK, `"solution":"1234341221434321"`},
		{"1.34341221434321", "diagonal", http.StatusOK, `"status":"invalid"`},
		{"1.34341221434321", "thermo", http.StatusBadRequest, "thermo"},
		{strings.Repeat(".", maxRequestBytes), "", http.StatusBadRequest, "too large"},
	} {
		form := url.Values{"puzzle": {c.puzzle}, "variant": {c.variant}}
		request := httptest.NewRequest(http.MethodPost, "/solve", strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		got := httptest.NewRecorder()
		newHandler(solver).ServeHTTP(got, request)
		if got.Code != c.status || !strings.Contains(got.Body.String(), c.want) {
			t.Errorf("%.20s %s: got %d, %s", c.puzzle, c.variant, got.Code, got.Body)
		}
	}
}
