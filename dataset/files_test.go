package dataset_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

const (
	knownPuzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	knownSolution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

var writtenForms = []string{".csv", ".tsv", ".jsonl", ".json", ".txt", ".parquet", ".csv.gz", ".jsonl.gz", ".TXT.GZ", ".data"}

func streamOf(records ...dataset.Record) iter.Seq2[dataset.Record, error] {
	return func(yield func(dataset.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func lineBoard(line string) graph.Board {
	board, _ := graph.Parse(line)
	return board
}

// randomRecord has any share of givens from none to all, and may lack a solution or a rating.
func randomRecord(random *rand.Rand, size int) dataset.Record {
	g, _ := graph.OfSize(size)
	rows, cols := g.Box()
	names, share := random.Perm(size), []float64{0, 0.01, 0.2, 0.5, 1}[random.IntN(5)]
	puzzle, solution := make([]uint8, g.Cells()), make([]uint8, g.Cells())
	for cell := range solution {
		row, col := cell/size, cell%size
		solution[cell] = uint8(1 + names[(row%rows*cols+row/rows+col)%size])
		if random.Float64() < share {
			puzzle[cell] = solution[cell]
		}
	}
	var record dataset.Record
	record.Puzzle, _ = g.Board(puzzle)
	if random.IntN(4) > 0 {
		record.Solution, _ = g.Board(solution)
	}
	record.Rated = random.IntN(4) > 0
	if record.Rated {
		record.Rating = []float64{0, 7, -1.25, 1e16, random.Float64()}[random.IntN(5)]
	}
	return record
}

// expectFile checks that a file reads as want, as far as its form keeps it.
func expectFile(t *testing.T, path string, want []dataset.Record) {
	t.Helper()
	n := 0
	for got, err := range dataset.Checked(dataset.ReadFile(t.Context(), path)) {
		if err != nil || n == len(want) {
			t.Fatalf("record %d of %d: %v", n+1, len(want), err)
		}
		w := want[n]
		if strings.Contains(strings.ToLower(filepath.Base(path)), ".txt") {
			w = dataset.Record{Puzzle: w.Puzzle}
		}
		n++
		if got.Puzzle != w.Puzzle || got.Solution != w.Solution || got.Rating != w.Rating || got.Rated != w.Rated {
			t.Fatalf("%s, record %d:\ngot  %v\nwant %v", path, n, got, w)
		}
	}
	if n != len(want) {
		t.Fatalf("%s has %d records, want %d", path, n, len(want))
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	sizes := []int{4, 6, 9, 12, 16, 25}
	for _, extension := range writtenForms {
		t.Run(extension, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "puzzles"+extension)
			for seed := range len(sizes) + 1 {
				random := rand.New(rand.NewPCG(uint64(seed), 0))
				var records []dataset.Record
				for range 40 {
					size := sizes[random.IntN(len(sizes))] // the last seed mixes sizes
					if seed < len(sizes) {
						size = sizes[seed]
					}
					records = append(records, randomRecord(random, size))
				}
				if err := dataset.WriteFile(path, streamOf(records...)); err != nil {
					t.Fatal(err)
				}
				expectFile(t, path, records)
			}
		})
	}
}

// The files in testdata are data sets as this package has written them. They
// must always be read, and the plain text ones written byte for byte.
func TestFixtureFiles(t *testing.T) {
	records := []dataset.Record{
		{Puzzle: lineBoard(knownPuzzle), Solution: lineBoard(knownSolution), Rated: true},
		{Puzzle: lineBoard("12..34....43..2."), Solution: lineBoard("1234341221434321"), Rating: 2.5, Rated: true},
		{Puzzle: lineBoard("G.A" + strings.Repeat(".", 253))},
	}
	for _, extension := range []string{".csv", ".tsv", ".jsonl", ".json", ".txt", ".parquet", ".csv.gz"} {
		fixture, path := filepath.Join("testdata", "puzzles"+extension), filepath.Join(t.TempDir(), "puzzles"+extension)
		expectFile(t, fixture, records)
		if extension == ".parquet" || extension == ".csv.gz" {
			continue // compressors may change their output
		}
		err := dataset.WriteFile(path, streamOf(records...))
		got, _ := os.ReadFile(path)
		if want, _ := os.ReadFile(fixture); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %v\n%s", extension, err, got)
		}
	}
}

// These files of problems are as an earlier release wrote them.
func TestFixtureProblems(t *testing.T) {
	want, err := os.ReadFile("testdata/problems.jsonl")
	if got := asProblems(t, dataset.ReadFile(t.Context(), "testdata/problems.jsonl")); err != nil || got != string(want) {
		t.Errorf("the problems come back as %s (%v)", got, err)
	}
	first, single := allOf(t, dataset.ReadFile(t.Context(), "testdata/problems.jsonl"))[0], allOf(t, dataset.ReadFile(t.Context(), "testdata/problem.dlx"))
	if len(single) != 1 || single[0].Task().Hash() != first.Task().Hash() {
		t.Error("Knuth's text holds another problem")
	}
}

func TestLargeBoardsAreReadAsTheyAreWritten(t *testing.T) {
	classic, _ := graph.OfSize(36)
	latin, _ := graph.NewVariant(100, "latin")
	records := []dataset.Record{{Puzzle: classic.Empty()},
		allOf(t, dataset.Generate(t.Context(), dataset.GenerateOptions{Count: 1, Size: 36, Difficulty: dataset.Planted}))[0]}
	for _, extension := range writtenForms {
		written := []dataset.Record{records[0], records[1], {Puzzle: latin.Empty().With(9999, 100)}}
		if strings.Contains(strings.ToLower(extension), ".txt") {
			written = []dataset.Record{records[0], {Puzzle: records[1].Puzzle}}
		}
		path := filepath.Join(t.TempDir(), "large"+extension)
		if err := dataset.WriteFile(path, streamOf(written...)); err != nil {
			t.Fatal(err)
		}
		expectFile(t, path, written)
	}
}

func TestFailedWriteFileKeepsTheEarlierFile(t *testing.T) {
	good := dataset.Record{Puzzle: lineBoard(knownPuzzle)}
	tall, _ := graph.New(3, 2)
	for _, extension := range writtenForms {
		path := filepath.Join(t.TempDir(), "puzzles"+extension)
		if err := dataset.WriteFile(path, streamOf(good)); err != nil {
			t.Fatal(err)
		}
		interrupted := func(yield func(dataset.Record, error) bool) { _ = yield(good, nil) && yield(good, context.Canceled) }
		if err := dataset.WriteFile(path, interrupted); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", extension, err)
		}
		for _, bad := range []dataset.Record{{}, {Puzzle: tall.Empty(), Solution: good.Puzzle}, {Puzzle: good.Puzzle, Rating: math.NaN(), Rated: true}} {
			if dataset.WriteFile(path, streamOf(good, good, bad)) == nil {
				t.Errorf("%s: %v was written", extension, bad)
			}
		}
		expectFile(t, path, []dataset.Record{good})
	}
}

func TestWriteFileFailsBeforeTheWorkStarts(t *testing.T) {
	for _, name := range []string{"missing/a.csv", "missing/a.parquet", "a.xlsx", "a.parquet.gz", "."} {
		work := func(func(dataset.Record, error) bool) { t.Errorf("%s: a record was asked for", name) }
		if dataset.WriteFile(filepath.Join(t.TempDir(), name), work) == nil {
			t.Errorf("%s was written", name)
		}
	}
}

func TestWriteStopsAtAClosedPipe(t *testing.T) {
	r, w := io.Pipe()
	_ = r.Close()
	endless := func(yield func(dataset.Record, error) bool) {
		for yield(dataset.Record{Puzzle: lineBoard(knownPuzzle)}, nil) {
			continue
		}
	}
	if err := dataset.Write(w, endless); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func errorsOf(records iter.Seq2[dataset.Record, error]) (errs []error) {
	for _, err := range records {
		errs = append(errs, err)
	}
	return errs
}

func TestClashingGivensComeWithTheirPuzzle(t *testing.T) {
	line := "11" + strings.Repeat("0", 79)
	next, stop := iter.Pull2(dataset.Read(t.Context(), strings.NewReader("\n"+line), "a.txt"))
	defer stop()
	record, err, _ := next()
	bad, isBad := errors.AsType[*dataset.RecordError](err)
	if !isBad || !errors.As(err, new(*graph.ClashError)) || record.Puzzle != lineBoard(line) || bad.Line != 2 ||
		err.Error() != "a.txt:2: r1c1 and r1c2 clash: both hold 1" {
		t.Errorf("got %v, %v", record, err)
	}
}

func TestOnlyCheckedMindsABadSolution(t *testing.T) {
	for solution, want := range map[string]string{
		knownSolution[1:]:         "80 digits",
		"oops":                    "4 cells",
		"53." + knownSolution[3:]: "r1c3 is blank",
		"531" + knownSolution[3:]: "r1c3 and r1c8 clash",
		"354" + knownSolution[3:]: "r1c1 holds 3, but the puzzle gives 5",
		"1234341221434321":        "4x4",
	} {
		text := "puzzle,solution\n" + knownPuzzle + "," + solution + "\n" + knownPuzzle + ",\n"
		if errs := errorsOf(dataset.Read(t.Context(), strings.NewReader(text), "a.csv")); len(errs) != 2 || errors.Join(errs...) != nil {
			t.Errorf("Read gave %v", errs)
		}
		errs := errorsOf(dataset.Checked(dataset.Read(t.Context(), strings.NewReader(text), "a.csv")))
		if len(errs) != 2 || errs[1] != nil || !errors.As(errs[0], new(*dataset.RecordError)) || errors.As(errs[0], new(*graph.ClashError)) ||
			!strings.HasPrefix(errs[0].Error(), "a.csv:2: the solution: ") || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("Checked gave %v, want %q", errs, want)
		}
	}
}

func TestFatalReadErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, records := range map[error]iter.Seq2[dataset.Record, error]{
		fs.ErrNotExist:       dataset.ReadFile(t.Context(), "missing.csv"),
		dataset.ErrNoPuzzles: dataset.Read(t.Context(), strings.NewReader("# nothing\npuzzle,solution\n\n"), "a"),
		context.Canceled:     dataset.Read(cancelled, strings.NewReader(knownPuzzle), "a"),
	} {
		if errs := errorsOf(records); len(errs) != 1 || !errors.Is(errs[0], want) || errors.As(errs[0], new(*dataset.RecordError)) {
			t.Errorf("got %v, want %v", errs, want)
		}
	}
}

