package cdcl

import (
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// candidate is the index of one of the problem's candidates. Those after them are helpers.
type candidate int32

// groupWidth is the most members of a group, which are the bits of a word.
const groupWidth = 32

// place is a candidate's place in one of its groups: group*groupWidth + position.
type place uint32

func (p place) group() int  { return int(p / groupWidth) }
func (p place) bit() uint32 { return 1 << (p % groupWidth) }

// span is the groups of a chain that a guess takes as one. Every second one has only helpers.
type span struct{ from, to int32 }

// maxSpan is enough for the 100 digits of the largest board, and keeps a guess cheap in a far longer chain.
const maxSpan = 8

// Index is a problem, without its givens, as the solver reads it. Solvers may share it.
//
// A group has exactly one member placed, and a clique at most one. The first groups
// are the variables that are not auxiliary, then come the other variables, then the units.
type Index struct {
	problem    *cover.Problem
	candidates int
	// The groups before mainGroups and before variableGroups are those two kinds of variable.
	mainGroups, variableGroups int

	groups, cliques lists.Of[candidate]
	spans           []span // for each group
	places          lists.Of[place]
	cliquesOf       lists.Of[int32]
	allExcluded     []bool // for each literal, whether it excludes
}

// NewIndex prepares a problem for search.
func NewIndex(p *cover.Problem) *Index {
	b := indexBuilder{Index: &Index{problem: p, candidates: p.Candidates()}, helpers: map[partKey]candidate{}}
	// Most problems need about so much, and growing would cost as much as all the rest.
	b.groups.Items = make([]candidate, 0, p.Candidates()+p.Joins())
	b.groups.Starts = make([]int32, 1, 1+p.Variables()+p.Units())
	b.spans = make([]span, 0, p.Variables()+p.Units())
	b.addVariables(false)
	b.mainGroups = b.groups.Len()
	b.addVariables(true)
	b.variableGroups = b.groups.Len()
	for unit := range p.Units() {
		b.addUnit(unit)
	}
	b.places, b.cliquesOf = lists.Places[place](&b.groups, b.candidates, groupWidth), b.cliques.Transposed(b.candidates)
	b.allExcluded = slices.Repeat([]bool{false, true}, b.candidates)
	return b.Index
}

// first returns the member of a group at the lowest bit of mask.
func (x *Index) first(group int, mask uint32) candidate {
	return x.groups.Items[int(x.groups.Starts[group])+bits.TrailingZeros32(mask)]
}

type indexBuilder struct {
	*Index
	helpers                   map[partKey]candidate
	members, group, outsiders []candidate
	parts                     []part
}

// part is the members of a unit, from and up to a position, that belong to one variable.
type part struct {
	variable cover.Variable
	from, to int
}

type partKey struct {
	variable cover.Variable
	values   uint64
}

func (b *indexBuilder) addVariables(auxiliary bool) {
	for v := range cover.Variable(b.problem.Variables()) {
		if (b.problem.Anchor(v) != v) == auxiliary {
			b.addGroup(b.appendOutsiders(b.group[:0], part{variable: v}))
		}
	}
}

// addUnit also adds what singles would miss in a unit that holds a whole part of a variable,
// as those of cages, tables and relations do: once the variable has nothing left outside that
// part, the rest of the unit is excluded. So the part gets a helper, which stands for all of it.
func (b *indexBuilder) addUnit(unit int) {
	variables, isExact := b.readUnit(unit), unit < b.problem.ExactUnits()
	if len(b.parts) > 2 { // the helpers would cost more than they save
		b.parts = nil
	}
	for _, p := range b.parts {
		// In a table's unit, a part is all values but one. Its helper says all that the unit does.
		if from, to := b.problem.Range(p.variable); isExact && variables == 2 && p.to-p.from == to-from-1 && to-from > 2 {
			b.addGroup(b.replacing(p, b.sharedHelper(p)))
			return
		}
	}
	if isExact {
		b.addGroup(b.members)
	} else if len(b.parts) == 0 {
		b.cliques.Add(b.members...)
	}
	for _, p := range b.parts {
		if !isExact {
			b.cliques.Add(b.replacing(p, b.sharedHelper(p))...)
			continue
		}
		helper := b.newHelper()
		b.addGroup(b.replacing(p, helper))
		b.define(helper, p)
	}
}

// readUnit sets the members and the parts that are worth a helper, and counts the unit's variables.
func (b *indexBuilder) readUnit(unit int) (variables int) {
	b.members, b.parts = b.members[:0], b.parts[:0]
	for members := b.problem.Members(unit); len(b.members) < len(members); variables++ {
		p := part{variable: b.problem.Candidate(int(members[len(b.members)])).Variable, from: len(b.members)}
		for _, end := b.problem.Range(p.variable); len(b.members) < len(members) && int(members[len(b.members)]) < end; {
			b.members = append(b.members, candidate(members[len(b.members)]))
		}
		p.to = len(b.members)
		if p.to-p.from > 1 || b.problem.Anchor(p.variable) != p.variable {
			b.parts = append(b.parts, p)
		}
	}
	return variables
}

// replacing returns the unit with a helper in place of a part.
func (b *indexBuilder) replacing(p part, helper candidate) []candidate {
	b.group = append(append(append(b.group[:0], helper), b.members[:p.from]...), b.members[p.to:]...)
	return b.group
}

// define has a helper placed exactly when the variable takes a value in the part.
func (b *indexBuilder) define(helper candidate, p part) {
	b.outsiders = b.appendOutsiders(append(b.outsiders[:0], helper), p)
	b.addGroup(b.outsiders)
}

func (b *indexBuilder) appendOutsiders(list []candidate, p part) []candidate {
	inside := b.members[p.from:p.to]
	for c, end := b.problem.Range(p.variable); c < end; c++ {
		if len(inside) > 0 && inside[0] == candidate(c) {
			inside = inside[1:]
		} else {
			list = append(list, candidate(c))
		}
	}
	return list
}

// sharedHelper returns one helper for all equal parts of a small variable.
func (b *indexBuilder) sharedHelper(p part) candidate {
	from, to := b.problem.Range(p.variable)
	key := partKey{variable: p.variable}
	for _, c := range b.members[p.from:p.to] {
		key.values |= 1 << (int(c) - from)
	}
	helper, known := b.helpers[key]
	if !known || to-from > 64 {
		helper = b.newHelper()
		b.helpers[key] = helper
		b.define(helper, p)
	}
	return helper
}

func (b *indexBuilder) newHelper() candidate {
	b.candidates++
	return candidate(b.candidates - 1)
}

// addGroup says that exactly one of members is placed. Too many for a word
// become a chain of groups, with helpers for "a later one" and "an earlier one".
func (b *indexBuilder) addGroup(members []candidate) {
	first := b.groups.Len()
	for room := groupWidth; len(members) > room; room = groupWidth - 1 {
		later, earlier := b.newHelper(), b.newHelper()
		b.groups.Items, members = append(b.groups.Items, members[:room-1]...), members[room-1:]
		b.groups.Add(later)
		b.groups.Add(later, earlier)
		b.groups.Items = append(b.groups.Items, earlier)
	}
	b.groups.Add(members...)
	for group, end := first, b.groups.Len(); group < end; group++ {
		from := group - (group-first)%maxSpan
		b.spans = append(b.spans, span{int32(from), int32(min(from+maxSpan, end))})
	}
}
