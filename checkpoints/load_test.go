package checkpoints

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/internal/tensorfile"
)

// The tests state the format for themselves.
const (
	lengthBytes    = 8
	maxHeaderBytes = 1 << 20
	checksumKey    = "sudokugnn.checksum"
	resumeName     = "sudokugnn.resume"
)

func decode(r io.Reader) (*Checkpoint, error) {
	c := new(Checkpoint)
	return c, tensorfile.Read("in a test", r, c.take)
}

func load(file []byte) error {
	_, err := decode(bytes.NewReader(file))
	return err
}

func assemble(header string, data []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data)
}

// edited returns a fixture with one change to its header, and a checksum to match.
func edited(path, from, to string) []byte {
	file := must(os.ReadFile(path))
	end := lengthBytes + binary.LittleEndian.Uint64(file)
	header := string(file[lengthBytes:end])
	if !strings.Contains(header, from) {
		panic(fmt.Sprintf("no %s in %s", from, header))
	}
	return sealed(assemble(strings.Replace(header, from, to, 1), file[end:]))
}

func sealed(file []byte) []byte {
	if _, rest, _ := bytes.Cut(file, []byte(`"`+checksumKey+`":"`)); len(rest) >= 2*sha256.Size {
		copy(rest, strings.Repeat("0", 2*sha256.Size))
		copy(rest, fmt.Sprintf("%x", sha256.Sum256(file)))
	}
	return file
}

// withValue returns a fixture with another first weight, and a checksum to match.
func withValue(path string, value float64) []byte {
	file := must(os.ReadFile(path))
	binary.LittleEndian.PutUint32(file[lengthBytes+binary.LittleEndian.Uint64(file):], math.Float32bits(float32(value)))
	return sealed(file)
}

