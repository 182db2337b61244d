// Package parquet reads and writes puzzles as Parquet. It stands apart from
// package format so that a program can link the text forms without its library.
package parquet

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	spec "github.com/parquet-go/parquet-go/format"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

var errEncrypted = errors.New("the Parquet file is encrypted: open it with its key, and write it again without one")

func damaged(err error) error {
	return fmt.Errorf("the Parquet file is cut short or damaged, so copy or download it again: %w", err)
}

// Read passes on the rows of a Parquet file.
func Read(f *format.File) error {
	if magic, _ := f.In.Peek(4); string(magic) == "PARE" {
		return errEncrypted
	}
	if f.Whole != nil {
		return readRows(f)
	}
	spool, err := os.CreateTemp("", "sudokugnn-*.parquet") // the index of a Parquet file is at its end
	if err != nil {
		return fmt.Errorf("a Parquet stream needs a temporary file: %w", err)
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	size, err := io.Copy(spool, f.In)
	if err != nil {
		return err
	}
	f.Whole = io.NewSectionReader(spool, 0, size)
	return readRows(f)
}

func readRows(f *format.File) (err error) {
	yielding := false
	defer func() {
		if yielding {
			return // a panic is then the caller's
		}
		if cause := recover(); cause != nil { // as the library has them on damaged files
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(f.Whole, f.Whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil && strings.Contains(err.Error(), "DecryptionConfig") { // the library has no error value for it
		return errEncrypted
	} else if err != nil {
		return damaged(err)
	}
	columns, names := columnsOf(file)
	fields, row, number := format.NewColumns(names), make([]format.Value, len(columns)), 0
	for g, group := range file.RowGroups() {
		for i, chunk := range group.ColumnChunks() {
			meta := &file.Metadata().RowGroups[g].Columns[i].MetaData
			err := checkPages(f.Whole, *meta)
			if err == nil && meta.Type == spec.ByteArray && strings.HasPrefix(file.Metadata().CreatedBy, "fastparquet") {
				chunk, err = withoutPadding(f.Whole, chunk.(*parquet.FileColumnChunk), meta)
			}
			if err != nil {
				return err
			}
			columns[i].reader, columns[i].unread = parquet.NewColumnChunkValueReader(chunk), nil
		}
		for range group.NumRows() {
			number++
			for i, c := range columns {
				row[i], err = c.next()
				if err != nil {
					return fmt.Errorf("row %d: column %s: %w", number, names[i], damaged(err))
				}
			}
			for i, c := range columns[:max(len(columns)-1, 0)] {
				if c.isKey {
					row[i], row[i+1] = format.Value{}, format.Object(row[i], row[i+1])
				}
			}
			entry, found := fields.Entry(row, f.Options)
			if !found && number == 1 {
				return fmt.Errorf("none of the columns holds a puzzle (%.200s): name that column puzzle", strings.Join(names, ", "))
			}
			entry.Line, yielding = number, true
			if !f.Yield(entry) {
				return nil
			}
			yielding = false
		}
	}
	return nil
}

func columnsOf(file *parquet.File) (columns []*column, names []string) {
	leaves := slices.DeleteFunc(slices.Clone(file.Metadata().Schema), func(element spec.SchemaElement) bool { return !element.Type.Valid })
	for i, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		isKey := leaf.MaxRepetitionLevel == 1 && len(path) > 2 && path[len(path)-1] == "key" && path[len(path)-2] != "element"
		// The names within a list say nothing.
		if leaf.MaxRepetitionLevel > 0 {
			path = path[:max(1, slices.Index(path, "list"))]
		}
		names = append(names, format.NameOf(path))
		columns = append(columns, &column{isKey: isKey, depth: leaf.MaxRepetitionLevel, text: textFor(leaves[i], leaf.Node.Type())})
	}
	return columns, names
}
