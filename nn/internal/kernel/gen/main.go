// Command gen describes the kernels of package kernel, and writes their assembly,
// their Go functions and their tests into the folder above. It does the same for
// the stages of a round of package nbp.
package main

import (
	"log"

	"github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen/simd"
)

func main() {
	if err := simd.Generate(".."); err != nil {
		log.Fatal(err)
	}
	if err := simd.GenerateStages("../../nbp", nbpStages); err != nil {
		log.Fatal(err)
	}
}
