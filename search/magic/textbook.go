package magic

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

// ErrTooLarge is wrapped by the error with which [Solver.Brute] refuses a square.
var ErrTooLarge = errors.New("too large for brute force")

const maxBruteOrder = 3

// Brute yields the magic squares that complete start, by checking every way to
// fill its blanks. An error ends the stream: [ErrTooLarge] above order 3, or that of ctx.
func (s Solver) Brute(ctx context.Context, start Square) iter.Seq2[Square, error] {
	if start.order > maxBruteOrder {
		return func(yield func(Square, error) bool) { yield(Square{}, tooLarge(start.order)) }
	}
	return s.stream(ctx, start, func(r *run, yield func(Square) bool) bool {
		a := arrange(start)
		return r.fillInRowOrder(a, 1, func(full bool) (descend, goOn bool) {
			if !full {
				return true, true
			}
			if !r.check() {
				return false, false
			}
			if a.hopeless() {
				return false, true
			}
			r.Found++
			return false, yield(a.square())
		})
	})
}

func tooLarge(order int) error {
	logFactorial, _ := math.Lgamma(float64(order*order + 1))
	return fmt.Errorf("order %d is %w, which stops at order %d: its %d! arrangements are more than 10^%d",
		order, ErrTooLarge, maxBruteOrder, order*order, int(logFactorial/math.Ln10))
}

// Trace yields start, and then each arrangement that the textbook search
// visits: cells in row order, numbers ascending, and no step beyond a
// [Square.Hopeless] arrangement. The error of ctx ends the stream.
func (s Solver) Trace(ctx context.Context, start Square) iter.Seq2[Square, error] {
	return s.stream(ctx, start, func(r *run, yield func(Square) bool) bool {
		a := arrange(start)
		return r.fillInRowOrder(a, 1, func(full bool) (descend, goOn bool) {
			if !r.check() {
				return false, false
			}
			hopeless := a.hopeless()
			if full && !hopeless {
				r.Found++
			}
			return !hopeless, yield(a.square())
		})
	})
}

// fillInRowOrder visits a and the arrangements below it, which are share of the
// whole tree. It reports whether it reached their end.
func (r *run) fillInRowOrder(a *arrangement, share float64, visit func(full bool) (descend, goOn bool)) bool {
	cell := slices.Index(a.numbers, 0)
	if descend, goOn := visit(cell < 0); !goOn || !descend || cell < 0 {
		r.Share += share
		return goOn
	}
	free := a.appendFree(make([]int, 0, len(a.numbers)-cell))
	for _, number := range free {
		a.place(cell, number)
		if !r.fillInRowOrder(a, share/float64(len(free)), visit) {
			return false
		}
		a.clear(cell)
	}
	return true
}
