package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/web/api"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/nn"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

func TestEveryEngineAnswers(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: 30}))
	record := newPuzzle(t, 9, dataset.Minimal, 1)
	for engine, want := range map[infer.Engine]infer.Result{
		"":            {Status: infer.Solved, Engine: infer.Search, Rounds: 30, Solution: record.Solution},
		infer.Hybrid:  {Status: infer.Solved, Engine: infer.Search, Rounds: 30, Solution: record.Solution},
		infer.Search:  {Status: infer.Solved, Engine: infer.Search, Solution: record.Solution},
		infer.Stream:  {Status: infer.Solved, Engine: infer.Stream, Solution: record.Solution},
		infer.Branch:  {Status: infer.GaveUp, Engine: infer.Branch, Rounds: 30},
		infer.Rollout: {Status: infer.GaveUp, Engine: infer.Rollout, Rounds: 30},
	} {
		got := ask[infer.Result](t, url+"/api/solve", fields{"puzzle": record.Puzzle, "engine": engine})
		if got.Puzzle != record.Puzzle || got.Status != want.Status || got.Engine != want.Engine || got.Rounds != want.Rounds || got.Solution != want.Solution {
			t.Errorf("engine %q: got %+v, want %+v", engine, got, want)
		}
	}
}

func TestABadPuzzleIsAnsweredAsInvalid(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	for text, reason := range map[string]string{
		"11" + strings.Repeat(".", 79): "r1c1 and r1c2 clash",
		strings.Repeat(".", 80):        "80",
		"":                             "no puzzle",
	} {
		got := ask[answer.Object](t, url+"/api/solve", fields{"puzzle": text})
		if got.Status != infer.Invalid || got.Puzzle != text || !got.Solution.IsZero() || !strings.Contains(got.Error, reason) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: 100}))
	const puzzle = ".234341221434321"
	for _, c := range []struct {
		method, path, body string
		status             int
		reason             string
	}{
		{"POST", "/api/solve", ``, 400, "one JSON object"},
		{"POST", "/api/solve", `[]`, 400, "one JSON object"},
		{"POST", "/api/solve", `{"puzzle": ""} {}`, 400, "one JSON object"},
		{"POST", "/api/solve", `{"puzzle": `, 400, "JSON"},
		{"POST", "/api/solve", `{}`, 400, `no "puzzle"`},
		{"POST", "/api/solve", `{"puzzle": 5}`, 400, `"puzzle" must be a string`},
		{"POST", "/api/solve", `{"puzzle": "", "rounds": 1.5}`, 400, `"rounds" must be a whole number`},
		{"POST", "/api/solve", `{"puzzle": "", "engin": "search"}`, 400, `"engin"`},
		{"POST", "/api/solve", fields{"puzzle": puzzle, "engine": "magic"}.String(), 400, `"magic"`},
		{"POST", "/api/solve", fields{"puzzle": puzzle, "rounds": 101}.String(), 400, "1 to 100"},
		{"POST", "/api/trace", fields{"puzzle": puzzle, "rounds": -1}.String(), 400, "1 to 100"},
		{"POST", "/api/solve", fields{"puzzle": strings.Repeat(strings.Repeat(".", 81)+"\n", 2)}.String(), 400, "several puzzles"},
		{"POST", "/api/solve", fields{"puzzle": strings.Repeat(".", maxBody)}.String(), 413, "256 KiB"},
		{"POST", "/api/solve", fields{"puzzle": puzzle, "model": "nbp"}.String(), 400, "nbp"},
		{"POST", "/api/trace", fields{"puzzle": strings.Repeat(". ", 36*36)}.String(), 400, "only up to 25x25"},
		{"POST", "/api/generate", `{"size": 36, "difficulty": "planted"}`, 400, "only up to 25x25"},
		{"POST", "/api/generate", `{"size": 7}`, 400, "7x7"},
		{"POST", "/api/generate", `{"difficulty": "evil"}`, 400, `"evil"`},
		{"GET", "/api/solve", ``, 405, "takes POST"},
		{"POST", "/", ``, 405, "takes GET"},
		{"GET", "/server.go", ``, 404, "nothing"},
	} {
		if got := send(t, c.method, url+c.path, c.body); !got.refuses(c.status, c.reason) {
			t.Errorf("%s %s %.60s: got %d %s", c.method, c.path, c.body, got.status, got.body)
		}
	}
}

