// Package details writes and reads the files of "eval --details", and compares them.
//
// A file is JSON Lines, with one line for each puzzle. Its first line also says
// how the puzzles were measured.
package details

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

const (
	gzipSuffix  = ".gz"
	longestLine = 1 << 20
)

// Write replaces the file at path with the details that evaluate hands to write, unless evaluate fails.
func Write(path string, setup Setup, evaluate func(write func(eval.Detail) error) error) error {
	return atomicfile.Write(path, func(file io.Writer) error {
		if !strings.HasSuffix(path, gzipSuffix) {
			return writeLines(file, setup, evaluate)
		}
		compressed := gzip.NewWriter(file)
		return cmp.Or(writeLines(compressed, setup, evaluate), compressed.Close())
	})
}

func writeLines(out io.Writer, setup Setup, evaluate func(write func(eval.Detail) error) error) error {
	buffer := bufio.NewWriter(out)
	err := evaluate(func(detail eval.Detail) error {
		line := struct {
			eval.Detail
			Setup Setup `json:"setup,omitempty"`
		}{detail, setup}
		setup = nil
		return json.NewEncoder(buffer).Encode(line)
	})
	return cmp.Or(err, buffer.Flush())
}

// File is what a comparison or a plot needs of a file of details.
type File struct {
	Name string
	// Setup is nil if no line has one.
	Setup    Setup
	outcomes []outcome
}

// outcome is one line.
type outcome struct {
	puzzle           [16]byte
	line, rounds     int
	solved, fallback bool
}

var errNotDetails = errors.New(`want a line of eval --details: a JSON object with the text "puzzle", true or false for "solved", and a count of "rounds"`)

// Read reads the file at path. Files that were joined, such as those of shards, read as one.
func Read(ctx context.Context, path string) (*File, error) {
	file := &File{Name: path}
	err := readText(path, func(text io.Reader) error {
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, longestLine)
		for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
			if err := file.add(lines.Bytes(), number); err != nil {
				return fmt.Errorf("%s:%d: %w", path, number, err)
			}
		}
		if err := cmp.Or(ctx.Err(), lines.Err()); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
	if err == nil && len(file.outcomes) == 0 {
		err = fmt.Errorf("%s holds no puzzle", path)
	}
	return file, err
}

func readText(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var content io.Reader = file
	if strings.HasSuffix(path, gzipSuffix) {
		if content, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return read(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
}

func (f *File) add(text []byte, number int) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	var line struct {
		Puzzle, Variant string
		Solved          *bool
		Fallback        bool
		Rounds          uint32
		Setup           Setup
	}
	if err := json.Unmarshal(text, &line); err != nil || line.Puzzle == "" || line.Solved == nil {
		return errNotDetails
	}
	if f.Setup == nil {
		f.Setup = line.Setup
	}
	sum := sha256.Sum256([]byte(line.Puzzle + " " + line.Variant))
	f.outcomes = append(f.outcomes, outcome{[16]byte(sum[:]), number, int(line.Rounds), *line.Solved, line.Fallback})
	return nil
}
