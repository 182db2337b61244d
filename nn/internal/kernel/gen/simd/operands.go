package simd

import "fmt"

// Rows is a parameter, or a part of one, that has a number for each column.
type Rows struct {
	*parameter
	parts int
	// before is the part to the left or above, if any.
	before *Rows
}

// Numbers is a parameter, or a column of one, that has a number for each row or each join.
type Numbers struct {
	*parameter
	column, columns int
}

func (k *kernel) addRows(p *parameter, parts int) []*Rows {
	var before *Rows
	for range parts {
		before = &Rows{p, parts, before}
		k.operands = append(k.operands, before)
	}
	return k.operands[len(k.operands)-parts:]
}

// times writes n*size in Go.
func times(n int, size string) string {
	if n == 1 {
		return size
	}
	return fmt.Sprintf("%d*%s", n, size)
}

// Matrix declares a Matrix of rows by width.
func Matrix(name string) *Rows { return Matrices(name, 1)[0] }

// Matrices declares a Matrix of rows by parts*width, and returns its parts from left to right.
func Matrices(name string, parts int) []*Rows {
	p := k.addMatrix(name, byRow, "rows", times(parts, "width"))
	k.learnRows(name + ".Rows")
	k.learnWidth(name+".Cols", parts)
	return k.addRows(p, parts)
}

// Vector declares a []float32 of the width, which all rows share. A kernel of
// vectors alone needs no [EachRow], and is a map over their elements.
func Vector(name string) *Rows {
	k.learnWidth("len("+name+")", 1)
	return k.addRows(k.addSlice(name, shared, "width"), 1)[0]
}

// Table declares a Matrix of the width and any height. Inside [EachJoin] it stands for the joined row.
func Table(name string) *Rows {
	k.learnWidth(name+".Cols", 1)
	return k.addRows(k.addMatrix(name, byJoin, anyHeight, "width"), 1)[0]
}

// PerRow declares a []float32 with a number for each row.
func PerRow(name string) Numbers {
	k.learnRows("len(" + name + ")")
	return Numbers{k.addSlice(name, byRow, "rows"), 0, 1}
}

// Columns declares a Matrix of rows by n, and returns its columns.
func Columns(name string, n int) (columns []Numbers) {
	k.learnRows(name + ".Rows")
	p := k.addMatrix(name, byRow, "rows", fmt.Sprint(n))
	for column := range n {
		columns = append(columns, Numbers{p, column, n})
	}
	return columns
}

// PerJoin declares a []float32 with a number for each entry of the joins' Rows.
func PerJoin(name string) Numbers { return Numbers{k.addSlice(name, byJoin, "len(joins.Rows)"), 0, 1} }

// PerTableRow declares a []float32 with a number for each row of a [Table], of which it stands for the present one.
func PerTableRow(name string) Numbers { return Numbers{k.addSlice(name, byTableRow, anyHeight), 0, 1} }

// Scalar declares a float32, and loads it.
func Scalar(name string) Value {
	p := k.add(&parameter{name: name, goType: "float32", sample: "a.number()"}, "float32", name)
	return Value{f.broadcastArgument(p.argument)}
}

// Joins makes the kernel a method of Joins, with a node for each row. It must be declared first.
func Joins() {
	k.learnRows("joins.Len()")
	p := &parameter{name: "joins", goType: "Joins", sample: "joins", check: "joins.isWhole()"}
	k.joinStarts = k.add(p, "*int32", "first(joins.Starts)").argument
	k.joinRows, k.values = f.declare("joined", "*int32"), append(k.values, "first(joins.Rows)")
}

// Positive has the tests give the parameter only positive numbers.
func (r *Rows) Positive() *Rows {
	r.positive = true
	return r
}

// Positive has the tests give the parameter only positive numbers.
func (n Numbers) Positive() Numbers {
	n.positive = true
	return n
}

func scaled(a *register, times int) *register {
	if times == 1 {
		return a
	}
	return f.multiple(a, times)
}

// tableRow is the number of the row of the tables that is joined.
func tableRow() *register {
	return once(here.join, func() *register { return f.loadInt32(address{pointer(k.joinRows), here.join, 0}) })
}

// multipleOf names an integer for [once]: a register times so many widths, or else times so many.
type multipleOf struct {
	*register
	widths, times int
}

// inTable is the place of the joined row in a table of so many parts.
func inTable(parts int) *register {
	row := tableRow()
	return once(multipleOf{row, parts, 0}, func() *register {
		if here.knownWidth > 0 {
			return f.multiple(row, parts*here.knownWidth*floatBytes)
		}
		return f.product(row, widths(parts))
	})
}

func scaledOnce(a *register, times int) *register {
	return once(multipleOf{a, 0, times}, func() *register { return scaled(a, times) })
}

func (r *Rows) isInReach() bool {
	switch r.kind {
	case byRow:
		return here.row != nil
	case byJoin:
		return here.join != nil
	}
	return true
}

// widths is n times the width, in bytes.
func widths(n int) *register {
	if here.knownWidth > 0 {
		return f.integer(n * here.knownWidth * floatBytes)
	}
	return scaled(here.width, n)
}

// start is the address of the present row.
func (r *Rows) start() *register {
	if start := here.starts[r]; start != nil {
		return start
	}
	start := pointer(r.argument)
	switch {
	case r.before != nil:
		start = f.sum(r.before.start(), here.width)
	case r.kind == byRow:
		start = f.sum(start, scaled(here.rowStart, r.parts))
	case r.kind == byJoin:
		start = f.sum(start, inTable(r.parts))
	}
	if !k.frugal {
		here.starts[r] = start
	}
	return start
}

// at is the address of the present columns. A known width makes constants of most distances.
func (r *Rows) at() address {
	if here.knownWidth > 0 && r.before != nil {
		return r.before.at().plus(here.knownWidth * floatBytes)
	}
	at := address{r.start(), here.column, 0}
	if r.kind == byRow {
		return at.plus(here.down * r.parts * here.knownWidth * floatBytes)
	}
	return at
}

// Load reads the present columns, inside [Across].
func (r *Rows) Load() (v Value) {
	at := r.at()
	for _, offset := range here.offsets {
		v = append(v, f.load(at.plus(offset), here.lanes))
	}
	return v
}

// Store writes the present columns, inside [Across].
func (r *Rows) Store(v Value) {
	at := r.at()
	for i, offset := range here.offsets {
		f.store(v.part(i), at.plus(offset), here.lanes)
	}
}

// Increase adds to the present columns, inside [Across].
func (r *Rows) Increase(v Value) { r.Store(r.Load().Add(v)) }

func (n Numbers) address() address {
	at, offset := here.row, n.column
	switch n.kind {
	case byRow:
		offset += here.down * n.columns
	case byJoin:
		at = here.join
	case byTableRow:
		at = scaledOnce(tableRow(), floatBytes)
	}
	return address{pointer(n.argument), scaledOnce(at, n.columns), offset * floatBytes}
}

// Load reads the present number.
func (n Numbers) Load() Value { return Value{f.broadcast(n.address(), here.lanes)} }

// Store writes the present number, outside [Across].
func (n Numbers) Store(v Value) { f.store(v[0], n.address(), 1) }

// Increase adds to the present number, outside [Across].
func (n Numbers) Increase(v Value) { n.Store(n.Load().Add(v)) }
