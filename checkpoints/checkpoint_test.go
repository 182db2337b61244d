package checkpoints

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"
	"pgregory.net/rapid"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

const (
	plainFile    = "testdata/plain.safetensors"
	version2File = "testdata/version2.safetensors"
	version1File = "testdata/version1.safetensors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestFixturesGiveTheLogitsOfPyTorchGeometric(t *testing.T) {
	var want struct {
		Puzzle graph.Board
		Logits []float64
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/logits.json")), &want); err != nil {
		t.Fatal(err)
	}
	for version, path := range []string{plainFile, version1File, version2File} {
		c := must(Load(path))
		if arch := (nn.Architecture{Name: nn.GCNName, Hidden: 5, Size: 9, Layers: 2, Revision: 1}); c.Architecture != arch || c.FormatVersion != version {
			t.Errorf("%s: got %+v of version %d", path, c.Architecture, c.FormatVersion)
		}
		got := must(must(must(c.Model()).(nn.OnePass).NewPredictor()).Logits(want.Puzzle))
		for cell := 80; cell >= 0; cell-- { // PyTorch's model also has a class for a blank
			got = slices.Insert(got, 9*cell, float32(want.Logits[10*cell]))
		}
		same := func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 1e-5*(1+math.Abs(b)) }
		if !slices.EqualFunc(got, want.Logits, same) {
			t.Errorf("%s: logits start %v, want %v", path, got[:10], want.Logits[:10])
		}
	}
}

func TestVersion1IsReadWholeAndWrittenAsVersion2(t *testing.T) {
	c := must(Load(version1File))
	want := &Training{
		Steps: 10, Seed: 1<<63 + 1, Batch: 64, Rate: 0.01, Data: []Source{{Name: "easy.csv", Puzzles: 100, Weight: 1}},
		Fingerprint: "0123abcd", Init: "plain.safetensors",
	}
	if c.Step != 7 || string(c.Resume) != "opaque" || !reflect.DeepEqual(c.Training, want) {
		t.Errorf("got step %d, state %q and %+v", c.Step, c.Resume, c.Training)
	}
	slices.Reverse(c.Tensors)
	if !bytes.Equal(must(c.encode()), must(os.ReadFile(version2File))) {
		t.Error("saving it again gives other bytes")
	}
}

func TestRoundTrip(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		model := must(nn.New(nn.Architecture{
			Name:   rapid.SampledFrom([]string{nn.RecurrentName, nn.GCNName}).Draw(t, "model"),
			Hidden: rapid.IntRange(1, 12).Draw(t, "hidden"),
			Size:   rapid.SampledFrom([]int{4, 6, 9, 16}).Draw(t, "size"),
		}, rapid.Uint64().Draw(t, "seed")))
		saved := New(model)
		saved.Step = rapid.IntMin(0).Draw(t, "step")
		saved.Resume = rapid.SliceOf(rapid.Byte()).Draw(t, "resume")
		// The second kind of name must not be taken for the checksum itself.
		name := rapid.OneOf(rapid.String(), rapid.Just(`"`+checksumKey+`":"`)).Draw(t, "name")
		saved.Training = &Training{Seed: rapid.Uint64().Draw(t, "training seed"), Seconds: rapid.Float64Range(0, 1e6).Draw(t, "seconds"), Init: name}

		loaded := must(decode(bytes.NewReader(must(saved.encode()))))
		if loaded.Step != saved.Step || !bytes.Equal(loaded.Resume, saved.Resume) || !reflect.DeepEqual(loaded.Training, saved.Training) {
			t.Fatalf("saved %+v, loaded %+v", saved, loaded)
		}
		if again := must(loaded.Model()); again.Architecture() != model.Architecture() || !slices.Equal(again.Weights().Data, model.Weights().Data) {
			t.Fatal("the model changed")
		}
	})
}

func TestEmbeddedModel(t *testing.T) {
	c := must(Load(""))
	if c.Architecture.Name != nn.RecurrentName || c.Parameters() >= 50_000 || c.Resume != nil {
		t.Errorf("got %+v with %d parameters and %d bytes of training state", c.Architecture, c.Parameters(), len(c.Resume))
	}
}

