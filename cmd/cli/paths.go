package cli

import (
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/nn/train"
)

// checkFiles refuses a missing input, and then calls checkOutputs.
func checkFiles(cmd *cobra.Command, inputs []string, outputs ...string) error {
	for _, path := range inputs {
		if err := checkExists(path); err != nil {
			return err
		}
	}
	return checkOutputs(cmd, inputs, outputs...)
}

// checkOutputs refuses an output that cannot be written, that belongs to a model or a run, that
// is also an input or another output under any name, or that would put a picture in place of
// something else. Standard output counts as an output, the input "-" is standard input, and
// empty paths are ignored.
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	isInput := func(output fs.FileInfo) bool {
		return slices.ContainsFunc(inputs, func(path string) bool {
			if path == stdinArgument {
				return os.SameFile(output, regularStream(cmd.InOrStdin()))
			}
			return os.SameFile(output, regularFile(path))
		})
	}
	stdout := regularStream(cmd.OutOrStdout())
	if isInput(stdout) {
		return usagef("standard output goes to a file that is also an input")
	}
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(path string) bool { return path == "" })
	for i, path := range outputs {
		if isInput(regularFile(path)) {
			return usagef("%s is also an input, and would be overwritten: name another file", path)
		}
		// A link to standard output, such as /dev/stdout, is written through and loses nothing.
		if os.SameFile(ifRegular(os.Lstat(path)), stdout) || slices.ContainsFunc(outputs[:i], func(other string) bool { return sameEntry(path, other) }) {
			return usagef("%s is named for two outputs: give each its own file", path)
		}
		if isCheckpoint(path) {
			return usagef("%s is a checkpoint, and would be overwritten: name another file", path)
		}
		if isRunFile(path) {
			return usagef("%s belongs to the training run in its folder: name another file", path)
		}
		if holdsData(path) && slices.Contains(pictureEndings, strings.ToLower(filepath.Ext(path))) && !isPicture(path) {
			return usagef("%s is no picture, and would be overwritten: name another file", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// holdsData reports whether anything would be lost with the file at path.
func holdsData(path string) bool {
	info := regularFile(path)
	return info != nil && info.Size() > 0
}

// startOf returns the first bytes of a regular file, or none.
func startOf(path string) []byte {
	if !holdsData(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024)) // what cannot be read is of no kind
	return start
}

// isCheckpoint reports whether a file starts as safetensors does: with the
// length of its header in 8 bytes, and then a JSON object.
func isCheckpoint(path string) bool {
	start := startOf(path)
	return len(start) > 8 && binary.LittleEndian.Uint64(start) < 1<<32 && start[8] == '{'
}

func isPicture(path string) bool {
	start := startOf(path)
	return bytes.HasPrefix(start, []byte("\x89PNG")) || bytes.HasPrefix(start, []byte("<")) && bytes.Contains(start, []byte("<svg"))
}

// runFiles are the names that train writes in a run folder.
var runFiles = []string{"config.json", "metrics.jsonl", "*.safetensors", "events.out.tfevents.*", "puzzles-????????.csv", "trained-on.bin", ".lock"}

// isRunFile reports whether path has one of those names in a folder that holds a run.
func isRunFile(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if !slices.ContainsFunc(runFiles, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, strings.ToLower(filepath.Base(path))) // the patterns are well formed
		return matches
	}) {
		return false
	}
	_, err := train.ReadConfig(filepath.Dir(path))
	return err == nil || isCheckpoint(filepath.Join(filepath.Dir(path), "last.safetensors"))
}

// The endings that suit each kind of output, and those of formats that no command writes there.
var (
	puzzleEndings  = strings.Fields(".csv .tsv .jsonl .json .txt .parquet .tab .ndjson .sdm .pq")
	detailsEndings = strings.Fields(".jsonl .ndjson .json .txt")
	pictureEndings = strings.Fields(".png .svg")
	otherEndings   = strings.Fields(`.png .svg .svgz .jpg .jpeg .gif .webp .bmp .tif .tiff .eps .ps .pdf
		.safetensors .pt .pth .ckpt .onnx .gguf .pkl .pickle .npy .npz .mat .h5 .hdf5 .arrow .feather .avro .orc .db .sqlite .tfrecord
		.xlsx .xls .ods .docx .doc .html .htm .xml .yaml .yml .toml .md .tex .ipynb .go .py .js .sh .exe .wasm
		.zip .tar .tgz .zst .bz2 .xz .lz4 .7z .rar .sdk .sdx .ss .opensudoku .dlx .col .cnf`)
)

// checkEnding refuses a file whose ending, before any .gz, names another format than those
// that the flag writes. An ending that names none, such as .1 or .tmp, passes, and so does a pipe.
func checkEnding(flag, path string, written []string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil
	}
	ending := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	if slices.Contains(slices.Concat(puzzleEndings, otherEndings), ending) && !slices.Contains(written, ending) {
		return usagef("%s %s: %s is another format; use one of %s", flag, path, ending, strings.Join(written, " "))
	}
	return nil
}

// sameEntry reports whether two paths, which need not exist, are one name in one folder.
func sameEntry(a, b string) bool {
	folderA, _ := os.Stat(filepath.Dir(a))
	folderB, _ := os.Stat(filepath.Dir(b))
	return os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
}

// regularFile describes the file at path. It is nil for a pipe, a device, a folder or nothing.
func regularFile(path string) fs.FileInfo { return ifRegular(os.Stat(path)) }

func regularStream(stream any) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		return ifRegular(file.Stat())
	}
	return nil
}

func ifRegular(info fs.FileInfo, err error) fs.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}
