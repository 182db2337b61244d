package simd

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// description is a kernel as its author gave it.
type description struct {
	name, doc string
	body      func()
}

var descriptions []description

// Describe adds a function to package kernel, with the parameters that body
// declares, in that order. The doc continues a sentence that starts with the name.
// Its plain twin, written by hand, takes the same parameters: gatePlain for Gate.
// The result only lets a description stand at the top level of a file.
func Describe(name, doc string, body func()) struct{} {
	descriptions = append(descriptions, description{name, doc, body})
	return struct{}{}
}

// stem begins the names of the kernel's twins.
func (d description) stem() string { return strings.ToLower(d.name[:1]) + d.name[1:] }

// kernel is what running a description finds out.
type kernel struct {
	description
	*function
	parameters []*parameter
	operands   []*Rows
	// values are the Go expressions for the function's arguments, and rowsFrom and widthFrom for its sizes.
	values              []string
	rowsFrom, widthFrom string

	rows, joinStarts, joinRows argument
	// frugal has each address worked out where it is used, which is slower and needs fewer registers.
	frugal bool
	// atHand is how many pointers stay in registers through [EachRow]. Below 0, nothing does.
	atHand int
}

// k is the kernel that is being written.
var k *kernel

// kind says what selects a row of a parameter.
type kind int

const (
	shared kind = iota
	byRow
	byJoin
	byTableRow
)

// anyHeight is the height of a table, which only the tests fix.
const anyHeight = "tableRows"

type parameter struct {
	name, goType string
	kind         kind
	argument     argument
	// check and sample are Go expressions: whether its shape is right, and a value for the tests.
	check, sample string
	positive      bool
}

func (k *kernel) add(p *parameter, argumentType, value string) *parameter {
	if here.width != nil {
		panic(k.description.name + " declares " + p.name + " after a loop")
	}
	p.argument = f.declare(p.name, argumentType)
	k.parameters, k.values = append(k.parameters, p), append(k.values, value)
	return p
}

func (k *kernel) addMatrix(name string, kind kind, rows, columns string) *parameter {
	p := &parameter{name: name, goType: "Matrix", kind: kind, sample: fmt.Sprintf("a.matrix(%s, %s)", rows, columns)}
	if rows == anyHeight {
		rows = name + ".Rows"
	}
	p.check = fmt.Sprintf("%s.is(%s, %s)", name, rows, columns)
	return k.add(p, "*float32", "first("+name+".Data)")
}

func (k *kernel) addSlice(name string, kind kind, length string) *parameter {
	p := &parameter{name: name, goType: "[]float32", kind: kind, sample: "a.vector(" + length + ")"}
	if length != anyHeight {
		p.check = fmt.Sprintf("len(%s) == %s", name, length)
	}
	return k.add(p, "*float32", "first("+name+")")
}

func (k *kernel) learnRows(from string) { k.rowsFrom = cmp.Or(k.rowsFrom, from) }

func (k *kernel) learnWidth(from string, parts int) {
	if parts > 1 {
		from += fmt.Sprint("/", parts)
	}
	k.widthFrom = cmp.Or(k.widthFrom, from)
}

// declareSizes ends the arguments with the sizes that they imply.
func (k *kernel) declareSizes() {
	if k.rowsFrom != "" {
		k.rows, k.values = f.declare("rows", "int"), append(k.values, "rows")
	}
	if k.widthFrom == "" {
		here.width = f.integer(0)
		return
	}
	here.width, k.values = f.multiple(f.argument(f.declare("width", "int")), floatBytes), append(k.values, "width")
}

// compile runs a description for one machine, and keeps as much in registers as fits.
func (d description) compile(m machine) (err error) {
	const frugal = -2
	for atHand := m.integerRegisters(); atHand >= frugal; atHand-- {
		k = &kernel{description: d, function: begin(m, d.stem()), frugal: atHand == frugal, atHand: atHand}
		d.body()
		err = f.assemble()
		if !errors.Is(err, errIntegers) {
			break
		}
	}
	return err
}
