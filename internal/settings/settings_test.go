package settings

import (
	"strings"
	"testing"
)

type Update struct {
	Rule  string  `json:"rule" choices:"muon,adam" help:"the update rule"`
	Decay float64 `json:"weight_decay" range:"[0,1)" help:"shrinks the weights"`
}

type recipe struct {
	Update
	Rounds  int     `json:"rounds,omitempty" range:"[1,256]" help:"rounds in a step"`
	Noise   float32 `json:"noise" range:"(0,0.3]" help:"how loud"`
	Augment bool    `json:"augment" help:"shuffles"`
}

var usual = recipe{Update{"muon", 0.01}, 16, 0.3, false}

func TestSetAndReadAgree(t *testing.T) {
	want, set, read := recipe{Update{"adam", 0}, 10, 0.001, true}, usual, usual
	for _, assignment := range []string{"rule=adam", "weight_decay=0", "rounds = 010", "noise=1e-3", "augment=true"} {
		if err := Set(&set, assignment); err != nil {
			t.Fatal(err)
		}
	}
	err := Read(&read, []byte(`{"rule": "adam", "weight_decay": 0, "rounds": 10, "noise": 1e-3, "augment": true}`))
	if err != nil || set != want || read != want {
		t.Errorf("set %+v, read %+v, %v", set, read, err)
	}
}

func TestMistakesAreNamedAndChangeNothing(t *testing.T) {
	for input, want := range map[string]string{
		"rounds":                      "KEY=VALUE",
		"ronuds=3":                    "the nearest is rounds",
		"decay=0":                     "the nearest is weight_decay",
		"Weight-Decay=0":              "the nearest is weight_decay",
		"rounds=0":                    "a whole number from 1 to 256",
		"rounds=1.5":                  "a whole number from 1 to 256",
		"weight_decay=1":              "from 0 to below 1",
		"weight_decay=NaN":            "from 0 to below 1",
		"noise=0":                     "above 0 and up to 0.3",
		"rule=sgd":                    "muon or adam",
		"augment=":                    "true or false",
		`{"noise": 0.1, "rounds": 0}`: "from 1 to 256",
		`{"rounds": null}`:            `not "null"`,
		`{"rounds": 3`:                "unexpected end",
		`[1]`:                         "a JSON object",
	} {
		got := usual
		err := Set(&got, input)
		if strings.ContainsAny(input, "[{") {
			err = Read(&got, []byte(input))
		}
		if err == nil || !strings.Contains(err.Error(), want) || got != usual {
			t.Errorf("%s: got %+v and %v, want %q", input, got, err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	bad := usual
	bad.Rounds = 257
	if Check(usual) != nil || Check(bad) == nil {
		t.Errorf("the usual settings give %v, and bad ones %v", Check(usual), Check(bad))
	}
}

func TestHelp(t *testing.T) {
	if got := Help(usual); !strings.Contains(got, "  noise=0.3 (a number above 0 and up to 0.3)\n      how loud\n") {
		t.Error(got)
	}
}
