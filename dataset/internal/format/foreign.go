package format

import (
	"errors"
	"fmt"
)

const (
	typeItIn   = "type the grid in as text, with . for a blank"
	saveAsCSV  = "format the puzzle columns as text and save the sheet as CSV"
	exportText = "load it in the program that made it and write the puzzles as text, one a line"
	// Data sets for transformers add 1 or 2 to every cell, which this takes off.
	saveArray = `write its 9x9 boards as text with a = numpy.load(FILE); numpy.savetxt("puzzles.txt", (a + 9 - a.max()).reshape(-1, 81), fmt="%d")`
)

// foreignFiles are those that people take for puzzle files, by their first bytes.
var foreignFiles = []struct {
	what, remedy string
	offset       int
	magics       []string
}{
	{"a PNG image", typeItIn, 0, []string{"\x89PNG"}},
	{"a JPEG image", typeItIn, 0, []string{"\xff\xd8\xff"}},
	{"a GIF or TIFF image", typeItIn, 0, []string{"GIF8", "II*\x00", "MM\x00*"}},
	{"a WebP or HEIC image", typeItIn, 8, []string{"WEBP", "heic", "heix"}},
	{"a PDF document", typeItIn, 0, []string{"%PDF-"}},
	{"a rich text document", "save it as plain text", 0, []string{`{\rtf`}},
	{"an Excel workbook or another Office file", saveAsCSV, 0, []string{"\xd0\xcf\x11\xe0"}},
	{"a zip archive, as a workbook, a NumPy archive and a PyTorch pickle are too",
		"unpack it first; if it is a workbook, " + saveAsCSV + "; if it is NumPy's or PyTorch's, " + exportText, 0, []string{"PK\x03\x04"}},
	{"a NumPy array", saveArray, 0, []string{"\x93NUMPY"}},
	{"a Python or PyTorch pickle", exportText, 0, []string{"\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"}},
	{"an HDF5 file", exportText, 0, []string{"\x89HDF"}},
	{"an SQLite database", "export the table as CSV", 0, []string{"SQLite format 3"}},
	{"an Arrow file", "save it as Parquet", 0, []string{"ARROW1", "\xff\xff\xff\xff"}},
	{"a safetensors checkpoint", "it belongs after --checkpoint", 5, []string{"\x00\x00\x00{"}},
	{"a zstd, bzip2, xz, 7-Zip or RAR archive", "unpack it first", 0, []string{"\x28\xb5\x2f\xfd", "BZh9", "\xfd7zXZ", "7z\xbc\xaf", "Rar!\x1a"}},
	{"a tar archive", "unpack it first", 257, []string{"ustar"}},
	{"a Git LFS pointer", "fetch the data itself with git lfs pull", 0, []string{"version https://git-lfs"}},
}

func notPuzzles(what, remedy string) error {
	return fmt.Errorf("this is %s, not a puzzle file: %s", what, remedy)
}

var errBinary = errors.New("this is binary data, not a puzzle file: if it is text, save it as UTF-8, or as UTF-16 with a byte-order mark")

// isBinary lets a stray control character pass, to be reported in its record.
func isBinary(line string) bool {
	controls := count(line, func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' && r != '\x1b' })
	return controls > 1 && controls*32 > len(line)
}
