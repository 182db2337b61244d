package magic

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
)

func parse(tb testing.TB, text string) Square {
	tb.Helper()
	square, err := Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return square
}

func empty(order int) Square { return squareOf(order, make([]int, order*order)) }

// addsUp is the definition of a magic square, sharing nothing with the searches.
func addsUp(s Square) bool {
	n, numbers := s.Order(), s.Numbers()
	for i, number := range slices.Sorted(slices.Values(numbers)) {
		if number != i+1 {
			return false
		}
	}
	var sums []int
	add := func(first, step int) {
		sum := 0
		for i := range n {
			sum += numbers[first+i*step]
		}
		sums = append(sums, sum)
	}
	for i := range n {
		add(i*n, 1)
		add(i, n)
	}
	add(0, n+1)
	add(n-1, n-1)
	return slices.Min(sums) == slices.Max(sums)
}

type search = func(context.Context, Square) iter.Seq2[Square, error]

// completions returns up to limit results, sorted, and checks that they are
// magic, keep the numbers of start and differ from one another.
func completions(t *testing.T, search search, start Square, limit int) (squares []string) {
	t.Helper()
	givens := start.Numbers()
	keeps := func(given, number int) bool { return given == 0 || given == number }
	for square, err := range search(t.Context(), start) {
		if err != nil || !addsUp(square) || !slices.EqualFunc(givens, square.Numbers(), keeps) {
			t.Fatalf("%v: got %v, %v", start, square, err)
		}
		squares = append(squares, square.String())
		if len(squares) == limit {
			break
		}
	}
	slices.Sort(squares)
	if len(slices.Compact(slices.Clone(squares))) != len(squares) {
		t.Fatalf("%v: a square is repeated", start)
	}
	return squares
}

// textbook is the plain twin of Backtrack: the magic squares of a trace.
func textbook(ctx context.Context, start Square) iter.Seq2[Square, error] {
	return func(yield func(Square, error) bool) {
		for square, err := range (Solver{}).Trace(ctx, start) {
			if (err != nil || square.IsMagic()) && !yield(square, err) {
				return
			}
		}
	}
}

func blanked(random *rand.Rand, s Square, blanks int) Square {
	numbers := s.Numbers()
	for _, cell := range random.Perm(len(numbers))[:blanks] {
		numbers[cell] = 0
	}
	return squareOf(s.order, numbers)
}

func TestKnownCounts(t *testing.T) {
	for order, want := range map[int]int{1: 1, 2: 0, 3: 8, 4: 7040} {
		if got := completions(t, Solver{}.Backtrack, empty(order), -1); len(got) != want {
			t.Errorf("order %d: %d squares, want %d", order, len(got), want)
		}
	}
}

func TestBruteChecksEveryArrangement(t *testing.T) {
	for order, want := range map[int]Progress{1: {1, 1, 1}, 2: {24, 0, 1}, 3: {362880, 8, 1}} {
		var last Progress
		got := completions(t, Solver{Report: func(p Progress) { last = p }}.Brute, empty(order), -1)
		if last != want || !slices.Equal(got, completions(t, Solver{}.Backtrack, empty(order), -1)) {
			t.Errorf("order %d: got %v after %+v, want %+v", order, got, last, want)
		}
	}
}

func TestPruningLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for order := 3; order <= 6; order++ {
		for _, text := range completions(t, Solver{}.Backtrack, empty(order), 30) {
			// Swapping two cells first makes some of the starts impossible.
			numbers := parse(t, text).Numbers()
			if i, j := random.IntN(len(numbers)), random.IntN(len(numbers)); random.IntN(3) == 0 {
				numbers[i], numbers[j] = numbers[j], numbers[i]
			}
			start := blanked(random, squareOf(order, numbers), random.IntN(min(len(numbers), 12)+1))
			want := completions(t, textbook, start, -1)
			if got := completions(t, Solver{}.Backtrack, start, -1); !slices.Equal(got, want) {
				t.Errorf("%v: got %v, want %v", start, got, want)
			}
			if got, err := (Solver{}).Count(t.Context(), start); err != nil || got != int64(len(want)) {
				t.Errorf("%v: counted %d, %v, want %d", start, got, err, len(want))
			}
		}
	}
}

