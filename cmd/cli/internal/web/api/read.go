package api

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/answer"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
)

type readRequest struct {
	Text string `json:"text"`
	// Variant is for a puzzle that has none of its own, and Added are terms for any puzzle.
	Variant string `json:"variant"`
	Added   string `json:"added"`
}

// Reading is the first puzzle in a text.
type Reading struct {
	// Puzzle is the zero Board if the text is unreadable. Its givens may clash.
	Puzzle  graph.Board `json:"puzzle"`
	Variant string      `json:"variant,omitempty"`
	// Prose is the rules in their setter's words.
	Prose string `json:"prose,omitempty"`
	Error string `json:"error,omitempty"`
	// More is set if another puzzle follows.
	More bool `json:"more"`
}

func (s *Service) read(ctx context.Context, request readRequest) (got Reading, err error) {
	err = s.Read(ctx, func(ctx context.Context) error {
		first := firstOf(ctx, request.Text, dataset.Reader{Variant: request.Variant})
		board, fault := first.Puzzle, first.err
		if err := first.checkFitsPage(); err != nil {
			board, fault = graph.Board{}, err
		} else if !board.IsZero() && strings.TrimSpace(request.Added) != "" {
			if board, err = withTerms(board, request.Added); err != nil {
				fault = err
			}
		}
		got = Reading{Puzzle: board, Prose: first.Prose, More: first.more}
		if !board.IsZero() {
			got.Variant = asWritten(board.Graph().Variant(), first.Terms+" "+request.Variant+" "+request.Added)
		}
		if fault != nil {
			got.Error = forPage(fault.Error())
		}
		return ctx.Err()
	})
	return got, err
}

// firstRecord is the start of a text.
type firstRecord struct {
	dataset.Record
	err  error
	more bool
}

func firstOf(ctx context.Context, text string, reader dataset.Reader) firstRecord {
	var first *firstRecord
	for record, err := range answer.Read(ctx, text, reader) {
		if first != nil {
			first.more = !first.Puzzle.IsZero() || first.Problem != nil
			break
		}
		first = &firstRecord{Record: record, err: err}
	}
	return *first // even an empty text yields an error
}

var errProblem = errors.New("this is an exact-cover problem, and the page takes only Sudoku")

func (r firstRecord) checkFitsPage() error {
	if r.Problem != nil {
		return errProblem
	}
	return checkFitsPage(r.Puzzle)
}

func checkFitsPage(board graph.Board) error {
	if board.IsZero() || !board.Graph().IsLarge() {
		return nil
	}
	return tooLarge(board.Graph().Size())
}

func tooLarge(size int) error {
	return fmt.Errorf("this board is %dx%[1]d, and the page takes boards only up to %dx%[2]d", size, graph.MaxSize)
}

var layoutTerm = regexp.MustCompile(`(?i)\b(?:boxes=|regions=|latin)\S*`)

// withTerms adds terms to those of a board. A layout among them takes the place of the board's own.
func withTerms(board graph.Board, terms string) (graph.Board, error) {
	own := board.Graph().Variant()
	if !layoutTerm.MatchString(terms) {
		terms = layoutTerm.FindString(own) + " " + terms
	}
	// In their one spelling, those that the board has already are plain to see.
	added, err := graph.NewVariant(board.Graph().Size(), terms)
	if err != nil {
		return graph.Board{}, err
	}
	all := strings.Fields(layoutTerm.ReplaceAllString(own, "") + " " + added.Variant())
	slices.Sort(all)
	return board.WithVariant(strings.Join(slices.Compact(all), " "))
}

var (
	outsideTerm = regexp.MustCompile(`\b(?:sum|sandwich)=\S+`)
	cellName    = regexp.MustCompile(`r\d+c\d+`)
)

// asWritten turns round the sums of a variant that were written from their other end,
// since that is where their numbers are to stand. See [graph.Graph.Shapes].
func asWritten(variant, written string) string {
	terms := strings.Fields(strings.ToLower(written))
	return outsideTerm.ReplaceAllStringFunc(variant, func(term string) string {
		head, _, _ := strings.Cut(term, ":")
		cells := cellName.FindAllString(term, -1)
		slices.Reverse(cells)
		if backwards := head + ":" + strings.Join(cells, ""); slices.Contains(terms, backwards) {
			return backwards
		}
		return term
	})
}

var (
	pageAdvice = strings.NewReplacer("with --variant", "in the box for rules", "in a column named variant", "in the box for rules")
	flagAdvice = regexp.MustCompile(`[:;,][^:;,"]* --[a-z][^"]*$`)
)

// forPage rewords the reader's advice, which is meant for the command line, or leaves it out.
func forPage(message string) string {
	if strings.Contains(message, "--colours") {
		return errProblem.Error()
	}
	return flagAdvice.ReplaceAllString(pageAdvice.Replace(message), "")
}