func TestReadStopsAtBreak(t *testing.T) {
	calls := 0
	dataset.Checked(dataset.ReadFile(t.Context(), "testdata/puzzles.parquet"))(func(dataset.Record, error) bool { calls++; return false })
	if calls != 1 {
		t.Errorf("%d calls", calls)
	}
}

// repeated yields text again and again.
type repeated struct {
	text string
	at   int
}

func (r *repeated) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) {
		copied := copy(p[n:], r.text[r.at:])
		n, r.at = n+copied, (r.at+copied)%len(r.text)
	}
	return n, nil
}

// endlessInputs are a head and a record to repeat below it.
var endlessInputs = map[string][2]string{
	"lines":     {"", knownPuzzle + "\n"},
	"pairs":     {"", knownPuzzle + "," + knownSolution + "\n"},
	"csv":       {"puzzle,solution,clues,rating\n", knownPuzzle + "," + knownSolution + ",30,0\n"},
	"commented": {"", "00015097c6c3 " + knownPuzzle + "  7.2\n"},
	"jsonl":     {"", `{"puzzle":"` + knownPuzzle + `","solution":"` + knownSolution + `","clues":30,"rating":0}` + "\n"},
	"json":      {"[", `{"puzzle":"` + knownPuzzle + `"},`},
	"grids":     {"", "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79\n\n"},
}

