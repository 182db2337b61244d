// Package values reads the numbers of gorgonia's values.
package values

import (
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// Floats returns the numbers of a value in row order, or nil if they are not float32.
func Floats(value gorgonia.Value) []float32 {
	switch value := value.(type) {
	case *gorgonia.F32:
		return []float32{float32(*value)}
	case *tensor.Dense:
		if value.Dtype() != tensor.Float32 {
			return nil
		}
		if value.IsMaterializable() {
			return Floats(value.Materialize())
		}
		return value.Float32s()
	}
	return nil
}
