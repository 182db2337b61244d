package details

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn/eval"
)

// row is a line of predictions, by its keys in lower case. A table's fields are JSON too.
type row map[string]json.RawMessage

// aboutTheAnswer has the keys that are no part of a row's puzzle: those of a [eval.Detail], and the solution.
var aboutTheAnswer = strings.Fields(`prediction solution name solved fallback rounds guesses seconds broken
	blank_cells blank_cells_correct trained_on rating setup`)

// ReadPredictions reads another program's answers, as JSON Lines or as a table with a header. The variant is for
// boards that have none. A puzzle that cannot be read is an error unless skipInvalid is set. A prediction that
// cannot be read is just wrong, and an empty one is missing.
func ReadPredictions(ctx context.Context, path, variant string, skipInvalid bool) (*eval.Predictions, error) {
	predictions := &eval.Predictions{Name: filepath.Base(path), Of: map[eval.Key]eval.Prediction{}}
	add := func(r row) error {
		if r["prediction"] == nil {
			return errors.New(`want the key or column "prediction"`)
		}
		key, isBoard, err := r.puzzle(ctx, variant)
		if skipInvalid && err != nil {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		if strings.TrimSpace(r.text("prediction")) == "" {
			return nil
		}
		prediction, err := r.prediction(ctx, isBoard)
		if earlier, repeated := predictions.Of[key]; !repeated {
			predictions.Of[key] = prediction
		} else if !slices.Equal(earlier.Numbers, prediction.Numbers) {
			return errors.New("this puzzle has another prediction above: give one for each")
		}
		return cmp.Or(err, ctx.Err())
	}
	return predictions, readText(path, func(text io.Reader) error { return readRows(ctx, path, bufio.NewReader(text), add) })
}

// readRows passes each row to add, and returns the first error with its place.
func readRows(ctx context.Context, path string, text *bufio.Reader, add func(row) error) error {
	start, _ := text.Peek(text.Size()) // a short file is no fault, and any other comes again
	start = bytes.TrimSpace(start)
	if len(start) == 0 || start[0] == '{' || start[0] == '[' {
		const longest = math.MaxInt32 // a line may hold a whole problem
		return eachLine(ctx, path, text, longest, func(line []byte, _ int) error {
			var object map[string]json.RawMessage
			if err := json.Unmarshal(line, &object); err != nil {
				return fmt.Errorf("want a JSON object on each line: %w", err)
			}
			r := row{}
			for key, value := range object {
				r[strings.ToLower(key)] = value
			}
			return add(r)
		})
	}
	header, _, _ := bytes.Cut(start, []byte("\n"))
	table := csv.NewReader(text)
	if at := bytes.IndexAny(header, ",;\t"); at >= 0 {
		table.Comma = rune(header[at])
	}
	if line, err := readTable(table, add); err != nil {
		return fmt.Errorf("%s:%d: %w", path, line, err)
	}
	return nil
}

func readTable(table *csv.Reader, add func(row) error) (line int, err error) {
	header, err := table.Read()
	for i, name := range header {
		header[i] = strings.ToLower(strings.TrimSpace(name))
	}
	if err != nil || !slices.Contains(header, "prediction") {
		return 1, errors.New(`want JSON Lines, or a table whose header has "puzzle" and "prediction"`)
	}
	for {
		fields, err := table.Read()
		if fault, isFault := errors.AsType[*csv.ParseError](err); isFault {
			return fault.Line, fault.Err
		} else if err == io.EOF {
			return 0, nil
		} else if err != nil {
			return line, err
		}
		if strings.TrimSpace(strings.Join(fields, "")) == "" {
			continue
		}
		line, _ = table.FieldPos(0)
		r := row{}
		for i, field := range fields {
			r[header[i]] = fieldAsJSON(field)
		}
		if err := add(r); err != nil {
			return line, err
		}
	}
}

// fieldAsJSON keeps a list a list. A leading apostrophe is how a spreadsheet is told that digits are text.
func fieldAsJSON(field string) json.RawMessage {
	field = strings.TrimPrefix(strings.TrimSpace(field), "'")
	if strings.HasPrefix(field, "[") && json.Valid([]byte(field)) {
		return json.RawMessage(field)
	}
	text, _ := json.Marshal(field) // any string has its JSON
	return text
}

// text is a string's content, nothing for null, and any other value as it is written.
func (r row) text(key string) string {
	value := r[key]
	if len(value) == 0 || value[0] == 'n' {
		return ""
	} else if value[0] != '"' {
		return string(value)
	}
	var text string
	_ = json.Unmarshal(value, &text) // it was read as JSON
	return text
}

// puzzle identifies the row's puzzle, which is read as in any file of puzzles.
func (r row) puzzle(ctx context.Context, variant string) (_ eval.Key, isBoard bool, err error) {
	if text := r.text("puzzle"); strings.HasPrefix(text, eval.ProblemPrefix) {
		return eval.KeyOf(text, ""), false, nil
	}
	record := row{}
	for key, value := range r {
		if key != "" && !slices.Contains(aboutTheAnswer, key) && r.text(key) != "" {
			record[key] = value
		}
	}
	read, err := readPuzzle(ctx, record, variant)
	if err != nil {
		return eval.Key{}, false, err
	}
	return eval.KeyOf(eval.Identify(read.Task())), read.Problem == nil, nil
}

// readPuzzle returns a board that breaks a rule together with its error.
func readPuzzle(ctx context.Context, r row, variant string) (dataset.Record, error) {
	if board, isPlain := plainBoard(r, variant); isPlain {
		return dataset.Record{Puzzle: board}, board.Check()
	}
	line, _ := json.Marshal(r) // its values were JSON already
	for record, err := range (dataset.Reader{Variant: variant}).Read(ctx, bytes.NewReader(line), "") {
		if bad, isBad := errors.AsType[*dataset.RecordError](err); isBad {
			err = bad.Err
		}
		return record, err
	}
	return dataset.Record{}, dataset.ErrNoPuzzles
}

// plainBoard is the fast twin of readPuzzle, for a row with only a board as we write it, or with 0 for each blank.
// Starting a reader takes far longer than such a row does.
func plainBoard(r row, variant string) (_ graph.Board, isPlain bool) {
	keys := 1
	if r["variant"] != nil {
		keys, variant = 2, r.text("variant")
	}
	text := r.text("puzzle")
	board, err := graph.ParseVariant(text, variant)
	if err != nil || len(r) != keys {
		return graph.Board{}, false
	}
	return board, board.String() == text || board.Graph().Size() <= 9 && strings.Trim(text, "0123456789") == ""
}

func (r row) prediction(ctx context.Context, isBoard bool) (p eval.Prediction, err error) {
	if text := r.text("prediction"); isBoard && r["prediction"][0] != '[' {
		p.Numbers = digitsIn(ctx, text)
	} else {
		p.Numbers = numbersIn(text)
	}
	if !isBoard {
		slices.Sort(p.Numbers)
	}
	p.TrainedOn = strings.EqualFold(r.text("trained_on"), "true")
	rounds, errRounds := r.amount("rounds")
	guesses, errGuesses := r.amount("guesses")
	seconds, errSeconds := r.amount("seconds")
	p.Rounds, p.Guesses = int(rounds), int(guesses)
	if r.text("seconds") != "" {
		p.Seconds = &seconds
	}
	return p, cmp.Or(errRounds, errGuesses, errSeconds)
}

// amount is 0 for a key that is absent or empty. Some spreadsheets write a decimal comma.
func (r row) amount(key string) (float64, error) {
	text := r.text(key)
	if key == "seconds" {
		text = strings.Replace(text, ",", ".", 1)
	}
	amount, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil || !(amount >= 0 && amount <= math.MaxInt32) {
		return 0, fmt.Errorf("%q is %.40q, but must be a number from 0 to %d", key, r.text(key), math.MaxInt32)
	}
	return amount, nil
}

// unfit is a number that no puzzle takes.
const unfit = -1

// numbersIn lists the whole numbers of a list, however deep and however parted.
func numbersIn(text string) []int32 {
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[](),"`, r) })
	numbers := make([]int32, len(fields))
	for i, field := range fields {
		number, err := strconv.ParseInt(strings.TrimSuffix(field, ".0"), 10, 32)
		if err != nil {
			number = unfit
		}
		numbers[i] = int32(number)
	}
	return numbers
}

// digitsIn reads a board in any spelling that a puzzle may have. It is empty for text that is no board.
func digitsIn(ctx context.Context, text string) []int32 {
	// A Latin square may have any size, and the clashes of a prediction are no fault of the file.
	record, _ := readPuzzle(ctx, row{"puzzle": fieldAsJSON(text)}, "latin")
	cells := record.Puzzle.Digits()
	digits := make([]int32, len(cells))
	for cell, digit := range cells {
		digits[cell] = int32(digit)
	}
	return digits
}