func TestNewCopiesTheWeights(t *testing.T) {
	model := must(nn.New(nn.Architecture{Name: nn.RecurrentName, Hidden: 2}, 1))
	c, want := New(model), slices.Clone(model.Weights().Data)
	clear(model.Weights().Data)
	if got := must(c.Model()).Weights().Data; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLoadMissingFile(t *testing.T) {
	dir := t.TempDir()
	if _, err := Load(filepath.Join(dir, "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	_, err := Load(dir)
	wantError(t, err, "is a folder")
}

func TestRefusedSaveKeepsTheEarlierFile(t *testing.T) {
	for want, spoil := range map[string]func(*Checkpoint){
		"holds NaN":      func(c *Checkpoint) { c.Tensors[1].Data[0] = float32(math.NaN()) },
		"holds -Inf":     func(c *Checkpoint) { c.Tensors[1].Data[0] = float32(math.Inf(-1)) },
		"but 5 values":   func(c *Checkpoint) { c.Tensors[0].Shape, c.Tensors[0].Data = []int{6}, make([]float32, 5) },
		"already taken":  func(c *Checkpoint) { c.Tensors[1].Name = c.Tensors[0].Name },
		"past the limit": func(c *Checkpoint) { c.Training.Init = strings.Repeat("x", maxHeaderBytes) },
		"is missing":     func(c *Checkpoint) { c.Tensors = c.Tensors[1:] },
	} {
		path, c := filepath.Join(t.TempDir(), "best.safetensors"), must(Load(version1File))
		if err := c.Save(path); err != nil {
			t.Fatal(err)
		}
		spoil(c)
		wantError(t, c.Save(path), want)
		if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(version2File))) {
			t.Errorf("%s: the earlier file changed", want)
		}
	}
}

// ownNetwork is a user's model: one linear layer.
type ownNetwork struct{ name, tensor string }

func (n ownNetwork) Name() string { return n.name }

func (n ownNetwork) Tensors(g *graph.Graph) []nn.TensorSpec {
	return []nn.TensorSpec{{Name: n.tensor, Shape: []int{g.Size() + 1, g.Size() + 1}, Deviation: 1}}
}

func (ownNetwork) Logits(_ *graph.Graph, x *gorgonia.Node, w gorgonia.Nodes) (*gorgonia.Node, error) {
	return gorgonia.Mul(x, w[0])
}

func TestOwnModel(t *testing.T) {
	own := func(tensor string, seed uint64) nn.Model {
		return must(nn.NewFeedForward(ownNetwork{"own", tensor}, graph.Classic(), seed))
	}
	saved, fresh := own("w", 1), own("w", 2)
	c := must(decode(bytes.NewReader(must(New(saved).encode()))))
	if err := c.CopyTo(fresh); err != nil || !slices.Equal(fresh.Weights().Data, saved.Weights().Data) {
		t.Errorf("the weights did not arrive: %v", err)
	}
	_, err := c.Model()
	wantError(t, err, `"own" is not built into this program`)
	wantError(t, c.CopyTo(own("other", 2)), `"other"`)
	wantError(t, c.CopyTo(must(must(Load(plainFile)).Model())), "not a gcn model of width 5")
}

// A program for the first release was free to use the names that later ones build in.
func TestAnUnregisteredModelMayHaveARegisteredName(t *testing.T) {
	for _, name := range []string{"sage", "gat", "rrn"} {
		model := must(nn.NewFeedForward(ownNetwork{name, "w"}, graph.Classic(), 1))
		for _, hidden := range []int{0, 8} {
			saved := New(model)
			saved.Architecture.Hidden = hidden
			c := must(decode(bytes.NewReader(must(saved.encode()))))
			_, err := c.Model()
			wantError(t, err, "only the Go program that defines it")
			if err := c.CopyTo(model); (err == nil) != (hidden == 0) {
				t.Errorf("%s of width %d: got %v", name, hidden, err)
			}
		}
	}
}

func TestAReleasedProgramCopiesIntoANewModel(t *testing.T) {
	for path, arch := range map[string]nn.Architecture{"": {Name: nn.RecurrentName}, version1File: {Name: nn.GCNName, Hidden: 5}} {
		c, model := must(Load(path)), must(nn.New(arch, 0))
		if err := c.CopyTo(model); err != nil || !slices.Equal(model.Weights().Data, must(c.Model()).Weights().Data) {
			t.Errorf("%q: the weights did not arrive (error %v)", path, err)
		}
	}
}

func TestLoadGivesTheHashOfTheFile(t *testing.T) {
	if got, want := must(Load(plainFile)).SHA256, fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(plainFile)))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
