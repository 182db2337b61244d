package tensorfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/sudokugnn/sudokugnn"
)

// LoadEmbedded is [Read] for the embedded model with a name.
func LoadEmbedded(model string, take func(*File) error) error {
	const name = "embedded in the program"
	switch model {
	case "recurrent":
		return Read(name, sudokugnn.Pretrained(), take)
	case "nbp":
		return Read(name, sudokugnn.PretrainedNBP(), take)
	}
	return fmt.Errorf("no embedded model is named %q: there are recurrent and nbp", model)
}

// Load is [Read] for the file at path. The empty path stands for the embedded recurrent model.
func Load(path string, take func(*File) error) error {
	if path == "" {
		return LoadEmbedded("recurrent", take)
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("checkpoint: %w", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("checkpoint %s is a folder: name a file in it, such as best.safetensors", path)
	}
	return Read(path, file, take)
}

// Read checks a file and hands it to take. Any error, take's too, names the file.
func Read(name string, r io.Reader, take func(*File) error) error {
	file, err := decode(r)
	if err == nil {
		err = take(file)
	}
	if err != nil {
		return fmt.Errorf("checkpoint %s: %w", name, err)
	}
	return nil
}

func decode(r io.Reader) (*File, error) {
	data, header, err := readFile(r)
	if err != nil {
		return nil, err
	}
	if header.version > 0 {
		if stored, actual := checksum(data); stored == nil || !bytes.Equal(stored, actual) {
			return nil, errors.New("damaged or edited: its checksum does not match")
		}
	}
	f := &File{Version: header.version, Metadata: header.metadata, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))}
	if err := f.readTensors(data); err != nil {
		return nil, err
	}
	if f.Version == 0 {
		unwrapNames(f.Tensors)
	}
	return f, CheckTensors(f.Tensors)
}

// unwrapNames removes what PyTorch's wrappers add to names: "_orig_mod." from
// torch.compile, on the model or a part of it, and "module." from DataParallel
// and DistributedDataParallel, on all of it. It keeps the tensors sorted by name.
func unwrapNames(tensors []Tensor) {
	for i, tensor := range tensors {
		parts := slices.DeleteFunc(strings.Split(tensor.Name, "."), func(part string) bool { return part == "_orig_mod" })
		tensors[i].Name = strings.Join(parts, ".")
	}
	const wrapper = "module."
	bare := func(tensor Tensor) bool { return !strings.HasPrefix(tensor.Name, wrapper) }
	for len(tensors) > 0 && !slices.ContainsFunc(tensors, bare) {
		for i := range tensors {
			tensors[i].Name = tensors[i].Name[len(wrapper):]
		}
	}
	slices.SortFunc(tensors, func(a, b Tensor) int { return strings.Compare(a.Name, b.Name) })
}

// readFile reads as much as the header promises. Memory grows only with the
// bytes that arrive, whatever the header says.
func readFile(r io.Reader) ([]byte, header, error) {
	var file bytes.Buffer
	more := func(count int64) error {
		want := int64(file.Len()) + count
		_, err := io.CopyN(&file, r, count)
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("cut short: it has %d bytes, and needs at least %d", file.Len(), want)
		}
		return err
	}
	if err := more(lengthBytes); err != nil {
		return nil, header{}, err
	}
	length, err := headerLength(file.Bytes())
	if err != nil {
		return nil, header{}, err
	}
	if err := more(length); err != nil {
		return nil, header{}, err
	}
	h, err := parseHeader(file.Bytes()[lengthBytes:])
	if err != nil {
		return nil, header{}, err
	}
	if err := more(h.dataBytes); err != nil {
		return nil, header{}, err
	}
	if extra, _ := io.CopyN(io.Discard, r, 1); extra > 0 {
		return nil, header{}, errors.New("damaged: it goes on after its last tensor")
	}
	return file.Bytes(), h, nil
}

func (f *File) readTensors(file []byte) error {
	tensors, err := safetensors.Deserialize(file)
	if err != nil {
		return fmt.Errorf("damaged: %w", err)
	}
	for _, name := range slices.Sorted(slices.Values(tensors.Names())) {
		view, _ := tensors.Tensor(name)
		if name == resumeName {
			f.Resume = view.Data()
			continue
		}
		data := make([]float32, view.DataLen()/view.DType().Size())
		if _, err := binary.Decode(view.Data(), binary.LittleEndian, data); err != nil {
			return err
		}
		f.Tensors = append(f.Tensors, Tensor{Name: name, Shape: convert[int](view.Shape()), Data: data})
	}
	return nil
}

