package tensorfile

import (
	"encoding/binary"
	"fmt"
	"maps"
	"strconv"

	"github.com/nlpodyssey/safetensors"
)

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