func TestEveryFlippedBitIsRefused(t *testing.T) {
	// Without its training state, this gcn is one lost metadata entry away from a plain file.
	c := must(Load(version1File))
	c.Resume = nil
	file := must(c.encode())
	if err := load(file); err != nil {
		t.Fatal(err)
	}
	for bit := range 8 * len(file) {
		file[bit/8] ^= 1 << (bit % 8)
		if load(file) == nil {
			t.Errorf("bit %d of byte %d flipped unnoticed", bit%8, bit/8)
		}
		file[bit/8] ^= 1 << (bit % 8)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for _, path := range []string{plainFile, version1File} {
		file := must(os.ReadFile(path))
		for length := range file {
			wantError(t, load(file[:length]), "cut short")
		}
	}
}

func TestNamesFromPyTorchsWrappersLoad(t *testing.T) {
	want, file := must(Load(plainFile)), must(os.ReadFile(plainFile))
	end := lengthBytes + binary.LittleEndian.Uint64(file)
	for _, c := range []struct{ from, to string }{
		{`"c`, `"module.c`},
		{`"c`, `"_orig_mod.c`},
		{`"c`, `"_orig_mod.module.c`},
		{`"c`, `"module._orig_mod.c`},
		{`"conv1.`, `"conv1._orig_mod.`},
	} {
		got, err := decode(bytes.NewReader(assemble(strings.ReplaceAll(string(file[lengthBytes:end]), c.from, c.to), file[end:])))
		if err != nil || got.Architecture != want.Architecture || !reflect.DeepEqual(got.Tensors, want.Tensors) {
			t.Errorf("%s: got %+v (error %v)", c.to, got.Architecture, err)
		}
	}
}

func oneTensor(name, dtype string, shape string, size uint64) []byte {
	return assemble(fmt.Sprintf(`{%q:{"dtype":%q,"shape":%s,"data_offsets":[0,%d]}}`, name, dtype, shape, size), make([]byte, min(size, 64)))
}

var refusals = []struct {
	name, want string
	file       []byte
}{
	{"newer version", "version 3 is newer", edited(version1File, `version":"1"`, `version":"3"`)},
	{"version 0", `version is "0"`, edited(version1File, `version":"1"`, `version":"0"`)},
	{"no checksum", "checksum", edited(version1File, checksumKey, "other")},
	{"bad step", "metadata", edited(version1File, `step":"7"`, `step":"x"`)},
	{"NaN", "holds NaN", withValue(version1File, math.NaN())},
	{"NaN in a plain file", "holds NaN", withValue(plainFile, math.NaN())},
	{"infinity", "holds +Inf", withValue(version1File, math.Inf(1))},
	{"extra byte", "goes on after", append(must(os.ReadFile(version1File)), 0)},
	{"shape beside its data", "its shape [5 11] needs 220", edited(version1File, "[5,10]", "[5,11]")},
	{"transposed", "has shape [5 10], but", edited(version1File, "[10,5]", "[5,10]")},
	{"wrong width", "needs [10 6]", edited(version1File, `hidden\":5`, `hidden\":6`)},
	{"huge width", "too few", edited(version1File, `hidden\":5`, `hidden\":1024`)},
	{"negative width", "width of -5", edited(version1File, `hidden\":5`, `hidden\":-5`)},
	{"no such board", "size 3", edited(version1File, `size\":9`, `size\":3`)},
	{"renamed tensor", `"conv2.bias" of a gcn`, edited(plainFile, "conv2.bias", "conv3.bias")},
	{"overlap", "offset", edited(plainFile, "[0,40]", "[4,44]")},
	{"another network", "PyTorch Geometric", oneTensor("w", "F32", "[2]", 8)},
	{"other names", `tensors ["net.w"] are not`, oneTensor("net.w", "F32", "[2]", 8)},
	{"one other name", `no use for ["conv3.bias"]`, edited(plainFile, "conv2.bias", "conv3.bias")},
	{"half precision", "type F16, and only F32 is read: in PyTorch, save model.float()", oneTensor("w", "F16", "[2]", 4)},
	{"bfloat16", ".float()", oneTensor("w", "BF16", "[2]", 4)},
	{"double precision", ".float()", oneTensor("w", "F64", "[2]", 16)},
	{"empty tensor", "empty shape", oneTensor("w", "F32", "[0,4294967296]", 0)},
	{"too many weights", "too large", oneTensor("w", "F32", "[65536,65536]", 1<<34)},
	{"overflowing shape", "too large", oneTensor("w", "F32", "[4294967296,4294967296]", 0)},
	{"too much state", "too large", oneTensor(resumeName, "U8", "[1073741825]", 1<<30+1)},
	{"promised state", "cut short", oneTensor(resumeName, "U8", "[1073741824]", 1<<30)},
	{"huge header", "past the limit", binary.LittleEndian.AppendUint64(nil, 1<<40)},
	{"text", "not a checkpoint", []byte("puzzle,solution\n")},
	{"torch.save", "PyTorch pickle", []byte("PK\x03\x04\x00\x00\x08\x08\x00\x00")},
	{"old torch.save", "PyTorch pickle", []byte("\x80\x02\x8a\x0al\xfc\x9cF\xf9")},
	{"pointer", "Git LFS", []byte("version https://git-lfs.github.com/spec/v1\n")},
}

func TestRefusalsGiveTheReasonAndAllocateLittle(t *testing.T) {
	for _, test := range refusals {
		t.Run(test.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wantError(t, load(test.file), test.want)
			runtime.ReadMemStats(&after)
			if after.TotalAlloc-before.TotalAlloc > 1<<20 {
				t.Errorf("allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
			}
		})
	}
}

// FuzzLoad checks that no file panics, and that whatever loads can be saved and loaded again.
func FuzzLoad(f *testing.F) {
	f.Add(must(os.ReadFile(plainFile)))
	f.Add(must(os.ReadFile(version1File)))
	for _, test := range refusals {
		f.Add(test.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		// With the checksum put right, changes reach the checks behind it.
		first, err := decode(bytes.NewReader(sealed(slices.Clone(file))))
		if err != nil {
			return
		}
		saved := must(first.encode())
		second := must(decode(bytes.NewReader(saved)))
		if !reflect.DeepEqual(first.Tensors, second.Tensors) || !bytes.Equal(must(second.encode()), saved) {
			t.Errorf("loaded %+v, and then %+v", first, second)
		}
	})
}
