package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// tile emits the kernel for a stack of tiles of a product, each of the given
// rows by 16 columns. A narrow tile touches only its first cols columns.
func tile(rows int, narrow bool) {
	name, columns := fmt.Sprintf("tile%d", rows), "16"
	if narrow {
		name, columns = fmt.Sprintf("narrowTile%d", rows), "cols"
	}
	TEXT(name, NOSPLIT, "func(c, base, a, b *float32, width, baseRow, aRow, aStep, depth, tiles, cols int)")
	Doc(fmt.Sprintf("%s equals multiplyPlain on %d*tiles rows and %s columns.", name, rows, columns))
	Pragma("noescape")

	read := func(row Register, half int, to VecVirtual) { VMOVUPS(Mem{Base: row, Disp: half * vectorBytes}, to) }
	write := func(from VecVirtual, row Register, half int) { VMOVUPS(from, Mem{Base: row, Disp: half * vectorBytes}) }
	if narrow {
		mask := firstLanes(integer("cols"))
		read = func(row Register, half int, to VecVirtual) {
			VMOVUPS(mask.Offset(half*vectorBytes), to)
			VMASKMOVPS(Mem{Base: row, Disp: half * vectorBytes}, to, to)
		}
		write = func(from VecVirtual, row Register, half int) {
			VMASKMOVPS(from, load(mask.Offset(half*vectorBytes)), Mem{Base: row, Disp: half * vectorBytes})
		}
	}

	c, base, width, aStep := integer("c"), integer("base"), bytes("width"), bytes("aStep")
	// One offset counts up to zero from the start of every row of a, so that a
	// step of the inner loop spends only two additions on its addresses.
	ends := []Register{plus(integer("a"), span(aStep))}
	for aRow := bytes("aRow"); len(ends) < rows; {
		ends = append(ends, plus(ends[len(ends)-1], aRow))
	}
	sums := make([][2]VecVirtual, rows)
	for i := range sums {
		sums[i] = [2]VecVirtual{YMM(), YMM()}
	}
	repeat(integer("tiles"), func() {
		startSums(sums, base, read)

		b, offset, loop := integer("b"), span(aStep), newLabel("depth")
		NEGQ(offset)
		Label(loop)
		left, right := YMM(), YMM()
		read(b, 0, left)
		read(b, 1, right)
		for i, sum := range sums {
			factor := broadcast(Mem{Base: ends[i], Index: offset, Scale: 1})
			VFMADD231PS(left, factor, sum[0])
			VFMADD231PS(right, factor, sum[1])
		}
		advance(width, b)
		advance(aStep, offset)
		JNZ(LabelRef(loop))

		for _, sum := range sums {
			write(sum[0], c, 0)
			write(sum[1], c, 1)
			advance(width, c)
		}
		height := integer("aRow")
		IMUL3Q(U32(4*rows), height, height)
		advance(height, ends...)
	})
	finish()
}

// span is how many bytes a row of a covers.
func span(aStep Register) Register {
	n := integer("depth")
	IMULQ(aStep, n)
	return n
}

// startSums loads a tile of the base and moves past it, or clears the sums where there is none.
func startSums(sums [][2]VecVirtual, base Register, read func(Register, int, VecVirtual)) {
	noBase, started := newLabel("noBase"), newLabel("started")
	TESTQ(base, base)
	JZ(LabelRef(noBase))
	baseRow := bytes("baseRow")
	for _, sum := range sums {
		read(base, 0, sum[0])
		read(base, 1, sum[1])
		advance(baseRow, base)
	}
	JMP(LabelRef(started))
	Label(noBase)
	for _, sum := range sums {
		VXORPS(sum[0], sum[0], sum[0])
		VXORPS(sum[1], sum[1], sum[1])
	}
	Label(started)
}
