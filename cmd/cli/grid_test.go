package cli

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sudokugnn/sudokugnn/graph"
)

func TestGridSetsGivensApartWithoutColour(t *testing.T) {
	got := run(t, ".23456456.232345615612343456126.2345\n1..1............\n", "solve", "--engine", "search")
	const want = `┌─────────┬─────────┐
│ 1 [2][3]│[4][5][6]│
│[4][5][6]│ 1 [2][3]│
├─────────┼─────────┤
│[2][3][4]│[5][6][1]│
│[5][6][1]│[2][3][4]│
├─────────┼─────────┤
│[3][4][5]│[6][1][2]│
│[6] 1 [2]│[3][4][5]│
└─────────┴─────────┘
solved by search; the solution is unique

┌──────┬──────┐
│[1] . │ . [1]│
│ .  . │ .  . │
├──────┼──────┤
│ .  . │ .  . │
│ .  . │ .  . │
└──────┴──────┘
invalid: standard input:2: r1c1 and r1c4 clash: both hold 1
`
	if got.stdout != want {
		t.Errorf("got\n%s", got.stdout)
	}
}

func TestGridOfLargeBoardsLinesUp(t *testing.T) {
	for size, want := range map[int]string{36: "│[36] [7]  . ", 100: "│[100]  [7]   . "} {
		g, err := graph.OfSize(size)
		if err != nil {
			t.Fatal(err)
		}
		board := g.Empty().With(0, uint8(size)).With(1, 7)
		lines := strings.Split(strings.TrimSpace(string(plainGrid.appendGrid(nil, board, board))), "\n")
		if !strings.HasPrefix(lines[1], want) {
			t.Errorf("the first row is %s", lines[1])
		}
		for _, line := range lines {
			if utf8.RuneCountInString(line) != utf8.RuneCountInString(lines[0]) {
				t.Fatalf("these differ in width:\n%s\n%s", lines[0], line)
			}
		}
	}
}
