package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// parquetGroupRows is the rows of a row group, which is held in memory while it is written.
const parquetGroupRows = 50_000

func isParquet(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PAR1")) || bytes.HasPrefix(head, []byte("PARE\x15"))
}

// readParquet reads whole, or if that is nil a copy of in: the index of a
// Parquet file is at its end.
func readParquet(in io.Reader, whole *io.SectionReader, yield func(Entry) bool) error {
	if whole == nil {
		spool, err := os.CreateTemp("", "sudokugnn-*.parquet")
		if err != nil {
			return fmt.Errorf("a Parquet stream needs a temporary file: %w", err)
		}
		// Where an open file can be removed, not even a kill leaves it behind.
		if os.Remove(spool.Name()) != nil {
			defer os.Remove(spool.Name())
		}
		defer spool.Close()
		size, err := io.Copy(spool, in)
		if err != nil {
			return err
		}
		whole = io.NewSectionReader(spool, 0, size)
	}
	var file *parquetFile
	if err := guarded(func() (err error) { file, err = openParquet(whole); return err }); err != nil {
		return err
	}
	defer file.closeGroup()
	for row := 1; ; row++ {
		err := guarded(file.next)
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a file that is cut short
			return nil
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", row, err)
		}
		entry, err := file.entry()
		if err != nil {
			return err
		}
		entry.Line = row
		if !yield(entry) {
			return nil
		}
	}
}

// guarded turns the panics that the library has on damaged files into errors.
func guarded(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damagedParquet(fmt.Errorf("%v", cause))
		}
	}()
	return read()
}

func damagedParquet(err error) error {
	return fmt.Errorf("the Parquet file is cut short or damaged, so copy or download it again: %w", err)
}

// parquetFile reads the columns that matter, a row at a time.
type parquetFile struct {
	groups  []parquet.RowGroup
	left    int64 // rows, in the group that is open
	columns []*parquetColumn
	names   []string
	values  []string // of the present row

	puzzle, solution, rating int // indices into values, or -1
}

func openParquet(whole *io.SectionReader) (*parquetFile, error) {
	file, err := parquet.OpenFile(whole, whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damagedParquet(err)
	}
	f := &parquetFile{groups: file.RowGroups()}
	known := slices.Concat(puzzleNames, solutionNames, ratingNames, variantNames)
	var leaves []*parquetColumn
	for _, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		name := path[0]
		if leaf.MaxRepetitionLevel == 0 {
			name = path[len(path)-1]
		}
		leaves = append(leaves, &parquetColumn{name: name, index: leaf.ColumnIndex, depth: leaf.MaxRepetitionLevel})
	}
	// With a sure name for the puzzle, other columns need not be read at all.
	sure := slices.ContainsFunc(leaves, func(c *parquetColumn) bool { return c.name != "clues" && rank(c.name, puzzleNames) >= 0 })
	for _, column := range leaves {
		if sure && rank(column.name, known) < 0 {
			continue
		}
		if err := checkPages(whole, file.Metadata(), column.index); err != nil {
			return nil, err
		}
		f.columns, f.names = append(f.columns, column), append(f.names, column.name)
	}
	f.values = make([]string, len(f.columns))
	f.puzzle = first(named(f.names, puzzleNames))
	f.solution, f.rating = first(named(f.names, solutionNames)), first(named(f.names, ratingNames))
	return f, nil
}

// next reads a row into f.values, or returns io.EOF.
func (f *parquetFile) next() error {
	for f.left <= 0 {
		f.closeGroup()
		if len(f.groups) == 0 || len(f.columns) == 0 {
			return io.EOF
		}
		for _, column := range f.columns {
			column.reader = parquet.NewColumnChunkValueReader(f.groups[0].ColumnChunks()[column.index])
			column.unread = nil
		}
		f.left, f.groups = f.groups[0].NumRows(), f.groups[1:]
	}
	f.left--
	for i, column := range f.columns {
		var err error
		if f.values[i], err = column.next(); err != nil {
			return damagedParquet(err)
		}
	}
	return nil
}

func (f *parquetFile) closeGroup() {
	for _, column := range f.columns {
		if column.reader != nil {
			_ = column.reader.Close() // it only returns buffers
			column.reader = nil
		}
	}
}

func (f *parquetFile) entry() (Entry, error) {
	puzzle := fieldAt(f.values, f.puzzle)
	if entry, ok := plainFields(puzzle, fieldAt(f.values, f.solution), fieldAt(f.values, f.rating)); ok && !slices.Contains(f.names, "variant") {
		return entry, nil
	}
	if entry, found := readNamed(f.names, f.values); found {
		return entry.at(0, puzzle), nil
	}
	return Entry{}, fmt.Errorf("none of the columns holds a puzzle (%.200s): name that column puzzle", strings.Join(f.names, ", "))
}

