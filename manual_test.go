package sudokugnn

import (
	"cmp"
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
	"slices"
	"strings"
	"testing"
)

// imports are what any Go block of the manual may use, beside the public packages of this module.
var imports = []string{"context", "fmt", "slices", "gorgonia.org/gorgonia"}

// assumed declares what the blocks of a page take from the prose around them. Every page has ctx.
var assumed = map[string]string{
	"docs/own-model.md": `var (b *ops.Builder; heads, width int; x, z, source, target *gorgonia.Node)
		type network struct{ nn.CandidateNetwork; hidden int }`,
	"docs/search.md":   `var (puzzle graph.Board; columns []int; safe func([]int, int) bool; place func([]int, int) []int)`,
	"docs/training.md": `var options train.Options`,
	"docs/variants.md": `var cells string`,
}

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

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	link := regexp.MustCompile(`(?:\]\(|src=")([^)"#:]*)(?:#([^)]+))?[)"]`)
	for _, page := range append(pages, "README.md", "checkpoints/MODEL_CARD.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil || match[2] != "" && !slices.Contains(anchorsOf(target), match[2]) {
				t.Errorf("%s: %s leads nowhere", page, match[0])
			}
		}
	}
}

// anchorsOf returns those that GitHub makes of a page's headings.
func anchorsOf(page string) (anchors []string) {
	text, _ := os.ReadFile(page) // a page that cannot be read has none
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(string(text), -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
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
			block = fmt.Sprintf("func _() (_ error) {\n%sreturn\n}\n", block)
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
