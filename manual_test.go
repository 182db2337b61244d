package sudokugnn

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// imports are what any Go block of the manual may use, beside the public packages of this module.
var imports = []string{"context", "fmt", "slices", "gorgonia.org/gorgonia"}

// assumed declares what the blocks of a page take from the prose around them. Every page has ctx.
var assumed = map[string]string{
	"docs/evaluating.md": `var model nn.Model`,
	"docs/ops.md": `var (b *ops.Builder; g *graph.Graph; weights gorgonia.Nodes; heads, width int)
		var x, z, source, target *gorgonia.Node`,
	"docs/own-model.md": `type gru struct{ hidden int }
		func (gru) Tensors(*graph.Graph) []nn.TensorSpec { return nil }`,
	"docs/processors.md": `import . "github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"`,
	"docs/recipes.md":    `var options train.Options`,
	"docs/stream.md":     `var (puzzle graph.Board; columns []int; safe func([]int, int) bool; place func([]int, int) []int)`,
	"docs/variants.md":   `var cells string`,
}

// results are those of the function that a page's statements stand in, where it returns more than an error.
var results = map[string]string{"docs/ops.md": "_ *gorgonia.Node,"}

func TestGoInTheManualBuilds(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	library, blocks := compile(t), 0
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		blocks += len(goBlock.FindAll(text, -1))
		for _, err := range library.check(filepath.ToSlash(page), string(text)) {
			t.Error(err)
		}
	}
	if blocks == 0 {
		t.Error("found no Go in the manual")
	}

	for _, broken := range []string{"graph.Gone()", "board := graph.Parse(9)", "func f() {"} {
		errs := library.check("page.md", "Text.\n\n```go\n"+broken+"\n```\n")
		if len(errs) == 0 || !strings.HasPrefix(errs[0].Error(), "page.md:") {
			t.Errorf("%s: got %v, want an error that names the page", broken, errs)
		}
	}
}

var (
	goBlock     = regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```")
	declaration = regexp.MustCompile(`^(func|type|var) `)
	// An excerpt need not use all that it declares.
	unused = regexp.MustCompile(`(declared|imported.*) and not used`)
)

// check type-checks the Go blocks of a page as one file. A block of statements becomes the body of a function.
func (p packages) check(page, text string) (errs []error) {
	source := fmt.Sprintf("package manual\nimport (\"%s\")\n%s\nvar ctx context.Context\n", strings.Join(p.public, `"; "`), assumed[page])
	for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
		code := text[at[2]:at[3]]
		block := fmt.Sprintf("//line %s:%d\n%s", page, 1+strings.Count(text[:at[2]], "\n"), code)
		if !declaration.MatchString(code) {
			block = fmt.Sprintf("func _() (%s _ error) {\n%sreturn\n}\n", results[page], block)
		}
		source += block
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "declarations for "+filepath.Base(page), source, 0)
	if err != nil {
		return []error{err}
	}
	config := types.Config{Importer: p, Error: func(err error) {
		if !unused.MatchString(err.Error()) {
			errs = append(errs, err)
		}
	}}
	_, _ = config.Check("manual", files, []*ast.File{file}, nil) // Error has collected them
	return errs
}

// packages are the compiled packages that the manual may import.
type packages struct {
	types.Importer
	public []string
}

func compile(t *testing.T) (p packages) {
	const format = "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}\t{{if not .DepOnly}}{{.Name}}{{end}}\t"
	exports := map[string]string{}
	for dir, patterns := range map[string][]string{".": append(imports, "./..."), "nn/internal/kernel/gen": {"./simd"}} {
		list := exec.Command("go", append([]string{"list", "-C", dir, "-deps", "-export", "-f", format}, patterns...)...)
		list.Stderr = os.Stderr
		out, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(out)) {
			fields := strings.Split(line, "\t")
			path, folder, name := fields[0], fields[2], fields[3]
			exports[path] = fields[1]
			if name != "" && name != "main" && !strings.Contains(path, "/internal/") {
				p.public = append(p.public, path)
			}
			// go test reuses a cached pass unless something that the test itself opened has changed.
			if _, err := os.ReadDir(folder); err != nil {
				t.Fatal(err)
			}
		}
	}
	p.Importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return p
}
