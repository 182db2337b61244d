package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"regexp"
)

const (
	typeItIn   = "type the grid in as text, with . for a blank"
	saveAsCSV  = "format the puzzle columns as text and save the sheet as CSV"
	exportText = "load it in the program that made it and write the puzzles as text, one a line"
	unpackIt   = "unpack it first (only gzip is read as it is)"
)

// foreignFiles are files that people take for puzzle files, by their first bytes.
var foreignFiles = []struct {
	offset       int
	magic        string
	what, remedy string
}{
	{0, "\x89PNG", "a PNG image", typeItIn},
	{0, "\xff\xd8\xff", "a JPEG image", typeItIn},
	{0, "GIF8", "a GIF image", typeItIn},
	{0, "II*\x00", "a TIFF image", typeItIn},
	{0, "MM\x00*", "a TIFF image", typeItIn},
	{8, "WEBP", "a WebP image", typeItIn},
	{4, "ftyphei", "a HEIC image", typeItIn},
	{0, "%PDF-", "a PDF document", typeItIn},
	{0, `{\rtf`, "a rich text document", "save it as plain text"},
	{0, "\xd0\xcf\x11\xe0", "an Excel workbook or another Office file", saveAsCSV},
	{0, "\x93NUMPY", "a NumPy array", `write it with numpy.savetxt(path, a.reshape(-1, 81), fmt="%d", delimiter="")`},
	{0, "\x80\x02", "a Python or PyTorch pickle", exportText},
	{0, "\x80\x03", "a Python or PyTorch pickle", exportText},
	{0, "\x80\x04", "a Python or PyTorch pickle", exportText},
	{0, "\x80\x05", "a Python or PyTorch pickle", exportText},
	{0, "\x89HDF", "an HDF5 file", exportText},
	{0, "SQLite format 3", "an SQLite database", "export the table as CSV"},
	{0, "ARROW1", "an Arrow file", "save it as Parquet"},
	{0, "\xff\xff\xff\xff", "an Arrow stream", "save it as Parquet"},
	{5, "\x00\x00\x00{", "a safetensors checkpoint", "it belongs after --checkpoint"},
	{0, "\x28\xb5\x2f\xfd", "a zstd archive", unpackIt},
	{0, "BZh9", "a bzip2 archive", unpackIt},
	{0, "\xfd7zXZ", "an xz archive", unpackIt},
	{0, "7z\xbc\xaf", "a 7-Zip archive", unpackIt},
	{0, "Rar!\x1a", "a RAR archive", unpackIt},
	{257, "ustar", "a tar archive", unpackIt},
	{0, "version https://git-lfs", "a Git LFS pointer", "fetch the data itself with git lfs pull"},
}

var workbookMember = regexp.MustCompile(`Content_Types|_rels/|docProps/|xl/|mimetype`)

// refuseForeign names a file that is not text, from its first line.
func refuseForeign(in *bufio.Reader) error {
	head := firstLine(in)
	refuse := func(what, remedy string) error { return fmt.Errorf("this is %s, not a puzzle file: %s", what, remedy) }
	for _, file := range foreignFiles {
		if len(head) > file.offset && bytes.HasPrefix(head[file.offset:], []byte(file.magic)) {
			return refuse(file.what, file.remedy)
		}
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		head, _ = in.Peek(512) // as far as the name of the first member, at least
		switch {
		case workbookMember.Match(head):
			return refuse("a workbook or another Office file", saveAsCSV)
		case bytes.Contains(head, []byte(".pkl")):
			return refuse("a PyTorch pickle", exportText)
		case bytes.Contains(head, []byte(".npy")):
			return refuse("a NumPy archive", exportText)
		}
		return refuse("a zip archive", "unpack it first; if it is a workbook, "+saveAsCSV)
	}
	if isBinary(head) {
		return errors.New("this is binary data, not a puzzle file: puzzles are read from text, JSON or Parquet, gzipped or not")
	}
	return nil
}

// isBinary lets a stray control character pass, to be reported in its record.
func isBinary(head []byte) bool {
	const escape = 0x1b
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' && b != escape {
			controls++
		}
	}
	return controls > 1 && controls*32 > len(head)
}
