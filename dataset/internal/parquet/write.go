package parquet

import (
	"errors"
	"io"
	"iter"

	"github.com/parquet-go/parquet-go"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
	"github.com/sudokugnn/sudokugnn/dataset/internal/writer"
)

// groupRows is the rows of a row group, which is held in memory while it is written.
const groupRows = 10_000

// Strings are plain, since fastparquet cannot read the library's default encoding.
type classicRow struct {
	Puzzle   string   `parquet:"puzzle,plain"`
	Solution string   `parquet:"solution,optional,plain"`
	Clues    int32    `parquet:"clues"`
	Rating   *float64 `parquet:"rating,optional"`
}

type row struct {
	classicRow
	Variant string `parquet:"variant,plain"`
}

// Write is the [writer.Writer] of Parquet. The first row group decides whether there is a column variant.
func Write(w io.Writer, entries iter.Seq[format.Entry]) error {
	var out *parquet.GenericWriter[row]
	var rows []row
	schema, variants := parquet.SchemaOf(classicRow{}), false
	flush := func() error {
		if out == nil {
			out = parquet.NewGenericWriter[row](w, schema, parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(groupRows))
		}
		_, err := out.Write(rows)
		rows = rows[:0]
		return err
	}
	for e := range entries {
		if err := writer.Check(e); err != nil {
			return err
		}
		r := row{classicRow{e.Puzzle.String(), e.Solution.String(), int32(e.Puzzle.Clues()), writer.OrNull(e.Rating, e.Rated)}, e.Puzzle.Graph().Variant()}
		if r.Variant != "" && !variants {
			schema, variants = parquet.SchemaOf(r), true
			if out != nil {
				return errors.New("the first variant comes too late for Parquet to get a column for it: put a variant first")
			}
		}
		rows = append(rows, r)
		if len(rows) == groupRows {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return errors.Join(flush(), out.Close())
}