func TestRestartsLoseNothing(t *testing.T) {
	restarted := 0
	for _, text := range []string{
		"_,12,_,_,14/_,_,15,_,_/_,_,_,24,13/_,_,21,_,_/_,_,_,5,10",
		"17,_,1,_,_/_,5,_,_,16/_,_,13,_,_/10,_,_,21,_/_,18,_,_,_",
	} {
		var counted, streamed Progress
		start := parse(t, text)
		want, err := Solver{Report: func(p Progress) { counted = p }}.Count(t.Context(), start)
		got := completions(t, Solver{Report: func(p Progress) { streamed = p }}.Backtrack, start, -1)
		if err != nil || int64(len(got)) != want {
			t.Errorf("%v: %d squares, but Count says %d, %v", start, len(got), want, err)
		}
		if streamed.Checked > counted.Checked {
			restarted++
		}
	}
	if restarted != 2 {
		t.Errorf("only %d of the searches restarted", restarted)
	}
}

func TestCountIsTheSameOnAnyThreads(t *testing.T) {
	var results []Progress
	for _, threads := range []int{1, 3} {
		var last Progress
		solver := Solver{Threads: threads, Report: func(p Progress) {
			if p.Checked < last.Checked || p.Share > 1.001 {
				t.Errorf("%+v follows %+v", p, last)
			}
			last = p
		}}
		// The smallest number is in a given corner of 416 of the 7,040 squares.
		if got, err := solver.Count(t.Context(), parse(t, "1,_,_,_/_,_,_,_/_,_,_,_/_,_,_,_")); got != 416 || err != nil {
			t.Errorf("%d threads: got %d, %v", threads, got, err)
		}
		results = append(results, last)
	}
	if results[0] != results[1] {
		t.Errorf("got %+v", results)
	}
}

func TestFindsLargeSquares(t *testing.T) {
	for _, order := range []int{5, 6, 7, 8, 10, 14, 20, MaxOrder} {
		if got := completions(t, Solver{}.Backtrack, empty(order), 2); len(got) != 2 {
			t.Errorf("order %d: got %v", order, got)
		}
	}
}

func TestCompletesOrderFive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	siamese := parse(t, "17,24,1,8,15/23,5,7,14,16/4,6,13,20,22/10,12,19,21,3/11,18,25,2,9")
	for blanks := range 26 {
		start := blanked(random, siamese, blanks)
		if len(completions(t, Solver{}.Backtrack, start, 1)) != 1 {
			t.Errorf("%v: no completion", start)
		}
	}
}

func errorsOf(ctx context.Context, search search, start Square, each func()) (errs []error) {
	for _, err := range search(ctx, start) {
		errs = append(errs, err)
		each()
	}
	return errs
}

func TestSearchesStop(t *testing.T) {
	for name, search := range map[string]search{"backtrack": Solver{}.Backtrack, "brute": Solver{}.Brute, "trace": Solver{}.Trace} {
		ctx, cancel := context.WithCancel(t.Context())
		if errs := errorsOf(ctx, search, empty(3), cancel); !slices.Equal(errs, []error{nil, context.Canceled}) {
			t.Errorf("%s, cancelled: got %v", name, errs)
		}
		if errs := errorsOf(t.Context(), search, Square{}, cancel); !slices.Equal(errs, []error{errNoSquare}) {
			t.Errorf("%s, zero square: got %v", name, errs)
		}
		for _, err := range search(t.Context(), empty(3)) {
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			break // the runtime panics if the search goes on
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := (Solver{Report: func(Progress) { cancel() }}).Count(ctx, empty(5)); !errors.Is(err, context.Canceled) {
		t.Errorf("count: got %v", err)
	}
}

func TestLimits(t *testing.T) {
	for _, order := range []int{-1, 0, MaxOrder + 1} {
		if _, err := Empty(order); err == nil {
			t.Errorf("order %d was accepted", order)
		}
	}
	if errs := errorsOf(t.Context(), Solver{}.Brute, empty(4), func() {}); len(errs) != 1 || !errors.Is(errs[0], ErrTooLarge) {
		t.Errorf("brute force at order 4: got %v", errs)
	}
}

func BenchmarkCountOrderFour(b *testing.B) {
	for b.Loop() {
		if _, err := (Solver{Threads: 1}).Count(b.Context(), empty(4)); err != nil {
			b.Fatal(err)
		}
	}
}
