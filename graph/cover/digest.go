package cover

import "github.com/sudokugnn/sudokugnn/internal/portable"

// Digest identifies what a problem asks, to tell whether two data sets share it. Unlike
// [Problem.Hash], it ignores the candidates that givens exclude, and the order of the
// at-most-one units. So a board has the digest of the problem that it is written as.
// Run folders store digests, so they must never change.
func (p *Problem) Digest() uint64 {
	p.digestOnce.Do(func() {
		p.openDigests = make([]uint64, p.Variables())
		for index, v := range p.variableOf {
			p.openDigests[v] += p.digestOf(index, p.Candidate(index))
		}
	})
	digest := portable.Scramble(uint64(p.exact))
	for v, open := range p.openDigests {
		if value, given := p.Given(Variable(v)); given {
			digest += p.digestOf(int(p.starts[v])+value, Variable(v).Is(0))
		} else {
			digest += open
		}
	}
	for unit := p.exact; unit < p.Units(); unit++ {
		var sum, members uint64
		for _, index := range p.Members(unit) {
			c := p.Candidate(int(index))
			if value, given := p.Given(c.Variable); given && value != c.Value {
				continue
			} else if given {
				c.Value = 0
			}
			sum, members = sum+nameOf(c), members+1
		}
		if members > 1 { // at most one of one says nothing
			digest += portable.Scramble(sum)
		}
	}
	return digest
}

// digestOf stands for the candidate with an index, and its exact units. Without what givens exclude, it would be c.
func (p *Problem) digestOf(index int, c Candidate) uint64 {
	digest := nameOf(c)
	for _, unit := range p.UnitsOf(index) {
		if int(unit) < p.exact {
			digest = portable.Scramble(digest + uint64(unit))
		}
	}
	return digest
}

func nameOf(c Candidate) uint64 {
	return portable.Scramble(uint64(c.Variable)<<32 | uint64(c.Value))
}
