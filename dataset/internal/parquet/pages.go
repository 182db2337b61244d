package parquet

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	spec "github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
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
		if err = thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(in)).Decode(&page); err != nil {
			return damaged(err)
		}
		values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
		if page.UncompressedPageSize > maxPageBytes || values > maxPageValues {
			return fmt.Errorf("a Parquet page has %d values in %d bytes, over the limit of %d in %d: write the file with smaller row groups",
				values, page.UncompressedPageSize, maxPageValues, maxPageBytes)
		}
		if err := passPage(in, page, chunk.Codec); err != nil {
			return damaged(err)
		}
	}
	return nil
}

// passPage takes a page's data. It tries that of LZ4, on which the library answers any fault with a buffer twice as large.
func passPage(in *bufio.Reader, page spec.PageHeader, codec spec.CompressionCodec) error {
	size, v2 := int(page.CompressedPageSize), page.DataPageHeaderV2.V
	if page.Type != spec.DataPageV2 {
		v2 = spec.DataPageHeaderV2{}
	}
	if codec != spec.Lz4Raw || v2.IsCompressed.Valid && !v2.IsCompressed.V {
		_, err := in.Discard(size)
		return err
	}
	data, err := io.ReadAll(io.LimitReader(in, int64(size)))
	if err == nil {
		levels := max(v2.RepetitionLevelsByteLength, 0) + max(v2.DefinitionLevelsByteLength, 0) // which are not compressed
		_, err = lz4.UncompressBlock(data[levels:], make([]byte, page.UncompressedPageSize))
	}
	return err
}

// copiedChunk is a column chunk whose pages are in memory.
type copiedChunk struct {
	*parquet.FileColumnChunk
	pages []byte
}

func (c copiedChunk) Pages() parquet.Pages { return c.PagesFrom(bytes.NewReader(c.pages)) }

// withoutPadding copies a chunk of strings, and points meta at the copy. fastparquet ends
// each page with eight zeros, of which the library would warn on standard error.
func withoutPadding(file *io.SectionReader, chunk *parquet.FileColumnChunk, meta *spec.ColumnMetaData) (parquet.ColumnChunk, error) {
	in := bufio.NewReader(io.NewSectionReader(file, cmp.Or(meta.DictionaryPageOffset, meta.DataPageOffset), meta.TotalCompressedSize))
	codec, protocol := parquet.LookupCompressionCodec(meta.Codec), new(thrift.CompactProtocol)
	var pages []byte
	for _, err := in.Peek(1); err == nil; _, err = in.Peek(1) {
		var page spec.PageHeader
		_ = thrift.NewDecoder(protocol.NewReader(in)).Decode(&page) // checkPages has read all this
		data, _ := io.ReadAll(io.LimitReader(in, int64(page.CompressedPageSize)))
		if page.Type != spec.DataPage || page.DataPageHeader.V.Encoding != spec.Plain {
			return chunk, nil
		}
		data, err = codec.Decode(make([]byte, page.UncompressedPageSize), data)
		if err != nil {
			return nil, damaged(err)
		}
		plain := bytes.TrimSuffix(data, make([]byte, 8))
		data, _ = codec.Encode(nil, plain) // what came of it goes into it
		page.UncompressedPageSize, page.CompressedPageSize = int32(len(plain)), int32(len(data))
		header, _ := thrift.Marshal(protocol, &page)
		pages = append(append(pages, header...), data...)
	}
	meta.DataPageOffset, meta.TotalCompressedSize = 0, int64(len(pages))
	return copiedChunk{chunk, pages}, nil
}
