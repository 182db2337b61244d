//go:build !noparquet

package dataset

import (
	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
	"github.com/sudokugnn/sudokugnn/dataset/internal/parquet"
)

var (
	binaryKinds  = []format.Kind{parquet.Kind}
	writeParquet = parquet.Write
)
