package simd

import (
	"fmt"
	"slices"
)

// Stage is a kernel of package nbp. Its one argument points to that package's struct batch,
// whose fields it reads by name. Sixteen nodes lie side by side in a block, and the joins of
// a block are rows of sixteen.
type Stage struct {
	Name string
	Body func()
}

const blockBytes = 16 * floatBytes

// theBatch points to the batch of the stage that is being written.
var theBatch *register

func field(name string) *register { return f.word(theBatch, "batch_"+name) }

// Struct is what a field of the batch points to.
type Struct struct {
	at     *register
	goType string
}

// Pointer follows a field of the batch to a struct of the named type.
func Pointer(name, goType string) Struct { return Struct{field(name), goType} }

// Number loads a field of the struct.
func (s Struct) Number(name string) Value { return s.Element(name, 0) }

// Element loads the i-th float32 of a field.
func (s Struct) Element(name string, i int) Value {
	return Value{f.member(s.at, fmt.Sprintf("%s_%s+%d", s.goType, name, i*floatBytes))}
}

// ByNode is a slice of the batch with a number for each node.
type ByNode string

// Load reads the numbers of the present nodes.
func (n ByNode) Load() Value {
	return Value{f.load(address{field(string(n)), here.row, 0}, here.lanes)}
}

// Store writes the numbers of the present nodes.
func (n ByNode) Store(v Value) { f.store(v[0], address{field(string(n)), here.row, 0}, here.lanes) }

// Tally adds to a slice of the batch that has one number for each place in a block.
func Tally(name string, v Value) {
	at := address{field(name), here.column, 0}
	f.store(v.Add(Value{f.load(at, here.lanes)})[0], at, here.lanes)
}

// Slice is a slice of the batch whose address stays in a register.
type Slice struct{ at *register }

// Field finds a slice of the batch.
func Field(name string) Slice { return Slice{field(name)} }

// Load reads the numbers of the present joins, inside [EachBlockJoin].
func (s Slice) Load() Value { return Value{f.load(address{s.at, here.join, 0}, here.lanes)} }

// Store writes the numbers of the present joins.
func (s Slice) Store(v Value) { f.store(v[0], address{s.at, here.join, 0}, here.lanes) }

// Joined returns a function that reads the numbers at the other ends of the present joins.
func Joined() func() Value {
	table, indices := field("gathered"), field("joined")
	f.prepareGathers()
	return func() Value { return Value{f.gather(table, address{f.sum(indices, here.join), nil, 0})} }
}

// EachBlock runs body on all nodes, a register at a time.
func EachBlock(body func()) {
	block, end := f.integer(0), f.multiple(field("blocks"), blockBytes)
	loop("block", block, func() *register { return end }, func() {
		if f.lanes()*floatBytes == blockBytes {
			here.rowStart, here.row = block, block
			body()
		} else {
			here.rowStart, here.column = block, f.integer(0)
			loop("lanes", here.column, func() *register { return f.integer(blockBytes) }, func() {
				here.row = f.sum(block, here.column)
				body()
				f.advanceBy(here.column, f.lanes()*floatBytes)
			})
		}
		f.advanceBy(block, blockBytes)
	})
}

// EachBlockJoin runs body on the joins of the present nodes, in order.
func EachBlockJoin(body func()) {
	starts := address{field("starts"), f.quotient(here.rowStart, blockBytes/floatBytes), 0}
	end := f.multiple(f.loadInt32(starts.plus(floatBytes)), floatBytes)
	here.join = f.multiple(f.loadInt32(starts), floatBytes)
	if here.column != nil {
		f.advance(here.join, here.column)
	}
	loop("join", here.join, func() *register { return end }, func() {
		body()
		f.advanceBy(here.join, blockBytes)
	})
}

// hoistConstants loads each constant once, at the start, if the registers allow it.
func (f *function) hoistConstants() {
	var hoisted, rest []*line
	for _, l := range f.lines {
		if l.isConstant {
			hoisted = append(hoisted, l)
		} else {
			rest = append(rest, l)
		}
	}
	if len(hoisted) <= f.vectorRegisters()/2 {
		f.lines = slices.Concat(hoisted, rest)
	}
}

// GenerateStages writes the stages' assembly, and a table of them for each tier, into the folder of package nbp.
func GenerateStages(folder string, stages []Stage) error {
	var routines []routine
	for _, s := range stages {
		routines = append(routines, s.compile)
	}
	table := func(m machine) string {
		entries := list(stages, "", func(s Stage) string { return fmt.Sprintf("%s: %[1]s%s,\n", s.Name, m.tier()) })
		return fmt.Sprintf("%q: {\n%s},\n", tierName(m), entries)
	}
	return generate(folder, "nbp",
		func(machine) []routine { return routines },
		func(machines []machine) string {
			return "\nvar tiers = map[string]*stages{\n" + list(machines, "", table) + "}\n"
		})
}

func (s Stage) compile(m machine) error {
	begin(m, s.Name)
	theBatch = f.argument(f.declare("b", "*batch"))
	s.Body()
	if m.tier() == "AVX512" {
		f.hoistConstants()
	}
	return f.assemble()
}
