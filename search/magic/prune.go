package magic

import (
	"math"
	"slices"
)

// pruner works out which blank of an arrangement to fill next, and with what.
type pruner struct {
	*arrangement
	free    []int     // the free numbers, ascending
	sums    []int     // sums[k] is the total of the k smallest of them
	rank    []int     // rank[x] is how many of them are below x
	spans   []span    // for each line, what its blanks may hold
	urgency []float64 // for each line, how close it is to forcing a number
}

// span stands for the numbers free[from:to].
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

func newPruner(start Square) *pruner {
	a := arrange(start)
	return &pruner{
		arrangement: a,
		sums:        make([]int, len(a.numbers)+1),
		rank:        make([]int, len(a.numbers)+2),
		spans:       make([]span, len(a.lines)),
		urgency:     make([]float64, len(a.lines)),
	}
}

// choose returns a blank with few candidates, on lines that are nearly full, and
// writes its candidates over buffer. With no candidates the arrangement is at an
// end: either it is magic, or it has no completion.
func (p *pruner) choose(buffer []int) (cell int, candidates []int, magic bool) {
	if !p.boundLines() {
		return 0, nil, false
	}
	if len(p.free) == 0 {
		return 0, nil, true
	}
	best, bestCost := 0, math.Inf(1)
	for cell, number := range p.numbers {
		if number != 0 {
			continue
		}
		candidates = p.candidates(cell, buffer)
		if len(candidates) <= 1 {
			return cell, candidates, false
		}
		urgency := 0.0
		for _, i := range p.linesOf[cell] {
			urgency += p.urgency[i]
		}
		if cost := float64(len(candidates)) / urgency; cost < bestCost {
			best, bestCost = cell, cost
		}
	}
	return best, p.candidates(best, buffer), false
}

// boundLines brings the tables up to date, and reports whether every line can still reach its sum.
func (p *pruner) boundLines() bool {
	p.indexFree()
	for i, l := range p.lines {
		if l.missing < p.least(l.blanks) || l.missing > p.most(l.blanks) {
			return false
		}
		if l.blanks == 0 {
			continue
		}
		// A blank is at its extremes when the others take the largest, or the smallest, numbers.
		low, high := l.missing-p.most(l.blanks-1), l.missing-p.least(l.blanks-1)
		if p.spans[i] = (span{p.rank[max(low, 1)], p.rank[min(high, len(p.numbers))+1]}); p.spans[i].empty() {
			return false
		}
		p.urgency[i] = 1 / float64(l.blanks*l.blanks)
		if i >= 2*p.order {
			p.urgency[i] *= 2 // a diagonal crosses every row and column
		}
	}
	return true
}

func (p *pruner) indexFree() {
	p.free = p.free[:0]
	for number := 1; number < len(p.placed); number++ {
		if k := len(p.free); !p.placed[number] {
			p.free = append(p.free, number)
			p.sums[k+1] = p.sums[k] + number
		}
		p.rank[number+1] = len(p.free)
	}
}

// least and most are the extreme totals of k free numbers.
func (p *pruner) least(k int) int { return p.sums[k] }
func (p *pruner) most(k int) int  { return p.sums[len(p.free)] - p.sums[len(p.free)-k] }

// candidates writes over buffer the numbers that every line through cell allows there.
func (p *pruner) candidates(cell int, buffer []int) []int {
	within := span{0, len(p.free)}
	for _, i := range p.linesOf[cell] {
		within = span{max(within.from, p.spans[i].from), min(within.to, p.spans[i].to)}
	}
	if within.empty() {
		return nil
	}
	candidates := buffer[:copy(buffer, p.free[within.from:within.to])]
	for _, i := range p.linesOf[cell] {
		if l := p.lines[i]; l.blanks == 2 {
			candidates = slices.DeleteFunc(candidates, func(number int) bool {
				partner := l.missing - number
				return partner == number || !p.isFree(partner)
			})
		}
	}
	return candidates
}
