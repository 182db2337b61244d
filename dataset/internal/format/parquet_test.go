package format

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The files in testdata come from scripts/parquet_fixtures.py.
var parquetFixtures = map[string][]string{
	"hub":       {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"large":     {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"plain":     {pair + " 12", sparse, "!3: empty", pair + " 3"},
	"lists":     {pair, sparse, "!3: empty", "!4: 80 cells"},
	"nested":    {pair, sparse},
	"unnamed":   {pair},
	"numbers":   {"!1: as text"},
	"unrelated": {"!fatal: none of the columns"},
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".parquet"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestParquetFromPyArrow(t *testing.T) {
	for name, want := range parquetFixtures {
		t.Run(name, func(t *testing.T) {
			data := fixture(t, name)
			for _, r := range []io.Reader{strings.NewReader(data), bytes.NewBufferString(data), strings.NewReader(zipped(data))} {
				if got := readAll(t, r); !slices.EqualFunc(got, want, matches) {
					t.Errorf("from a %T: %q", r, got)
				}
			}
		})
	}
}

func TestCutParquetIsRefused(t *testing.T) {
	data := fixture(t, "hub")
	for cut := 4; cut < len(data); cut += 37 {
		expect(t, data[:cut], "!fatal: cut short")
	}
}

func FuzzParquet(f *testing.F) {
	for name := range parquetFixtures {
		f.Add(fixture(f, name))
	}
	f.Fuzz(checkEntries)
}
