package cli

import "testing"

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
