//go:build !noparquet

package dataset

import "github.com/sudokugnn/sudokugnn/dataset/internal/parquet"

var readParquet, writeParquet = parquet.Read, parquet.Write
