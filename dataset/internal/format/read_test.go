package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func allSamples() []sample {
	return slices.Concat(lineSamples(), tableSamples(), gridSamples(), markupSamples(), nestedSamples(), ruleSamples())
}

func zipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.HuffmanOnly)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func encoded(e encoding.Encoding) func(string) string {
	return func(text string) string {
		out, _ := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return out
	}
}

func TestWrappingsChangeNothing(t *testing.T) {
	wrappings := map[string]func(string) string{
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"byte-order mark": func(s string) string { return "\uFEFF" + s },
		"UTF-16":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":       encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"gzip":            zipped,
		"gzip in members": func(s string) string { return zipped(s[:len(s)/2]) + zipped(s[len(s)/2:]) },
	}
	for name, wrap := range wrappings {
		t.Run(name, func(t *testing.T) {
			for _, s := range allSamples() {
				if strings.Contains(name, "gzip") && len(s.input) > 400 { // compressors are slow to set up
					continue
				}
				if s.name == "count first" || !utf8.ValidString(s.input) { // a count needs a file that can be read twice
					continue
				}
				if got := readAll(t, iotest.OneByteReader(strings.NewReader(wrap(s.input)))); !slices.EqualFunc(got, s.want, matches) {
					t.Errorf("%s: got %q", s.name, got)
				}
			}
		})
	}
}

func TestCutGzipYieldsOnlyWholeRecords(t *testing.T) {
	var text strings.Builder
	var want []string
	for seed := range uint64(8) {
		board, _ := linesOf(9, seed)
		text.WriteString(lines(board) + drawing{}.of(board) + "\n")
		want = append(want, board, board)
	}
	data := zipped(text.String())
	for cut := 2; cut < len(data); cut++ {
		got := readAll(t, strings.NewReader(data[:cut]))
		if n := len(got) - 1; n < 0 || !matches(got[n], "!fatal: cut short") || !slices.Equal(got[:n], want[:n]) {
			t.Fatalf("cut at %d: %q", cut, got)
		}
	}
}

