package cover_test

import (
	"testing"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

func TestDigestSeesOnlyWhatAProblemAsks(t *testing.T) {
	// build has two variables, the first with so many values.
	build := func(values int, units func(b *cover.Builder, x, y cover.Variable)) *cover.Problem {
		var b cover.Builder
		units(&b, b.Variable(values), b.Variable(2))
		p, err := b.Problem()
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	whole := build(2, func(b *cover.Builder, x, y cover.Variable) {
		b.AtMostOne(x.Is(0), y.Is(0))
		b.AtMostOne(x.Is(1), y.Is(1))
	})
	reordered := build(2, func(b *cover.Builder, x, y cover.Variable) {
		b.AtMostOne(y.Is(1), x.Is(1))
		b.AtMostOne(y.Is(0), x.Is(0))
	})
	given := whole.WithGivens(cover.Variable(0).Is(1))
	written := build(1, func(b *cover.Builder, x, y cover.Variable) { b.AtMostOne(x.Is(0), y.Is(1)) })
	if whole.Digest() != reordered.Digest() || given.Digest() != written.Digest() {
		t.Error("equal problems have different digests")
	}
	if got, want := given.Digest(), uint64(0xce810a0e465045ec); got != want {
		t.Errorf("got %#x, but run folders store %#x", got, want)
	}
	exact := build(1, func(b *cover.Builder, x, y cover.Variable) { b.ExactlyOne(x.Is(0), y.Is(1)) })
	digests := map[uint64]bool{}
	for _, p := range []*cover.Problem{whole, given, exact, whole.WithGivens(cover.Variable(0).Is(0))} {
		digests[p.Digest()] = true
	}
	if len(digests) != 4 {
		t.Errorf("4 problems have %d digests", len(digests))
	}
}
