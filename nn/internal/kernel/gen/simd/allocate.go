package simd

import (
	"errors"
	"slices"
)

var (
	errVectors  = errors.New("too many values are alive at once: load them later, or use Across in place of AcrossWide")
	errIntegers = errors.New("too many addresses are alive at once")
)

// mentions lists the lines in which each register occurs.
func (f *function) mentions() map[*register][]int {
	at := map[*register][]int{}
	for i, l := range f.lines {
		for _, r := range l.registers {
			at[r] = append(at[r], i)
		}
	}
	return at
}

func (f *function) dropUnused() {
	used := map[*register]bool{}
	for i, l := range slices.Backward(f.lines) {
		if l.defines != nil && !used[l.defines] {
			f.lines[i] = nil
			continue
		}
		for _, r := range l.registers {
			used[r] = true
		}
	}
	f.lines = slices.DeleteFunc(f.lines, func(l *line) bool { return l == nil })
}

// foldLoads makes a load that has one user into that user's memory operand.
func (f *function) foldLoads() {
	mentions := f.mentions()
	for i, load := range f.lines {
		at := mentions[load.defines]
		if load.loads == nil || len(at) != 2 {
			continue
		}
		user := f.lines[at[1]]
		if !slices.Contains(user.folds, load.defines) || slices.ContainsFunc(f.lines[i:at[1]], func(l *line) bool { return !l.arithmetic }) {
			continue
		}
		load.defines.folded, user.folds = load.loads, nil
		user.registers = append(slices.DeleteFunc(user.registers, func(r *register) bool { return r == load.defines }), load.registers[:len(load.registers)-1]...)
	}
	f.lines = slices.DeleteFunc(f.lines, func(l *line) bool { return l.loads != nil && l.defines.folded != nil })
}

// lastUses returns the line at which each register dies. One that enters a loop lives to its end.
func (f *function) lastUses() map[*register]int {
	mentions, last, labels := f.mentions(), map[*register]int{}, map[string]int{}
	for r, at := range mentions {
		last[r] = at[len(at)-1]
	}
	for end, l := range f.lines {
		if l.label != "" {
			labels[l.label] = end
		}
		start, jumpsBack := labels[l.target]
		for r, at := range mentions {
			if jumpsBack && at[0] < start && last[r] > start {
				last[r] = max(last[r], end)
			}
		}
	}
	return last
}

// allocate numbers the registers in one scan. A result may take the place of an input that dies with it.
func (f *function) allocate() error {
	last, numbered := f.lastUses(), map[*register]bool{}
	vectors, integers := make([]*register, f.vectorRegisters()), make([]*register, f.integerRegisters())
	for i, l := range f.lines {
		isFree := func(holder *register) bool { return holder == nil || last[holder] <= i }
		for _, r := range l.registers {
			if numbered[r] {
				continue
			}
			file, full := integers, errIntegers
			if r.vector {
				file, full = vectors, errVectors
			}
			r.number = slices.IndexFunc(file, isFree)
			if r.number < 0 {
				return full
			}
			if l.copies != nil && isFree(l.copies) {
				r.number = l.copies.number
			}
			file[r.number], numbered[r] = r, true
		}
	}
	return nil
}
