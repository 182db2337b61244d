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

	c, base, a := integer("c"), integer("base"), integer("a")
	width, aRow, aStep := bytes("width"), bytes("aRow"), bytes("aStep")
	sums := make([][2]VecVirtual, rows)
	for i := range sums {
		sums[i] = [2]VecVirtual{YMM(), YMM()}
	}
	repeat(integer("tiles"), func() {
		startSums(sums, base, read)

		// An address holds an index times 1 or 2, so one pointer serves three rows.
		b, upper, lower := integer("b"), copyOf(a), plus(a, aRow)
		LEAQ(Mem{Base: lower, Index: aRow, Scale: 2}, lower)
		repeat(integer("depth"), func() {
			left, right := YMM(), YMM()
			read(b, 0, left)
			read(b, 1, right)
			for i, sum := range sums {
				from := Mem{Base: []Register{upper, lower}[i/3]}
				if i%3 > 0 {
					from = from.Idx(aRow, uint8(i%3))
				}
				factor := broadcast(from)
				VFMADD231PS(left, factor, sum[0])
				VFMADD231PS(right, factor, sum[1])
			}
			advance(aStep, upper, lower)
			advance(width, b)
		})

		for _, sum := range sums {
			write(sum[0], c, 0)
			write(sum[1], c, 1)
			advance(width, c)
			advance(aRow, a)
		}
	})
	finish()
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
