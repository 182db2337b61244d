package nn

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The models show what a user can write, so they may use no name that a user cannot.
func TestTheTextbookModelsUseOnlyExportedNames(t *testing.T) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{"convolutions.go", "gcn.go", "sage.go", "gat.go", "rrn.go"} {
		files = append(files, must(parser.ParseFile(positions, name, nil, 0)))
	}
	// Checked without the rest of the package, every name that they take from it is left unresolved.
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("nn", positions, files, info)
	known := map[string]bool{}
	for name := range info.Defs {
		known[name.Name] = true
	}
	for _, file := range files {
		for _, spec := range file.Imports {
			path := must(strconv.Unquote(spec.Path.Value))
			if known[path[strings.LastIndex(path, "/")+1:]] = true; strings.Contains(path, "/internal/") {
				t.Errorf("%v: a user cannot import %s", positions.Position(spec.Pos()), path)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && !name.IsExported() && !known[name.Name] && types.Universe.Lookup(name.Name) == nil {
				t.Errorf("%v: %s is not exported", positions.Position(name.Pos()), name.Name)
			}
			return true
		})
	}
}

func TestConvolutionsOfAnyShapeAreRecognisedByOneModel(t *testing.T) {
	for _, arch := range []Architecture{
		{Name: "gcn", Hidden: 3, Layers: 1, Size: 4}, {Name: "gcn", Hidden: 2, Layers: 12}, {Name: "sage", Hidden: 5, Layers: 1, Size: 6},
		{Name: "gat", Hidden: 6, Layers: 3, Heads: 6}, {Name: "gat", Hidden: 4, Layers: 1, Heads: 1, Size: 16},
	} {
		model := must(New(arch, 1))
		var got []Architecture
		for _, definition := range Definitions() {
			if definition.Recognise == nil {
				continue
			}
			if arch, ok := definition.Recognise(model.Weights().Tensors()); ok {
				got = append(got, must(definition.Complete(arch)))
			}
		}
		if !slices.Equal(got, []Architecture{model.Architecture()}) {
			t.Errorf("%+v was recognised as %+v", model.Architecture(), got)
		}
	}
}

func TestTheHeadsOfAGATMustDivideItsWidth(t *testing.T) {
	if _, err := New(Architecture{Name: "gat", Hidden: 30}, 1); err == nil || !strings.Contains(err.Error(), "multiple of its 4 heads") {
		t.Errorf("got the error %v", err)
	}
}