func TestFailedReadDropsItsHalfLine(t *testing.T) {
	got := readAll(t, io.MultiReader(strings.NewReader(lines(puzzle)+strings.Repeat(".", 36)), iotest.ErrReader(errors.New("disk on fire"))))
	if want := []string{puzzle, "!fatal: disk on fire"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestForeignFilesAreNamed(t *testing.T) {
	zipOf := func(names ...string) string {
		var file strings.Builder
		archive := zip.NewWriter(&file)
		for _, name := range names {
			_, _ = archive.Create(name) // a strings.Builder takes every write
		}
		_ = archive.Close()
		return file.String()
	}
	for input, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00\x00":                     "a PNG file",
		"\xff\xd8\xff\xe0\x00\x10JFIF":                  "a JPG file",
		"\xff\xff\xff\xffp\x00\x00\x00":                 "Arrow",
		"17\nc hi\np edge 2 1\n\x00\x80":                "binary form",
		"%PDF-1.7\n":                                    "PDF",
		zipOf("[Content_Types].xml", "xl/workbook.xml"): "workbook",
		zipOf("x/data.pkl"):                             "PyTorch pickle",
		zipOf("sudoku.csv"):                             "unpack",
		"\x80\x02\x8a\nl\xfc":                           "pickle",
		"\x93NUMPY\x01\x00v\x00{'descr'":                "savetxt",
		"\x40\x01\x00\x00\x00\x00\x00\x00{\"a\"":        "--checkpoint",
		"version https://git-lfs.github.com/\n":         "git lfs pull",
		zipped(zipped(puzzle)):                          "unpack it first",
		zipped("") + strings.Repeat("\x00", 512):        "padded",
		zipped("\x89PNG\r\n\x1a\n"):                     "a PNG file",
		"\xff\xfe\x00\x005\x00\x00\x003\x00\x00\x00":    "save it as UTF-8",
		strings.Repeat("\x00", 100):                     "binary",
	} {
		expect(t, input, "!fatal: "+want)
	}
	expect(t, lines(puzzle[:9]+"\x00"+puzzle[10:], puzzle), "!1: r2c1", puzzle)
}

// endless repeats a byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestLongRecordsAreRefused(t *testing.T) {
	long := strings.Repeat("1", MaxRecord+2*bufferSize)
	expect(t, lines(puzzle, long, sparse), puzzle, "!2: limit", sparse)
	expect(t, lines(puzzle+" #"+strings.Repeat("n", MaxRecord-100)), puzzle)
	expect(t, `[{"puzzle":"`+long+`"}]`, "!fatal: limit")
	expect(t, `<opensudoku><game data="`+long+`"/></opensudoku>`, "!fatal: limit")

	var first Entry
	if err := Read(t.Context(), endless('1'), Options{}, func(e Entry) bool { first = e; return false }); err != nil || !errors.Is(first.Err, errTooLong) {
		t.Errorf("an endless line gave %v, %v", first.Err, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Read(ctx, endless('1'), Options{}, func(Entry) bool { cancel(); return true }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

// lineByLine hands out one line for each Read, and counts them.
type lineByLine struct {
	lines []string
	given int
}

func (l *lineByLine) Read(p []byte) (int, error) {
	if l.given == len(l.lines) {
		return 0, io.EOF
	}
	l.given++
	return copy(p, l.lines[l.given-1]), nil
}

func TestRecordIsYieldedBeforeMoreIsRead(t *testing.T) {
	small, _ := linesOf(4, 3)
	for _, inputs := range [][]string{
		{puzzle + "\n", sparse + "\r\n", "oops\n", "1234567\n", puzzle[1:] + "\n", puzzle + "\r", "7 " + puzzle + "\n"},
		{small + "\n", "1.....2..3.....4\n"},
		{"puzzle,rating\n" + puzzle + ",1\n", puzzle + ",2\n"},
		{`{"puzzle":"` + puzzle + "\"}\n", "{\"puzzle\n"},
		{drawing{}.of(puzzle) + "\n", drawing{cell: " "}.of(puzzle) + "+---+\n"},
	} {
		in, yielded := &lineByLine{lines: append(inputs, "\n")}, 0
		err := Read(t.Context(), in, Options{}, func(Entry) bool {
			yielded++
			if in.given != yielded {
				t.Errorf("%q came after %d reads", inputs[yielded-1], in.given)
			}
			return true
		})
		if err != nil || yielded != len(inputs) {
			t.Errorf("%d of %d records, %v", yielded, len(inputs), err)
		}
	}
}

func TestStopsWhenAsked(t *testing.T) {
	for _, s := range allSamples() {
		calls := 0
		_ = Read(t.Context(), strings.NewReader(s.input), Options{}, func(Entry) bool { calls++; return false })
		if calls > 1 {
			t.Errorf("%s: %d calls", s.name, calls)
		}
	}
}

func entriesOf(input string, fast bool) (entries []Entry) {
	reader := text{scanner: scanFile(strings.NewReader(input)), noFast: !fast, file: &File{Options: Options{ctx: context.Background()}, Yield: func(e Entry) bool {
		entries = append(entries, e)
		return true
	}}}
	_ = reader.read()
	return entries
}

func checkFastPath(t *testing.T, input string) {
	t.Helper()
	fast, plain := entriesOf(input, true), entriesOf(input, false)
	if !slices.EqualFunc(fast, plain, func(a, b Entry) bool { return describe(a) == describe(b) && a.Line == b.Line }) {
		t.Errorf("%q:\nfast  %v\nplain %v", input, fast, plain)
	}
}

func TestFastPathAgreesWithThePlainOne(t *testing.T) {
	var rows []string
	for _, s := range slices.Concat(lineSamples(), tableSamples(), ruleSamples(), markupSamples(), nestedSamples()) {
		checkFastPath(t, s.input+"\n"+s.input)
		rows = append(rows, strings.Split(s.input, "\n")...)
	}
	slices.Sort(rows)
	body := lines(slices.Compact(rows)...)
	for _, head := range []string{
		lines(puzzle), lines(puzzle + "," + solution), lines(solution + "," + puzzle),
		lines(`{"puzzle": "` + puzzle + `", "solution": null, "rating": 1}`), lines("puzzle,solution", puzzle+","+solution), lines("id,puzzle,solution", "1,"+puzzle+","+solution),
	} {
		checkFastPath(t, head+strings.ReplaceAll(body, "\n", "\n"+head))
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range allSamples() {
		f.Add(s.input)
	}
	f.Add(zipped(puzzle))
	f.Add(encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))(puzzle))
	f.Fuzz(checkEntries)
}

// checkEntries holds for any input: each entry is a puzzle or a fault, and has a line.
func checkEntries(t *testing.T, input string) {
	_ = Read(t.Context(), strings.NewReader(input), Options{}, func(e Entry) bool {
		if (e.Err == nil) == e.Puzzle.IsZero() && e.Problem == nil || e.Line < 1 || e.SolutionErr != nil && !e.Solution.IsZero() {
			t.Fatalf("%+v", e)
		}
		return true
	})
}

func FuzzFastPath(f *testing.F) {
	for _, s := range slices.Concat(lineSamples(), tableSamples(), ruleSamples(), markupSamples(), nestedSamples()) {
		f.Add(s.input + "\n" + s.input)
	}
	f.Fuzz(checkFastPath)
}

// FuzzDamagedGrid overwrites one byte of a grid. That may change one cell or
// spoil the grid, but must never give a puzzle that differs in more.
func FuzzDamagedGrid(f *testing.F) {
	names := slices.Sorted(maps.Keys(drawings))
	for i := range names {
		f.Add(uint8(i), uint16(7*i), byte(' '+i))
	}
	f.Fuzz(func(t *testing.T, drawing uint8, at uint16, with byte) {
		input := []byte(drawings[names[int(drawing)%len(names)]].of(puzzle))
		input[int(at)%len(input)] = with
		for _, e := range entriesOf(string(input), true) {
			if e.Err != nil || e.Puzzle.Check() != nil {
				continue
			}
			got, changed := e.Puzzle.String(), 0
			for cell := range min(len(got), len(puzzle)) {
				if got[cell] != puzzle[cell] {
					changed++
				}
			}
			if len(got) != len(puzzle) || changed > 1 {
				t.Fatalf("read %s from\n%s", got, input)
			}
		}
	})
}

func TestLargeDocumentsAreRefused(t *testing.T) {
	expect(t, `{"a": [`+strings.Repeat("1,", maxValues)+`1]}`, "!fatal: limit of 256 MiB")
	expect(t, "<opensudoku>"+strings.Repeat("<a>", 100), "!fatal: nested")
}

func TestInputInWhichNothingReadsGetsOneMessage(t *testing.T) {
	large, _ := pairOf(16, 1)
	keyed := ""
	for i, row := range numberRows(large, 1, "0", ",") {
		keyed += fmt.Sprintf(`"row%d": [%s],`, i, row)
	}
	short := lines(puzzle[1:], sparse[1:], puzzle[2:])
	for input, want := range map[string][]string{
		short:                   {"!1: (3 bad records); the first: 80 cells"},
		zipped(short):           {"!1: (3 bad records)"},
		short + lines(puzzle):   {"!1: 80 cells", "!2: 80 cells", "!3: 79 cells", puzzle},
		lines("hello", "world"): {"!1: (2 bad records)"},
		"{" + keyed + "}":       {"!1: each row has a key"},
	} {
		var got []string
		for _, e := range entriesWith(t, Options{}, strings.NewReader(input)) {
			got = append(got, describe(e))
		}
		if !slices.EqualFunc(got, want, matches) {
			t.Errorf("%.40q gives %q", input, got)
		}
	}
}
