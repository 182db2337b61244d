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

// String is an integer register's name, or a vector register's number.
func (r *register) String() string {
	if r.vector {
		return fmt.Sprint(r.number)
	}
	return f.integerName(r.number)
}

// address is base + index + offset, in bytes. The index may be nil.
type address struct {
	base, index *register
	offset      int
}

func (a address) String() string          { return f.addressText(a) }
func (a address) plus(offset int) address { return address{a.base, a.index, a.offset + offset} }

// line is an instruction or a label. Its text is made once the registers have numbers.
type line struct {
	text      func() string
	registers []*register
	// defines is set if the line does nothing but give this register its first value.
	defines *register
	// loads is set if that value is a plain load, and copies if the line moves a register to its last one.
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
	// code is set by assemble.
	code string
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

// begin makes a new function the one that is being written.
func begin(m machine, stem string) *function {
	f = &function{machine: m, name: stem + m.tier()}
	here = position{lanes: m.lanes(), offsets: []int{0}, starts: map[*Rows]*register{}}
	return f
}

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

// emitText adds a line that mentions the given registers, of which some may be nil.
func emitText(text func() string, registers ...*register) *line {
	l := &line{text: text, registers: slices.DeleteFunc(registers, func(r *register) bool { return r == nil })}
	f.lines = append(f.lines, l)
	return l
}

// emit adds a line that mentions the registers in its operands.
func emit(format string, operands ...any) *line {
	var registers []*register
	for _, operand := range operands {
		switch operand := operand.(type) {
		case *register:
			registers = append(registers, operand)
		case address:
			registers = append(registers, operand.base, operand.index)
		case x86Operands:
			registers = append(registers, operand.registers...)
		}
	}
	return emitText(func() string { return fmt.Sprintf(format, operands...) }, registers...)
}

// define marks a line as one that only computes a new register, and returns that.
func (l *line) define(result *register) *register {
	l.defines, l.arithmetic = result, true
	return result
}

// newInteger computes a register by an instruction whose text ends with it. The format leaves that out.
func newInteger(format string, operands ...any) *register {
	r := new(register)
	return emit(fmt.Sprintf("%s, %%[%d]s", format, len(operands)+1), append(operands, r)...).define(r)
}

func newVector() *register { return &register{vector: true} }

func lastLine() *line { return f.lines[len(f.lines)-1] }

func newLabel(name string) string {
	f.labels++
	return fmt.Sprint(name, f.labels)
}

func place(label string) { emit("%s:", label).label = label }

// assemble ends the function. It fails if that needs too many registers.
func (f *function) assemble() error {
	f.finish()
	f.dropUnused()
	f.foldLoads()
	if err := f.allocate(); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", f.name, f.frameSize())
	for _, l := range f.lines {
		if l.copies != nil && l.copies.number == l.registers[1].number {
			continue
		}
		for text := range strings.SplitSeq(l.text(), "\n") {
			if l.label == "" {
				out.WriteByte('\t')
			}
			out.WriteString(text + "\n")
		}
	}
	f.code = out.String()
	return nil
}