var errTooLarge = fmt.Errorf("too large: the limits are %d weights and %d bytes of training state", MaxWeights, maxResumeBytes)

// header is what a file says about itself.
type header struct {
	// version is 0 for a plain file.
	version   int
	metadata  map[string]string
	dataBytes int64
}

// headerLength reads the length of the header from a file's first bytes.
func headerLength(start []byte) (int64, error) {
	length := binary.LittleEndian.Uint64(start)
	switch {
	case length <= maxHeaderBytes:
		return int64(length), nil
	case bytes.HasPrefix(start, []byte("PK\x03\x04")), start[0] == 0x80:
		return 0, errors.New("this looks like a PyTorch pickle, not a safetensors file: save the model's state_dict() with safetensors.torch.save_file")
	case bytes.HasPrefix(start, []byte("version ")):
		return 0, errors.New("this looks like a Git LFS pointer, not a safetensors file: fetch the file with git lfs pull")
	case length < 1<<48: // the first bytes of other files are seldom so small a number
		return 0, fmt.Errorf("not a safetensors file, or its header is past the limit of %d bytes", maxHeaderBytes)
	}
	return 0, errors.New("not a checkpoint, since it is not a safetensors file: pick best.safetensors or last.safetensors in a folder that train wrote")
}

// parseHeader checks all that can be checked before the tensors are read.
func parseHeader(text []byte) (header, error) {
	var parsed safetensors.Metadata
	if err := json.Unmarshal(text, &parsed); err != nil {
		return header{}, fmt.Errorf("damaged, or not a safetensors file: %w", err)
	}
	version, err := versionOf(parsed.Metadata())
	if err != nil {
		return header{}, err
	}
	dataBytes, err := measure(parsed.Tensors())
	return header{version, parsed.Metadata(), dataBytes}, err
}

func versionOf(metadata map[string]string) (int, error) {
	ours := func(key string) bool { return strings.HasPrefix(key, prefix) }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(metadata)), ours) {
		return 0, nil
	}
	version, err := strconv.Atoi(metadata[versionKey])
	switch {
	case err != nil || version < 1:
		return 0, fmt.Errorf("damaged: its format version is %q", metadata[versionKey])
	case version > formatVersion:
		return 0, fmt.Errorf("its format version %d is newer than version %d, which this sudokugnn reads: upgrade sudokugnn", version, formatVersion)
	}
	return version, nil
}

// measure returns the bytes that the tensors take, if they are within the limits.
func measure(tensors map[string]*safetensors.TensorInfo) (int64, error) {
	var total int64
	weights := 0
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		info, dtype, limit := tensors[name], safetensors.F32, MaxWeights-weights
		if name == resumeName {
			dtype, limit = safetensors.U8, maxResumeBytes
		}
		if info.DType != dtype {
			return 0, wrongType(name, info.DType, dtype)
		}
		if len(info.Shape) == 0 || slices.Contains(info.Shape, 0) {
			return 0, fmt.Errorf("tensor %q has the empty shape %v", name, info.Shape)
		}
		size, ok := SizeOf(info.Shape, limit)
		if !ok {
			return 0, fmt.Errorf("tensor %q of shape %v is %w", name, info.Shape, errTooLarge)
		}
		need := uint64(size) * dtype.Size()
		if has := info.DataOffsets[1] - info.DataOffsets[0]; has != need {
			return 0, fmt.Errorf("damaged: tensor %q has %d bytes, but its shape %v needs %d", name, has, info.Shape, need)
		}
		total += int64(need)
		if name != resumeName {
			weights += size
		}
	}
	return total, nil
}

func wrongType(name string, has, wants safetensors.DType) error {
	err := fmt.Errorf("tensor %q is of type %v, and only %v is read", name, has, wants)
	if wants == safetensors.F32 && (has == safetensors.F16 || has == safetensors.BF16 || has == safetensors.F64) {
		return fmt.Errorf("%w: in PyTorch, save model.float().state_dict()", err)
	}
	return err
}
