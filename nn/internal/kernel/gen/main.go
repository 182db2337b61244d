// Command gen describes the kernels of package kernel, and writes their assembly,
// their Go functions and their tests into the folder above.
package main

import (
	"log"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"
)

func main() {
	if err := simd.Generate(".."); err != nil {
		log.Fatal(err)
	}
}
