package cli

import (
	"strings"
	"testing"
)

func TestCountAnswersEveryPuzzleInItsPlace(t *testing.T) {
	var input, want string
	for _, test := range [][2]string{
		{twoWayPuzzle, "2"},
		{"11" + strings.Repeat(".", 79), "invalid"},
		{impossiblePuzzle, "0"},
		{".....6....59.....82....8....45........3........6..3.54...325..6..................", "5"},
		{strings.Repeat(".", 81), "5"},
		{classicSolution, "1"},
		{"35" + classicSolution[2:], "invalid"},
		{strings.Repeat(".", 80), "invalid"},
	} {
		input, want = input+test[0]+"\n", want+test[1]+"\n"
	}
	for _, threads := range []string{"1", "3"} {
		got := run(t, strings.Repeat(input, 50), "count", "--max", "5", "--threads", threads)
		if got.stdout != strings.Repeat(want, 50) || got.status != exitUnanswered || !strings.Contains(got.stderr, "r1c1 and r1c2") {
			t.Errorf("%s threads: got %+v", threads, got)
		}
	}
}

func TestCountFlags(t *testing.T) {
	const endless = "2000000000"
	for _, test := range []struct {
		args   []string
		stdout string
		status int
	}{
		{[]string{"--puzzle", strings.Repeat(".", 16)}, "2\n", exitDone},
		{[]string{"--puzzle", strings.Repeat(".", 16), "--max", "1000"}, "288\n", exitDone},
		{[]string{"--puzzle", "12....3....3...."}, "0\n", exitDone},
		{[]string{"--puzzle", twoWayPuzzle, "--rating"}, "2 1\n", exitDone},
		{[]string{"--puzzle", strings.Repeat(".", 81), "--rating", "--timeout", "500ms"}, "2 gave_up\n", exitUnanswered},
		{[]string{"--puzzle", strings.Repeat(".", 81), "--max", endless, "--timeout", "5ms"}, "gave_up\n", exitUnanswered},
		{[]string{"--puzzle", strings.Repeat(".", 625), "--max", endless, "--timeout", "5ms"}, "gave_up\n", exitUnanswered},
		{[]string{"--puzzle", twoWayPuzzle, "--max", "0"}, "", exitUsage},
		{[]string{"--puzzle", twoWayPuzzle, "--timeout", "0"}, "", exitUsage},
		{[]string{"missing.csv"}, "", exitFailed},
	} {
		if got := run(t, "", append([]string{"count"}, test.args...)...); got.stdout != test.stdout || got.status != test.status {
			t.Errorf("%v: got %+v", test.args, got)
		}
	}
}