// parquetColumn gives the values of a column as text. A list becomes a row of
// cells with commas, and a list of lists becomes a grid.
type parquetColumn struct {
	name         string
	index, depth int
	reader       parquet.ColumnChunkValueReader
	buffer       [128]parquet.Value
	unread       []parquet.Value
	text         []byte
}

func (c *parquetColumn) next() (string, error) {
	c.text = c.text[:0]
	for taken := 0; taken == 0 || c.depth > 0; taken++ {
		if len(c.unread) == 0 {
			n, err := c.reader.ReadValues(c.buffer[:])
			if c.unread = c.buffer[:n]; n == 0 {
				if taken > 0 && errors.Is(err, io.EOF) {
					break
				}
				return "", fmt.Errorf("column %s ends early: %w", c.name, errors.Join(err))
			}
		}
		value := c.unread[0]
		switch level := value.RepetitionLevel(); {
		case taken == 0:
		case level == 0:
			return c.listText(), nil
		case level < c.depth:
			c.text = append(c.text, "],["...)
		default:
			c.text = append(c.text, ',')
		}
		if len(c.text) <= MaxRecord {
			c.text = c.appendValue(c.text, value, taken > 0)
		}
		c.text, c.unread = c.text[:min(len(c.text), MaxRecord+1)], c.unread[1:]
	}
	return c.listText(), nil
}

func (c *parquetColumn) listText() string {
	if c.depth == 0 || len(c.text) == 0 {
		return string(c.text)
	}
	return "[[" + string(c.text) + "]]"
}

func (c *parquetColumn) appendValue(text []byte, value parquet.Value, inList bool) []byte {
	switch kind := value.Kind(); {
	case value.IsNull() && (inList || c.depth > 0 && len(c.unread) > 1 && c.unread[1].RepetitionLevel() > 0):
		return append(text, '.')
	case value.IsNull():
		return text
	case kind == parquet.Int32:
		return strconv.AppendInt(text, int64(value.Int32()), 10)
	case kind == parquet.Int64:
		return strconv.AppendInt(text, value.Int64(), 10)
	case kind == parquet.Float:
		return strconv.AppendFloat(text, float64(value.Float()), 'g', -1, 32)
	case kind == parquet.Double:
		return strconv.AppendFloat(text, value.Double(), 'g', -1, 64)
	case kind != parquet.ByteArray && kind != parquet.FixedLenByteArray:
		return append(text, value.String()...)
	case c.depth > 0:
		return strconv.AppendQuote(text, string(value.ByteArray()))
	}
	content := value.ByteArray()
	return append(text, content[:min(len(content), MaxRecord+1)]...)
}

type parquetRow struct {
	Puzzle   string   `parquet:"puzzle"`
	Solution string   `parquet:"solution,optional"`
	Clues    int32    `parquet:"clues"`
	Rating   *float64 `parquet:"rating,optional"`
}

type variantRow struct {
	parquetRow
	Variant string `parquet:"variant"`
}

func writeParquet(w io.Writer, entries iter.Seq[Entry]) error {
	var out *parquet.GenericWriter[variantRow]
	start := func(schema *parquet.Schema) {
		out = parquet.NewGenericWriter[variantRow](w, schema, parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(parquetGroupRows))
	}
	variants := false
	rows := make([]variantRow, 0, 256)
	for e := range entries {
		if out == nil && isVariant(e) {
			variants = true
			start(parquet.SchemaOf(variantRow{}))
		} else if out == nil {
			start(parquet.SchemaOf(parquetRow{}))
		}
		if err := checkWritable(e, variants); err != nil {
			return err
		}
		row := variantRow{Variant: e.Puzzle.Graph().Variant()}
		row.parquetRow = parquetRow{Puzzle: e.Puzzle.String(), Solution: e.Solution.String(), Clues: int32(e.Puzzle.Clues())}
		if e.Rated {
			row.Rating = new(e.Rating)
		}
		if rows = append(rows, row); len(rows) == cap(rows) {
			if _, err := out.Write(rows); err != nil {
				return err
			}
			rows = rows[:0]
		}
	}
	if out == nil {
		start(parquet.SchemaOf(parquetRow{}))
	}
	if _, err := out.Write(rows); err != nil {
		return err
	}
	return out.Close()
}
