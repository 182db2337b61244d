package parquet

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	spec "github.com/parquet-go/parquet-go/format"
)

const (
	// Writers aim at pages of about 1 MiB, though DuckDB's reach 100 MiB.
	maxPageBytes  = 256 << 20
	maxPageValues = 1 << 26
)

// checkPages walks the page headers of a column, since the library allocates whatever sizes they claim.
func checkPages(file *io.SectionReader, chunk spec.ColumnMetaData) error {
	if chunk.Codec == spec.Lz4 || chunk.Codec == spec.LZO {
		return fmt.Errorf("the Parquet file has the old codec %s, which is not read: "+
			`write it again with another, as pandas.read_parquet(FILE).to_parquet("new.parquet") does`, chunk.Codec)
	}
	in := bufio.NewReader(io.NewSectionReader(file, cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset), max(chunk.TotalCompressedSize, 0)))
	for _, err := in.Peek(1); err == nil; _, err = in.Peek(1) {
		var page spec.PageHeader
		if err = thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(in)).Decode(&page); err == nil {
			_, err = in.Discard(int(page.CompressedPageSize))
		}
		if err != nil {
			return damaged(err)
		}
		values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
		if page.UncompressedPageSize > maxPageBytes || values > maxPageValues {
			return fmt.Errorf("a Parquet page has %d values in %d bytes, over the limit of %d in %d: write the file with smaller row groups",
				values, page.UncompressedPageSize, maxPageValues, maxPageBytes)
		}
	}
	return nil
}
