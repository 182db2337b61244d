//go:build noparquet

package dataset

import (
	"io"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

var readParquet func(*format.File) error

func writeParquet(io.Writer, iter.Seq[format.Entry]) error { return format.ErrNoParquet }
