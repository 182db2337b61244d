package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func TestOtherSitesAreRefused(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	for _, c := range []struct {
		method, path string
		headers      []string
		served       bool
	}{
		{"POST", "/api/solve", nil, true},
		{"POST", "/api/solve", []string{"Origin", url}, true},
		{"POST", "/api/solve", []string{"Origin", url, "Sec-Fetch-Site", "same-origin"}, true},
		{"POST", "/api/solve", []string{"Origin", "https://site.example"}, false},
		{"POST", "/api/solve", []string{"Origin", "http://127.0.0.1:1"}, false},
		{"POST", "/api/solve", []string{"Origin", "null"}, false},
		{"POST", "/api/solve", []string{"Sec-Fetch-Site", "same-site"}, false},
		{"OPTIONS", "/api/solve", []string{"Origin", "https://site.example"}, false},
		{"GET", "/api/info", []string{"Sec-Fetch-Site", "cross-site"}, false},
		{"GET", "/", []string{"Sec-Fetch-Site", "cross-site"}, true}, // a shared link

		{"POST", "/api/solve", []string{"Host", "localhost:8080"}, true},
		{"POST", "/api/solve", []string{"Host", "Sudoku.LOCALHOST."}, true},
		{"POST", "/api/solve", []string{"Host", "[::1]:8080"}, true},
		{"POST", "/api/solve", []string{"Host", "site.example", "Origin", "http://site.example", "Sec-Fetch-Site", "same-origin"}, false},
		{"GET", "/", []string{"Host", "localhost.site.example"}, false},
		{"GET", "/", []string{"Host", "127.0.0.1.site.example"}, false},
	} {
		got := send(t, c.method, url+c.path, `{"puzzle": ""}`, c.headers...)
		if c.served && got.status != http.StatusOK || !c.served && !got.refuses(http.StatusForbidden, "") {
			t.Errorf("%s %s %q: got %d %.80s", c.method, c.path, c.headers, got.status, got.body)
		}
	}
}

func TestAServerOpenToANetworkAnswersToAnyName(t *testing.T) {
	handler := guard(untrained(t, Options{}).routes(), false)
	for origin, want := range map[string]int{"http://teacher.example:8080": http.StatusOK, "http://site.example": http.StatusForbidden} {
		request := httptest.NewRequest(http.MethodPost, "http://teacher.example:8080/api/solve", strings.NewReader(`{"puzzle": ""}`))
		request.Header.Set("Origin", origin)
		got := httptest.NewRecorder()
		handler.ServeHTTP(got, request)
		if got.Code != want {
			t.Errorf("from %s: got %d, want %d", origin, got.Code, want)
		}
	}
}

func TestThePageIsSelfContained(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	files, err := fs.ReadDir(page, "page")
	if err != nil {
		t.Fatal(err)
	}
	outside := regexp.MustCompile(`https?://\S*`)
	for _, file := range files {
		got := send(t, http.MethodGet, url+"/"+file.Name(), "")
		if got.status != http.StatusOK || got.header.Get("Content-Type") == "" || !strings.HasPrefix(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d %v", file.Name(), got.status, got.header)
		}
		if found := outside.FindString(strings.ReplaceAll(string(got.body), "http://www.w3.org/2000/svg", "")); found != "" {
			t.Errorf("%s refers to %s", file.Name(), found)
		}
	}
}
