package cdcl

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sudokugnn/sudokugnn/internal/lists"
)

// maxSupportWork bounds the work of findSupports, which tries candidate after candidate.
const maxSupportWork = 1 << 25

// support says that some candidates each exclude the same members of a group, and so need one of the rest.
// On a board that covers locked candidates, and drops a run of digits that one of its cells cannot hold.
type support struct {
	group int32
	rest  uint32
}

// supports are rules that singles miss. They cost time to find, so only a slow search has them.
type supports struct {
	// The supports of a group are those from firstSupport[group] up to firstSupport[group+1].
	allSupports  []support
	firstSupport []int32
	dependants   lists.Of[candidate] // for each support
	// mostStruck has, for each group, the most members that one candidate excludes. While it has more left, no support can fail.
	mostStruck []uint8
	// weakened lists the groups to look at, and lost has the members that each has lost since the last look.
	weakened []int32
	lost     []uint32
}

// dependence is a support with one of its dependants.
type dependence struct {
	support
	candidate candidate
}

func (v *assignment) findSupports() {
	found := v.dependences()
	slices.SortFunc(found, func(a, b dependence) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.rest, b.rest), cmp.Compare(a.candidate, b.candidate))
	})
	v.work += sortWork * len(found)
	v.firstSupport, v.mostStruck = make([]int32, v.groups.Len()+1), make([]uint8, v.groups.Len())
	v.lost = make([]uint32, v.groups.Len())
	for i, d := range found {
		v.dependants.Items = append(v.dependants.Items, d.candidate)
		if i+1 == len(found) || found[i+1].support != d.support {
			v.dependants.Add()
			v.allSupports = append(v.allSupports, d.support)
			v.firstSupport[d.group+1]++
			v.mostStruck[d.group] = max(v.mostStruck[d.group], uint8(bits.OnesCount32(v.unsettled(int(d.group))&^d.rest)))
		}
	}
	for group := range v.groups.Len() {
		v.firstSupport[group+1] += v.firstSupport[group]
	}
}

// dependences lists where a candidate excludes several members of a group that it is not in.
func (v *assignment) dependences() (found []dependence) {
	struck, unsettled := make([]uint32, v.groups.Len()), make([]uint32, v.groups.Len())
	for group := range unsettled {
		unsettled[group] = v.unsettled(group)
	}
	var met []int
	strike := func(members []candidate) {
		for _, c := range members {
			v.work += literalWork
			for _, place := range v.places.At(int(c)) {
				if struck[place.group()] == 0 {
					met = append(met, place.group())
				}
				struck[place.group()] |= place.bit()
			}
		}
	}
	for c, end := 0, v.work+maxSupportWork; c < v.problem.Candidates() && v.work < end; c++ {
		if v.isSettled(candidate(c)) {
			continue
		}
		for _, place := range v.places.At(c) {
			strike(v.groups.At(place.group()))
		}
		for _, clique := range v.cliquesOf.At(c) {
			strike(v.cliques.At(int(clique)))
		}
		for _, place := range v.places.At(c) {
			struck[place.group()] = 0
		}
		for _, group := range met {
			if bits.OnesCount32(struck[group]&unsettled[group]) > 1 {
				found = append(found, dependence{support{int32(group), unsettled[group] &^ struck[group]}, candidate(c)})
			}
			struck[group] = 0
		}
		met = met[:0]
	}
	return found
}

// isSettled reports whether a candidate was placed or excluded before any guess.
func (v *assignment) isSettled(c candidate) bool {
	return v.levels[c] == 0 && (v.holds[c.placed()] || v.holds[c.excluded()])
}

// unsettled has a bit for each member of a group that is not settled.
func (v *assignment) unsettled(group int) (mask uint32) {
	for position, c := range v.groups.At(group) {
		if !v.isSettled(c) {
			mask |= 1 << position
		}
	}
	return mask
}

// weaken notes that a group has lost a member, and may have lost a support with it.
func (s *supports) weaken(gone place) {
	if s.lost[gone.group()] == 0 {
		s.weakened = append(s.weakened, int32(gone.group()))
	}
	s.lost[gone.group()] |= gone.bit()
}

func (s *supports) forgetWeakened() {
	for _, group := range s.weakened {
		s.lost[group] = 0
	}
	s.weakened = s.weakened[:0]
}

// applySupports excludes the candidates whose support is gone, and reports whether it met no conflict.
// It comes after singles, which decide most of the weakened groups.
func (v *assignment) applySupports() bool {
	defer v.forgetWeakened()
	for _, group := range v.weakened {
		live, lost, from, to := v.live[group], v.lost[group], v.firstSupport[group], v.firstSupport[group+1]
		if live&(live-1) == 0 {
			continue
		}
		v.work += supportWork * int(to-from)
		for i, s := range v.allSupports[from:to] {
			if s.rest&live != 0 || s.rest&lost == 0 {
				continue
			}
			for _, c := range v.dependants.At(int(from) + i) {
				if !v.holds[c.excluded()] && !v.imply(c.excluded(), reason{bySupport, from + int32(i)}) {
					return false
				}
			}
		}
	}
	return true
}
