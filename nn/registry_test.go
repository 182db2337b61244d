package nn

import (
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/nn/internal/recurrent"
)

func TestNewFillsInTheDefaults(t *testing.T) {
	for asked, want := range map[Architecture]Architecture{
		{Name: RecurrentName, Size: 16}: {Name: RecurrentName, Hidden: 32, Revision: recurrent.LatestRevision},
		{Name: GCNName, Hidden: 4}:      {Name: GCNName, Hidden: 4, Size: 9, Layers: 2, Revision: 1},
		{Name: GCNName, Size: 7}:        {Name: GCNName, Hidden: 128, Size: 7, Layers: 2, Revision: 1},
	} {
		if got := must(New(asked, 1)).Architecture(); got != want {
			t.Errorf("%+v: got %+v, want %+v", asked, got, want)
		}
	}
}

func TestNewSaysWhatIsWrong(t *testing.T) {
	for want, arch := range map[string]Architecture{
		"recurrent, rrn":     {Name: "gnn"},
		"outside 1 to 1024":  {Name: GCNName, Hidden: 1025},
		"has no depth":       {Name: RecurrentName, Layers: 2},
		"no number of heads": {Name: GCNName, Heads: 2},
		"later release":      {Name: GCNName, Revision: 9},
		"past the limit":     {Name: GCNName, Hidden: 1024, Layers: 100},
	} {
		if model, err := New(arch, 1); model != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", arch, err, want)
		}
	}
}

func TestANameIsRegisteredOnce(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	taken, _ := Lookup(GCNName)
	Register(taken)
}
