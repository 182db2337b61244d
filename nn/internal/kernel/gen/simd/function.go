package simd

import (
	"fmt"
	"slices"
	"strings"
)

// register is virtual until allocate gives it a number.
type register struct {
	vector bool
	number int
	// folded, if set, is where its one user reads it from instead.
	folded *address
}

// address is base + index + offset, in bytes. The index may be nil.
type address struct {
	base, index *register
	offset      int
}

func (a address) plus(offset int) address { return address{a.base, a.index, a.offset + offset} }

// line is an instruction or a label. Its text is made once the registers have numbers.
type line struct {
	text      func() string
	registers []*register
	// defines is set if the line does nothing but give this register its first value.
	defines *register
	// loads is set if that value is a plain load, and copies if the line moves a register to its first one.
	loads  *address
	copies *register
	// isConstant says that the line loads a constant, and needs no other line for it.
	isConstant bool
	// folds lists the operands of which one may be in memory.
	folds []*register
	// arithmetic says that the line changes neither memory, an address nor the flow of control.
	arithmetic bool
	// adds is set if the line forms an address that later lines may share, until one advances a part of it.
	adds     [2]*register
	advances *register
	// label names the line, and target is where it may jump.
	label, target string
}

// function is one routine of assembly.
type function struct {
	machine
	name      string
	arguments []argument
	lines     []*line
	labels    int
}

// argument is a word of a routine's frame: a pointer, an int or a float32.
type argument struct {
	name, goType string
	offset       int
}

func (a argument) String() string { return fmt.Sprintf("%s+%d(FP)", a.name, a.offset) }

func (a argument) size() int {
	if a.goType == "float32" {
		return 4
	}
	return 8
}

// f is the function that is being written.
var f *function

func (f *function) frameSize() int {
	if len(f.arguments) == 0 {
		return 0
	}
	last := f.arguments[len(f.arguments)-1]
	return last.offset + last.size()
}

func (f *function) declare(name, goType string) argument {
	a := argument{name: name, goType: goType}
	a.offset = (f.frameSize() + a.size() - 1) / a.size() * a.size()
	f.arguments = append(f.arguments, a)
	return a
}

// emit adds a line that mentions the given registers, of which some may be nil.
func emit(text func() string, registers ...*register) *line {
	l := &line{text: text, registers: slices.DeleteFunc(registers, func(r *register) bool { return r == nil })}
	f.lines = append(f.lines, l)
	return l
}

// define adds a line that computes a new register.
func define(vector bool, text func(result *register) string, inputs ...*register) (*register, *line) {
	result := &register{vector: vector}
	l := emit(func() string { return text(result) }, append([]*register{result}, inputs...)...)
	l.defines, l.arithmetic = result, true
	return result, l
}

func newLabel(name string) string {
	f.labels++
	return fmt.Sprint(name, f.labels)
}

func place(label string) { emit(func() string { return label + ":" }).label = label }

// assembly returns the function's text, or an error if it needs too many registers.
func (f *function) assembly() (string, error) {
	f.finish()
	f.dropUnused()
	f.foldLoads()
	if err := f.allocate(); err != nil {
		return "", fmt.Errorf("%s: %w", f.name, err)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", f.name, f.frameSize())
	for _, l := range f.lines {
		if l.copies != nil && l.copies.number == l.registers[0].number {
			continue
		}
		for text := range strings.SplitSeq(l.text(), "\n") {
			if l.label == "" {
				out.WriteByte('\t')
			}
			out.WriteString(text + "\n")
		}
	}
	return out.String(), nil
}
