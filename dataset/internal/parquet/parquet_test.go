package parquet

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

const (
	puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	pair   = puzzle + " 534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	sparse = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
)

// The files in testdata come from scripts/parquet_fixtures.py.
var parquetFixtures = map[string][]string{
	"hub":              {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"large":            {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"plain":            {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"lists":            {pair, sparse, "!3: empty", "!4: 80 cells"},
	"nested":           {pair, sparse},
	"fastparquet":      {pair, sparse},
	"unnamed":          {pair},
	"numbers":          {"!1: as text"},
	"unrelated":        {"!fatal: none of the columns"},
	"halves":           {puzzle + " 7.25", puzzle + " -0.5"},
	"decimals":         {puzzle + " 7.2", puzzle + " -1.5"},
	"whole_decimals":   {puzzle + " 7.2", puzzle + " -1.5"},
	"unsigned":         {puzzle + " 3e+09"},
	"dates":            {puzzle},
	"nulls":            slices.Repeat([]string{sparse}, 130), // some end a buffer
	"masked":           {pair},
	"rules":            {sparse + " diagonal", `!2: "train"`, `!3: "cages"`},
	"old_lz4":          {"!fatal: old codec LZ4"},
	"encrypted":        {"!fatal: is encrypted"},
	"encrypted_column": {"!fatal: is encrypted"},
}

// readAll spells each entry as its parts, and a fault as "!ROW: message".
func readAll(t *testing.T, r io.Reader) (got []string) {
	err := format.Read(t.Context(), r, format.Options{Parquet: Read}, func(e format.Entry) bool {
		if (e.Err == nil) == e.Puzzle.IsZero() || e.Line < 1 {
			t.Errorf("%+v", e)
		}
		if e.Err != nil {
			got = append(got, fmt.Sprintf("!%d: %v", e.Line, e.Err))
			return true
		}
		text := fmt.Sprintln(e.Puzzle, e.Solution, e.Puzzle.Graph().Variant())
		if e.Rated {
			text += fmt.Sprint(e.Rating)
		}
		got = append(got, strings.Join(strings.Fields(text), " "))
		return len(got) < 1000
	})
	if err != nil {
		got = append(got, "!fatal: "+err.Error())
	}
	return got
}

func matches(got, want string) bool {
	where, words, _ := strings.Cut(want, ": ")
	return got == want || want[0] == '!' && strings.HasPrefix(got, where+": ") && strings.Contains(got, words)
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".parquet"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestParquetFromOtherWriters(t *testing.T) {
	for name, want := range parquetFixtures {
		t.Run(name, func(t *testing.T) {
			data := fixture(t, name)
			var zipped bytes.Buffer
			w := gzip.NewWriter(&zipped)
			_, _ = io.WriteString(w, data)
			_ = w.Close()
			for _, r := range []io.Reader{strings.NewReader(data), bytes.NewBufferString(data), &zipped} {
				if got := readAll(t, r); !slices.EqualFunc(got, want, matches) {
					t.Errorf("from a %T: %q", r, got)
				}
			}
		})
	}
}

// The library warns on standard error of each page that has more strings than it states.
func TestPaddingOfFastparquetIsTakenOff(t *testing.T) {
	if os.Getenv("READ_PADDED") != "" {
		readAll(t, strings.NewReader(fixture(t, "fastparquet")))
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "READ_PADDED=1")
	if out, _ := child.CombinedOutput(); bytes.Contains(out, []byte("warning")) {
		t.Errorf("%s", out)
	}
}

func TestCutParquetIsRefused(t *testing.T) {
	data := fixture(t, "hub")
	for cut := 4; cut < len(data); cut += 37 {
		if got := readAll(t, strings.NewReader(data[:cut])); len(got) != 1 || !matches(got[0], "!fatal: cut short") {
			t.Errorf("cut at %d: %q", cut, got)
		}
	}
}

func TestDamagedLZ4IsRefused(t *testing.T) {
	data, refused := fixture(t, "halves"), 0
	for at := 4; at < len(data)/2; at++ {
		if got := readAll(t, strings.NewReader(data[:at]+"\xff"+data[at+1:])); len(got) == 1 && matches(got[0], "!fatal: lz4") {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no damage was found")
	}
}

func FuzzParquet(f *testing.F) {
	for name := range parquetFixtures {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data string) { readAll(t, strings.NewReader(data)) })
}