func readEndless(t testing.TB, input [2]string, more func() bool) {
	for _, err := range dataset.Read(t.Context(), io.MultiReader(strings.NewReader(input[0]), &repeated{text: input[1]}), "") {
		if err != nil {
			t.Fatal(err)
		}
		if !more() {
			return
		}
	}
}

func TestReadingNeedsFlatMemory(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const warmUp, records = 1000, 9000
	for name, input := range endlessInputs {
		n, growth := 0, int64(0)
		readEndless(t, input, func() bool {
			n++
			if n == warmUp || n == records {
				growth = live() - growth
			}
			return n < records
		})
		if growth > 32*(records-warmUp) {
			t.Errorf("%s: the heap grew by %d bytes", name, growth)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, input := range endlessInputs {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			readEndless(b, input, b.Loop)
		})
	}
}

func TestVariantsSurviveEveryFormWithColumns(t *testing.T) {
	var records []dataset.Record
	for _, v := range []struct {
		size  int
		terms string
	}{{9, ""}, {9, "diagonal windoku"}, {6, "boxes=3x2"}, {5, "latin"}, {4, "regions=1112122233443344"}, {4, "cage=3:r1c1r1c2"}, {8, ""}} {
		g, err := graph.NewVariant(v.size, v.terms)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, dataset.Record{Puzzle: g.Empty().With(0, 1)})
	}
	for _, extension := range writtenForms {
		for _, records := range [][]dataset.Record{records, records[1:]} {
			path := filepath.Join(t.TempDir(), "puzzles"+extension)
			switch err := dataset.WriteFile(path, streamOf(records...)); {
			case strings.Contains(strings.ToLower(extension), ".txt"):
				if err == nil || !strings.Contains(err.Error(), "cannot hold a variant") {
					t.Errorf("%s: got %v", extension, err)
				}
			case err != nil:
				t.Error(err)
			default:
				expectFile(t, path, records)
			}
		}
	}
}

func TestReaderGivesTermsToRecordsWithoutAny(t *testing.T) {
	boxClash := "1....1.........."
	text := "puzzle,variant\n" + boxClash + ",\n" + "1...............,classic\n" + "1...............,diagonal\n"
	var got []string
	for record, err := range (dataset.Reader{Variant: "latin"}).Read(t.Context(), strings.NewReader(text), "") {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, record.Puzzle.Graph().Variant())
	}
	if strings.Join(got, ",") != "latin,,diagonal" {
		t.Errorf("got %q", got)
	}
}
