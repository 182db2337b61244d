package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	layouts "github.com/parquet-go/parquet-go/format"
)

const (
	// Writers aim at pages of about 1 MiB, though DuckDB's reach 100 MiB.
	maxPageBytes  = 256 << 20
	maxPageValues = 1 << 26
)

// checkPages walks the page headers of a column, since the library allocates
// whatever sizes they claim.
func checkPages(file *io.SectionReader, metadata *layouts.FileMetaData, column int) error {
	in := bufio.NewReaderSize(nil, 1024)
	for _, group := range metadata.RowGroups {
		chunk := group.Columns[column].MetaData
		at := chunk.DataPageOffset
		if chunk.DictionaryPageOffset != 0 {
			at = chunk.DictionaryPageOffset
		}
		end := at + chunk.TotalCompressedSize
		if at < 0 || end < at || end > file.Size() {
			return damagedParquet(errors.New("a column lies outside the file"))
		}
		for at < end {
			rest := io.NewSectionReader(file, at, end-at)
			in.Reset(rest)
			var page layouts.PageHeader
			if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(in)).Decode(&page); err != nil {
				return damagedParquet(err)
			}
			read, _ := rest.Seek(0, io.SeekCurrent)
			at += read - int64(in.Buffered()) + int64(page.CompressedPageSize)
			if page.CompressedPageSize < 0 || at > end {
				return damagedParquet(errors.New("a page lies outside its column"))
			}
			values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
			if page.UncompressedPageSize > maxPageBytes || values > maxPageValues {
				return fmt.Errorf("a Parquet page has %d values in %d bytes, over the limit of %d in %d: write the file with smaller row groups",
					values, page.UncompressedPageSize, maxPageValues, maxPageBytes)
			}
		}
	}
	return nil
}
