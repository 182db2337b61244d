package checkpoints

import (
	"bytes"
	_ "embed" // for the pretrained model
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/sudokugnn/sudokugnn/nn"
)

//go:embed pretrained.safetensors
var pretrained []byte

// Load reads and checks the checkpoint at path. The empty path stands for the
// pretrained model. A missing file gives an error that wraps [io/fs.ErrNotExist].
//
// A file may have a header of 1 MiB, 2²⁶ weights and 1 GiB of training state.
func Load(path string) (*Checkpoint, error) {
	if path == "" {
		return read("embedded in the program", bytes.NewReader(pretrained))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("checkpoint: %w", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("checkpoint %s is a folder: name a file in it, such as best.safetensors", path)
	}
	return read(path, file)
}

func read(name string, r io.Reader) (*Checkpoint, error) {
	c, err := decode(r)
	if err != nil {
		return nil, fmt.Errorf("checkpoint %s: %w", name, err)
	}
	return c, nil
}

func decode(r io.Reader) (*Checkpoint, error) {
	file, header, err := readFile(r)
	if err != nil {
		return nil, err
	}
	if header.version > 0 {
		if stored, actual := checksum(file); stored == nil || !bytes.Equal(stored, actual) {
			return nil, errors.New("damaged or edited: its checksum does not match")
		}
	}
	c := &Checkpoint{FormatVersion: header.version}
	if err := c.readTensors(file); err != nil {
		return nil, err
	}
	if header.version > 0 {
		err = c.readMetadata(header.metadata)
	} else {
		c.Architecture, err = plainArchitecture(c.Tensors)
	}
	if err != nil {
		return nil, err
	}
	return c, c.check()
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

func (c *Checkpoint) readTensors(file []byte) error {
	tensors, err := safetensors.Deserialize(file)
	if err != nil {
		return fmt.Errorf("damaged: %w", err)
	}
	for _, name := range slices.Sorted(slices.Values(tensors.Names())) {
		view, _ := tensors.Tensor(name)
		if name == resumeName {
			c.Resume = view.Data()
			continue
		}
		data := make([]float32, view.DataLen()/view.DType().Size())
		if _, err := binary.Decode(view.Data(), binary.LittleEndian, data); err != nil {
			return err
		}
		c.Tensors = append(c.Tensors, nn.Tensor{Name: name, Shape: convert[int](view.Shape()), Data: data})
	}
	return nil
}

func (c *Checkpoint) readMetadata(metadata map[string]string) error {
	err := errors.Join(
		json.Unmarshal([]byte(metadata[architectureKey]), &c.Architecture),
		json.Unmarshal([]byte(metadata[stepKey]), &c.Step),
		json.Unmarshal([]byte(metadata[trainingKey]), &c.Training),
	)
	if err != nil {
		return fmt.Errorf("damaged metadata: %w", err)
	}
	return nil
}

// plainArchitecture tells a gcn's width and board size from its first layer.
func plainArchitecture(tensors []nn.Tensor) (nn.Architecture, error) {
	const name = "conv1.lin.weight"
	first, ok := find(tensors, name)
	if !ok || len(first.Shape) != 2 {
		return nn.Architecture{}, fmt.Errorf("it has neither sudokugnn's metadata nor the matrix %q of a PyTorch Geometric gcn", name)
	}
	return nn.Architecture{Name: nn.GCNName, Hidden: first.Shape[0], Size: first.Shape[1] - 1}, nil
}
