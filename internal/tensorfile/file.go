// Package tensorfile reads and writes the safetensors files that hold checkpoints.
// It checks all that can be checked without knowing the model.
package tensorfile

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// File is the content of a checkpoint.
type File struct {
	// Version is 0 for a plain file, which has none of our metadata. Encode ignores it.
	Version  int
	Metadata map[string]string
	// Tensors are read in the order of their names.
	Tensors []Tensor
	Resume  []byte
	// SHA256 is that of the bytes that were read, in hex.
	SHA256 string
}

// Tensor is a named array in row order.
type Tensor struct {
	Name  string
	Shape []int
	Data  []float32
}

// CheckTensors checks what must hold whatever the model is.
func CheckTensors(tensors []Tensor) error {
	taken := map[string]bool{metadataName: true, resumeName: true}
	for _, tensor := range tensors {
		if taken[tensor.Name] {
			return fmt.Errorf("the tensor name %q is already taken", tensor.Name)
		}
		taken[tensor.Name] = true
		if size, ok := SizeOf(tensor.Shape, MaxWeights); !ok || size != len(tensor.Data) {
			return fmt.Errorf("tensor %q has shape %v but %d values", tensor.Name, tensor.Shape, len(tensor.Data))
		}
		for i, value := range tensor.Data {
			if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
				return fmt.Errorf("tensor %q holds %v at index %d", tensor.Name, value, i)
			}
		}
	}
	return nil
}

// SizeOf returns the number of values in a shape, if it is from 1 to limit.
func SizeOf[Int int | uint64](shape []Int, limit int) (size int, ok bool) {
	size = 1
	for _, length := range shape {
		if length < 1 || length > Int(limit/size) {
			return 0, false
		}
		size *= int(length)
	}
	return size, true
}

// CheckShapes returns an error unless a file has just the tensors that a model
// wants. Both are shapes by name.
func CheckShapes(has, wants map[string][]int, model string) error {
	for _, name := range slices.Sorted(maps.Keys(wants)) {
		if shape, ok := has[name]; !ok {
			return fmt.Errorf("tensor %q of a %s is missing", name, model)
		} else if !slices.Equal(shape, wants[name]) {
			return fmt.Errorf("tensor %q has shape %v, but a %s needs %v", name, shape, model, wants[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(has)) {
		if _, ok := wants[name]; !ok {
			return fmt.Errorf("tensor %q is no part of a %s", name, model)
		}
	}
	return nil
}

func convert[To, From int | uint64](shape []From) []To {
	converted := make([]To, len(shape))
	for i, length := range shape {
		converted[i] = To(length)
	}
	return converted
}
