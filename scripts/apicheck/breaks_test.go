package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

const module = "github.com/sudokugnn/sudokugnn/"

type importerOf struct{ home *types.Package }

func (i importerOf) Import(string) (*types.Package, error) { return i.home, nil }

func check(t *testing.T, name, source string, imported *types.Package) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name+".go", "package "+name+"; "+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := (&types.Config{Importer: importerOf{imported}}).Check(module+name, files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAMovedTypeIsHeldToWhatItWas(t *testing.T) {
	const (
		declared = `type Kind string; const Easy Kind = "easy"; type State struct{ Kind Kind }; func (State) Len() int { return 0 }; `
		aliases  = `import "` + module + `home"; type Kind = home.Kind; type State = home.State; const Easy = home.Easy; `
		start    = `func Start(Kind) *State { return nil }`
	)
	released := []*types.Package{check(t, "nn", declared+start, nil)}
	for _, c := range []struct{ from, to, want string }{
		{"", "", ""},
		{"{ Kind Kind }", "{ Kind Kind; More int }", ""},
		{"{ Kind Kind }", "{}", "State.Kind: removed"},
		{"Len() int", "Len() uint", "Len: changed"},
		{`"easy"`, `"simple"`, "Easy: value changed"},
		{"Start(Kind)", "Start(string)", "Start: changed"},
	} {
		change := strings.NewReplacer(c.from, c.to).Replace
		home := check(t, "home", change(declared), nil)
		got := strings.Join(breaks(released, []*types.Package{check(t, "nn", aliases+change(start), home)}), "\n")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s to %s: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
