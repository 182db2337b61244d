// Package tensorfile reads and writes the safetensors files that hold checkpoints.
// It checks all that can be checked without knowing the model.
package tensorfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/sudokugnn/sudokugnn/nn/spec"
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
type Tensor = spec.Tensor

// ErrUnknownModel is wrapped by the error for a plain file whose tensors no model recognises.
var ErrUnknownModel = errors.New("it has no sudokugnn metadata")

// Architecture tells which model the file holds. Its metadata says so. For a
// plain file, recognise is asked whose tensors it has.
func (f *File) Architecture(recognise func([]Tensor) (spec.Architecture, bool)) (arch spec.Architecture, err error) {
	if f.Version > 0 {
		if err := json.Unmarshal([]byte(f.Metadata[ArchitectureKey]), &arch); err != nil {
			return arch, fmt.Errorf("damaged metadata: %w", err)
		}
		return arch.Explicit(), nil
	}
	if arch, ok := recognise(f.Tensors); ok {
		return arch, nil
	}
	return arch, fmt.Errorf("%w, and its tensors %s are not those of a known model", ErrUnknownModel, listNames(slices.Sorted(maps.Keys(spec.Shapes(f.Tensors)))))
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

// CheckShapes returns an error unless tensors have just the shapes, by name, that the model of an architecture wants.
func CheckShapes(tensors []Tensor, wants map[string][]int, arch spec.Architecture) error {
	has, model := spec.Shapes(tensors), arch.Describe()
	for _, name := range slices.Sorted(maps.Keys(wants)) {
		if shape, ok := has[name]; !ok {
			return fmt.Errorf("tensor %q of a %s is missing%s", name, model, unknownNames(has, wants))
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

// unknownNames lists the file's tensors that the model lacks, since one may be the missing one misnamed.
func unknownNames(has, wants map[string][]int) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(has)), func(name string) bool { return wants[name] != nil })
	if len(names) == 0 {
		return ""
	}
	return ", and it has no use for " + listNames(names)
}

// listNames quotes the first few names of tensors, for a message.
func listNames(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%.80q and %d more", names[:most], len(names)-most)
	}
	return fmt.Sprintf("%.80q", names)
}

func convert[To, From int | uint64](shape []From) []To {
	converted := make([]To, len(shape))
	for i, length := range shape {
		converted[i] = To(length)
	}
	return converted
}

// formatVersion is the version that Encode writes, and the newest that Read takes.
// Version 2 added to the JSON in the metadata, and changed nothing else.
const formatVersion = 2

// The limits of a file.
const (
	maxHeaderBytes = 1 << 20
	MaxWeights     = 1 << 26
	maxResumeBytes = 1 << 30
)

// A safetensors file is the length of its header, the header in JSON, and the tensors' data.
const (
	lengthBytes  = 8
	metadataName = "__metadata__"
)

// Our names in a file. A file is plain only if no key of its metadata has the
// prefix, so damage to one key cannot switch the checksum off.
const (
	prefix      = "sudokugnn."
	versionKey  = prefix + "format_version"
	checksumKey = prefix + "checksum"
	resumeName  = prefix + "resume"
)

// The keys of the metadata that describe the model. Each value is JSON.
const (
	ArchitectureKey = prefix + "architecture"
	StepKey         = prefix + "step"
	TrainingKey     = prefix + "training"
)

var blankChecksum = strings.Repeat("0", 2*sha256.Size)

// checksum returns the place of the checksum in a file, and what belongs there:
// the SHA-256 of the whole file with zeros in that place. Both are nil if the
// file has no such place.
func checksum(file []byte) (place, sum []byte) {
	_, rest, _ := bytes.Cut(file, []byte(`"`+checksumKey+`":"`))
	if len(rest) < len(blankChecksum) {
		return nil, nil
	}
	hash := sha256.New()
	hash.Write(file[:len(file)-len(rest)])
	hash.Write([]byte(blankChecksum))
	hash.Write(rest[len(blankChecksum):])
	return rest[:len(blankChecksum)], hex.AppendEncode(nil, hash.Sum(nil))
}

// Encode returns the bytes of the file. It refuses whatever [Read] would.
func (f *File) Encode() ([]byte, error) {
	weights := 0
	for _, tensor := range f.Tensors {
		weights += len(tensor.Data)
	}
	if weights > MaxWeights || len(f.Resume) > maxResumeBytes {
		return nil, errTooLarge
	}
	if err := CheckTensors(f.Tensors); err != nil {
		return nil, err
	}
	views, err := f.views()
	if err != nil {
		return nil, err
	}
	metadata := map[string]string{versionKey: strconv.Itoa(formatVersion), checksumKey: blankChecksum}
	maps.Copy(metadata, f.Metadata)
	file, err := safetensors.Serialize(views, metadata)
	if err != nil {
		return nil, err
	}
	if length := binary.LittleEndian.Uint64(file); length > maxHeaderBytes {
		return nil, fmt.Errorf("a header of %d bytes is past the limit of %d", length, maxHeaderBytes)
	}
	copy(checksum(file))
	return file, nil
}

func (f *File) views() (views map[string]safetensors.TensorView, err error) {
	views = map[string]safetensors.TensorView{}
	for _, tensor := range f.Tensors {
		data, err := binary.Append(nil, binary.LittleEndian, tensor.Data)
		if err != nil {
			return nil, err
		}
		if views[tensor.Name], err = safetensors.NewTensorView(safetensors.F32, convert[uint64](tensor.Shape), data); err != nil {
			return nil, err
		}
	}
	if len(f.Resume) > 0 {
		views[resumeName], err = safetensors.NewTensorView(safetensors.U8, []uint64{uint64(len(f.Resume))}, f.Resume)
	}
	return views, err
}
