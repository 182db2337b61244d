package kernel

import (
	"fmt"
	"os"
)

// Tier returns the name of the kernels in use, and an error if SUDOKUGNN_KERNELS asks for others.
func Tier() (name string, err error) {
	name = "avx2"
	if best == &plain {
		name = "plain"
	}
	if pin := os.Getenv("SUDOKUGNN_KERNELS"); pin != "" && pin != name {
		err = fmt.Errorf("SUDOKUGNN_KERNELS=%s: this processor runs %s", pin, name)
	}
	return name, err
}
