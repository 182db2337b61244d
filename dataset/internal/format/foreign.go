package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

const (
	typeItIn   = "type the grid in as text, with . for a blank"
	saveAsCSV  = "format the puzzle columns as text and save the sheet as CSV"
	exportText = "load it in the program that made it and write the puzzles as text, one a line"
	// Data sets for transformers add 1 or 2 to every cell, which this takes off.
	saveArray = `write its 9x9 boards as text with a = numpy.load(FILE); numpy.savetxt("puzzles.txt", (a + 9 - a.max()).reshape(-1, 81), fmt="%d")`
)

// remedies says how to get puzzles out of the files that people take for puzzle files, by extension.
var remedies = map[string]string{
	".png .jpg .gif .tiff .webp .heic .pdf": typeItIn,
	".rtf .doc .docx .odt":                  "save it as plain text",
	".xls .xlsx .ods":                       "it is a workbook, so " + saveAsCSV,
	".zip":                                  "unpack it first; if it is a NumPy archive or a PyTorch pickle, " + exportText,
	".gz .zst .bz2 .xz .7z .rar .tar":       "unpack it first",
	".sqlite":                               "export the table as CSV",
	".arrow":                                "save it as Parquet",
}

// researchFiles are those that package mimetype does not know, by their first bytes.
var researchFiles = []struct {
	what, remedy string
	offset       int
	magic        string
}{
	{"a NumPy array", saveArray, 0, "\x93NUMPY"},
	{"an Arrow stream, as Hugging Face saves one", `write it as Parquet with datasets.Dataset.from_file(FILE).to_parquet("puzzles.parquet")`, 0, "\xff\xff\xff\xff"},
	{"an HDF5 file", exportText, 0, "\x89HDF"},
	{"a safetensors checkpoint", "it belongs after --checkpoint", 5, "\x00\x00\x00{"},
	{"a Python or PyTorch pickle", exportText, 0, "\x80"},
	{"a Git LFS pointer", "fetch the data itself with git lfs pull", 0, "version https://git-lfs"},
}

// binaryGraph matches the length of a preamble, and the preamble.
var binaryGraph = regexp.MustCompile(`^\d+\n(?:c.*\n|\n)*p (?:edges?|col) .*\n(?:c.*\n|\n)*[^ec\n]`)

// foreignFault names a file that starts with head, if it is of a kind that holds no puzzles for us.
func foreignFault(head []byte) error {
	for _, file := range researchFiles {
		if bytes.HasPrefix(head[min(file.offset, len(head)):], []byte(file.magic)) {
			return notPuzzles(file.what, file.remedy)
		}
	}
	if binaryGraph.Match(head) {
		return notPuzzles("a DIMACS graph in the binary form", "write it as text, with DIMACS' bin2asc")
	}
	extension := mimetype.Detect(head).Extension()
	for extensions, remedy := range remedies {
		if extension != "" && strings.Contains(extensions+" ", extension+" ") {
			return notPuzzles("a "+strings.ToUpper(extension[1:])+" file", remedy)
		}
	}
	return nil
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
