package tensorfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/sudokugnn/sudokugnn"
)

// Load is [Read] for the file at path. The empty path stands for the embedded model.
func Load(path string, take func(*File) error) error {
	if path == "" {
		return Read("embedded in the program", sudokugnn.Pretrained(), take)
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
	return f, CheckTensors(f.Tensors)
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
