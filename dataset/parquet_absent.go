//go:build noparquet

package dataset

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

var errNoParquet = errors.New("this program was built without Parquet: use CSV or another text form")

var binaryKinds = []format.Kind{{
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("PAR1")) },
	Read: func(*format.File) error { return errNoParquet },
}}

func writeParquet(io.Writer, iter.Seq[format.Entry]) error { return errNoParquet }
