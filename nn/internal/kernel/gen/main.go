// Command gen writes the AVX2 assembly of package kernel. It is a module of its
// own so that the toolkit does not depend on avo.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!purego")
	defineConstants()
	for rows := 1; rows <= 6; rows++ {
		tile(rows, false)
		tile(rows, true)
	}
	elementKernels()
	rowKernels()
	unitKernels()
	build.Generate()
}
