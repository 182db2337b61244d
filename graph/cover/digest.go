package cover

// Digest identifies what a problem asks, to tell whether two data sets share it. Unlike
// [Problem.Hash], it ignores the order of the units, and the candidates that givens
// exclude. So a board has the digest of the problem that it is written as. Run folders
// store digests, so they must never change.
func (p *Problem) Digest() uint64 {
	type tally struct{ names, members uint64 }
	units := make([]tally, p.Units())
	var digest uint64
	for v := range Variable(p.Variables()) {
		from, to := p.Range(v)
		if value, given := p.Given(v); given {
			from, to = from+value, from+value+1
		}
		for index := from; index < to; index++ {
			name := scramble(uint64(v)<<32 | uint64(index-from))
			digest += name
			for _, unit := range p.UnitsOf(index) {
				units[unit].names += name
				units[unit].members++
			}
		}
	}
	for i, unit := range units {
		if i < p.ExactUnits() {
			digest += scramble(^unit.names)
		} else if unit.members > 1 { // at most one of one says nothing
			digest += scramble(unit.names)
		}
	}
	return digest
}

// scramble is a step of the generator SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
