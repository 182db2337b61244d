//go:build !linux

package train

import "math"

// freeMemory is not known here, where swap grows as it is needed.
func freeMemory() float64 { return math.Inf(1) }