func TestReadTakesTheFirstPuzzleOfAnyForm(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	first, second := newPuzzle(t, 9, dataset.Easy, 1), newPuzzle(t, 9, dataset.Easy, 2)
	table := fmt.Sprintf("puzzle,solution\n%v,%v\n%v,%v\n", first.Puzzle, first.Solution, second.Puzzle, second.Solution)
	if got := ask[api.Reading](t, url+"/api/read", fields{"text": table}); got != (api.Reading{Puzzle: first.Puzzle, More: true}) {
		t.Errorf("got %+v", got)
	}
	if got := ask[api.Reading](t, url+"/api/read", fields{"text": "11.............."}); got.Puzzle.Clues() != 2 || got.Error == "" {
		t.Errorf("clashing givens must come back, to be mended: got %+v", got)
	}
}

func TestReadAddsTerms(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	const regions, blank = "regions=1112122233443344", "................"
	for _, c := range []struct{ text, variant, added, want string }{
		{blank, regions + " cage=3:r1c1r1c2", "Diagonal CAGE=3:R1C2R1C1", regions + " diagonal cage=3:r1c1r1c2"},
		{blank, regions + " antiking", "latin", "latin antiking"},
		{"puzzle,variant\n" + blank + ",diagonal\n", "antiking", "antiking", "diagonal antiking"},
		{`{"size": 4, "grid": [` + strings.Repeat(",[{},{},{},{}]", 4)[1:] + `], "sandwichsum": [{"cell": "R1C5", "value": "2"}],
			"littlekillersum": [{"cell": "R3C0", "direction": "UR", "cells": ["R2C1", "R1C2"], "value": "6"}]}`, "", "", "sum=6:r2c1r1c2 sandwich=2:r1c4r1c3r1c2r1c1"},
		{blank, "sum=6:r2c1r1c2", "sum=7:r3c4r4c3", "sum=6:r2c1r1c2 sum=7:r3c4r4c3"},
	} {
		if got := ask[api.Reading](t, url+"/api/read", fields{"text": c.text, "variant": c.variant, "added": c.added}); got.Variant != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
	got := ask[api.Reading](t, url+"/api/read", fields{"text": blank, "variant": "cage=3:r1c1r1c2", "added": "cage=7:r1c2r1c3"})
	if !got.Puzzle.IsZero() || !strings.Contains(got.Error, "r1c2 is in two cages") {
		t.Errorf("got %+v", got)
	}
}

func TestReadSpeaksOfThePage(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	for text, want := range map[string]string{
		"Diagonal Sudoku\n.234\n3412\n2143\n432.\n":                       "in the box for rules",
		"p edge 2 1\ne 1 2\n":                                             "takes only Sudoku",
		"\x10\x00\x00\x00\x00\x00\x00\x00{}":                              "checkpoint",
		"order 30\n" + strings.Repeat(strings.Repeat("-1 ", 30)+"\n", 30): "this board is 30x30, and the page takes boards only up to 25x25",
	} {
		got := ask[api.Reading](t, url+"/api/read", fields{"text": text})
		if !got.Puzzle.IsZero() || !strings.Contains(got.Error, want) || strings.Contains(got.Error, " --") {
			t.Errorf("%.40q: got %+v", text, got)
		}
	}
}

func TestLargeBoardsAndProblemsAreSolved(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	record := generateOne(t, dataset.GenerateOptions{Size: 100, Difficulty: dataset.Planted, MinClues: 9900, MaxClues: 9900, Seed: 1})
	board := ask[answer.Object](t, url+"/api/solve", fields{"puzzle": record.Puzzle, "engine": "search"})
	if !board.Solution.Solves(record.Puzzle) {
		t.Errorf("got %s: %s", board.Status, board.Error)
	}
	edge := ask[answer.ProblemObject](t, url+"/api/solve", fields{"puzzle": "p edge 2 1\ne 1 2\n", "colours": 2})
	if len(edge.Colours) != 2 || edge.Colours[0] == edge.Colours[1] {
		t.Errorf("got %+v", edge)
	}
}

func TestGenerateMakesThePuzzleOfItsSeed(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	for _, size := range []int{4, 6, 9, 12} {
		want := newPuzzle(t, size, dataset.Easy, 7)
		got := ask[api.Generated](t, url+"/api/generate", fields{"size": size, "difficulty": "easy", "seed": 7})
		if got.Puzzle != want.Puzzle || got.Solution != want.Solution || got.Clues != want.Puzzle.Clues() {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if ask[api.Generated](t, url+"/api/generate", fields{}) == ask[api.Generated](t, url+"/api/generate", fields{}) {
		t.Error("without a seed, the same puzzle came twice")
	}
}

func TestAFeedForwardModelIsServed(t *testing.T) {
	model, err := nn.New(nn.Architecture{Name: nn.GCNName, Hidden: 8}, 1)
	if err != nil {
		t.Fatal(err)
	}
	url := start(t, newServer(Options{Model: model}))
	var about api.Info
	if err := json.Unmarshal(send(t, http.MethodGet, url+"/api/info", "").body, &about); err != nil || len(about.Engines) != 4 || slices.Contains(about.Engines, infer.Branch) {
		t.Errorf("got %+v, %v", about, err)
	}
	record := newPuzzle(t, 9, dataset.Minimal, 1)
	if got := ask[api.Trace](t, url+"/api/trace", fields{"puzzle": record.Puzzle}); got.Answer.Solution != record.Solution || len(got.Frames) != 3 {
		t.Errorf("got %+v in %d frames, want the solution after a round and the hand-over", got.Answer, len(got.Frames))
	}
	if got := send(t, http.MethodPost, url+"/api/solve", fields{"puzzle": record.Puzzle, "engine": "branch"}.String()); !got.refuses(400, "recurrent") {
		t.Errorf("got %d %s", got.status, got.body)
	}
}

func TestAHalfClosedConnectionIsToldSo(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: 1 << 30}))
	connection, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	body := fields{"puzzle": newPuzzle(t, 9, dataset.Minimal, 1).Puzzle, "engine": "rollout", "rounds": 1 << 30}.String()
	fmt.Fprintf(connection, "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	if err := connection.(*net.TCPConn).CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(connection); !strings.Contains(string(got), "the client closed its side") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAVariantIsNeverAnsweredAsClassic(t *testing.T) {
	url := start(t, untrained(t, Options{}))
	// These givens clash only on the diagonal.
	const puzzle = "1..............1"
	table := "puzzle,variant\n" + puzzle + ",diagonal\n"
	for _, request := range []fields{{"puzzle": puzzle, "variant": "diagonal"}, {"puzzle": table}, {"puzzle": table, "variant": "latin"}} {
		if got := ask[answer.Object](t, url+"/api/solve", request); got.Status != infer.Invalid || got.Variant != "diagonal" || got.Puzzle != puzzle {
			t.Errorf("%v: got %+v", request, got)
		}
	}
	for _, variant := range []string{"thermo", "jigsaw", "diagonl"} {
		if got := ask[answer.Object](t, url+"/api/solve", fields{"puzzle": puzzle, "variant": variant}); got.Status != infer.Invalid || !strings.Contains(got.Error, variant) {
			t.Errorf("%s: got %+v", variant, got)
		}
	}
	if got := ask[api.Reading](t, url+"/api/read", fields{"text": table}); got.Puzzle.String() != puzzle || got.Variant != "diagonal" {
		t.Errorf("the page got %+v", got)
	}
}

func TestAVariantIsGeneratedAndSolved(t *testing.T) {
	url := start(t, untrained(t, Options{MaxRounds: 2}))
	for _, kind := range []string{"killer", "jigsaw", "diagonal", "boxes=3x2"} {
		want := newVariant(t, 6, kind)
		made := ask[api.Generated](t, url+"/api/generate", fields{"size": 6, "variant": kind, "seed": 1})
		if made.Puzzle.String() != want.Puzzle.String() || made.Variant != want.Puzzle.Graph().Variant() {
			t.Errorf("%s: got %+v, want %+v", kind, made, want)
		}
		got := ask[answer.Object](t, url+"/api/solve", fields{"puzzle": made.Puzzle, "variant": made.Variant})
		if got.Variant != made.Variant || got.Solution.String() != want.Solution.String() || !got.Unique {
			t.Errorf("%s: got %+v, want %v", kind, got, want.Solution)
		}
	}
}
