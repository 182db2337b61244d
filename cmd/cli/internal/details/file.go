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
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// longestLine fits a prediction for the largest problem.
const longestLine = 16 << 20

func isGzip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

// Write replaces the file at path with the details that evaluate hands to write, unless evaluate fails.
func Write(path string, setup Setup, evaluate func(write func(eval.Detail) error) error) error {
	return atomicfile.Write(path, func(file io.Writer) error {
		finish := func() error { return nil }
		if isGzip(path) {
			compressed := gzip.NewWriter(file)
			file, finish = compressed, compressed.Close
		}
		buffer := bufio.NewWriter(file)
		err := evaluate(func(detail eval.Detail) error {
			line := struct {
				eval.Detail
				Setup Setup `json:"setup,omitempty"`
			}{detail, setup}
			setup = nil
			return words.WriteJSON(buffer, line)
		})
		return cmp.Or(err, buffer.Flush(), finish())
	})
}

// IsDetails reports whether the file at path starts with a line that [Write] writes. A data set may share some of its keys, but not all.
func IsDetails(path string) bool {
	var first map[string]json.RawMessage
	err := readText(path, func(text io.Reader) error { return json.NewDecoder(io.LimitReader(text, longestLine)).Decode(&first) })
	return err == nil && !slices.ContainsFunc([]string{"puzzle", "solved", "rounds", "blank_cells_correct"}, func(key string) bool { return first[key] == nil })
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
	puzzle                      eval.Key
	line, rounds                int
	seconds                     float64 // below 0 in a file without times
	solved, fallback, trainedOn bool
}

var errNotDetails = errors.New(`want a line of eval --details: a JSON object with the text "puzzle", true or false for "solved", and a count of "rounds"`)

// Read reads the file at path. Shards that were joined read as one, unless their setups differ.
func Read(ctx context.Context, path string) (*File, error) {
	file := &File{Name: path}
	err := readText(path, func(text io.Reader) error { return eachLine(ctx, path, text, longestLine, file.add) })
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
	if isGzip(path) {
		if content, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return read(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
}

// eachLine passes each line that is not blank to add, and puts the place before an error.
func eachLine(ctx context.Context, path string, text io.Reader, longest int, add func(line []byte, number int) error) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, longest)
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if err := add(lines.Bytes(), number); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if err := cmp.Or(ctx.Err(), lines.Err()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (f *File) add(text []byte, number int) error {
	var line struct {
		Puzzle, Variant string
		Solved          *bool
		Fallback        bool
		Rounds          uint32
		Seconds         float64
		Setup           Setup
		TrainedOn       bool `json:"trained_on"`
	}
	line.Seconds = -1
	if err := json.Unmarshal(text, &line); err != nil || line.Puzzle == "" || line.Solved == nil {
		return errNotDetails
	}
	if f.Setup == nil {
		f.Setup = line.Setup
	} else if line.Setup != nil {
		if key := f.Setup.firstDifference(line.Setup); key != "" {
			return fmt.Errorf("%s is %s here, but %s above: only the shards of one evaluation may be joined", key, line.Setup.value(key), f.Setup.value(key))
		}
	}
	key := eval.KeyOf(line.Puzzle, line.Variant)
	f.outcomes = append(f.outcomes, outcome{key, number, int(line.Rounds), line.Seconds, *line.Solved, line.Fallback, line.TrainedOn})
	return nil
}

// ReadCurve returns the size of an evaluation's set, and what was solved within
// each round budget. The file is one of details, or a report in JSON.
func ReadCurve(ctx context.Context, path string) (puzzles int, curve []eval.RoundsScore, err error) {
	file, err := Read(ctx, path)
	if err == nil {
		return len(file.outcomes), file.byRounds(), nil
	}
	if !errors.Is(err, errNotDetails) {
		return 0, nil, err
	}
	var report eval.Report
	notReport := fmt.Errorf("%w; or one report of eval --json, or a run's folder", err)
	err = readText(path, func(text io.Reader) error {
		decoder := json.NewDecoder(text)
		if decoder.Decode(&report) != nil || decoder.More() || report.ByRounds == nil ||
			slices.ContainsFunc(report.ByRounds, func(point eval.RoundsScore) bool { return point.Rounds < 1 }) {
			return notReport
		}
		return nil
	})
	return report.Puzzles, report.ByRounds, err
}

// byRounds returns the curve that the evaluation's report has.
func (f *File) byRounds() []eval.RoundsScore {
	var budget int
	_ = json.Unmarshal(f.Setup["rounds"], &budget) // without it, the longest run stands for the budget
	if engine := string(f.Setup["engine"]); engine == `"search"` || engine == `"stream"` {
		return nil
	}
	for _, o := range f.outcomes {
		budget = max(budget, o.rounds, 1)
	}
	return eval.ByRounds(budget, len(f.outcomes), func(rounds int) (solved int) {
		for _, o := range f.outcomes {
			if o.solved && !o.fallback && o.rounds <= rounds {
				solved++
			}
		}
		return solved
	})
}

// Times returns the number of puzzles, and in order the seconds that each of the solved ones took.
func (f *File) Times() (puzzles int, seconds []float64, err error) {
	for _, o := range f.outcomes {
		if o.seconds < 0 {
			return 0, nil, fmt.Errorf("%s:%d has no seconds: run eval --details again", f.Name, o.line)
		} else if o.solved {
			seconds = append(seconds, o.seconds)
		}
	}
	slices.Sort(seconds)
	return len(f.outcomes), seconds, nil
}
