// Package forced makes the forced moves of an exact cover, which Sudoku calls naked and hidden
// singles. A variable or exact unit with one candidate left chooses it, and a chosen candidate
// excludes the others of its variable and of all its units.
//
// A group is a variable or a unit. Groups are numbered with the variables first.
package forced

import (
	"slices"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// Mark is what forced moves have made of a candidate.
type Mark uint8

// The marks.
const (
	Excluded Mark = iota
	Open
	Chosen
)

// Apply takes a problem's givens and all forced moves, in time linear in its joins. It returns a mark
// for each candidate, by index. If the problem is refuted it has no solution, and the marks are unfinished.
func Apply(problem *cover.Problem) (marks []Mark, refuted bool) {
	var m Moves
	m.Reset(problem)
	// Most candidates of a board clash with a given. Never to admit those is far quicker than to exclude them.
	filled := make([]bool, problem.Units())
	isFilled := func(unit int32) bool { return filled[unit] }
	for v := range cover.Variable(problem.Variables()) {
		if value, given := problem.Given(v); given {
			m.Admit(problem.Index(v.Is(value)))
			for _, unit := range problem.UnitsOf(problem.Index(v.Is(value))) {
				filled[unit] = true
			}
		}
	}
	for v := range cover.Variable(problem.Variables()) {
		if _, given := problem.Given(v); given {
			continue
		}
		for index, to := problem.Range(v); index < to; index++ {
			if !slices.ContainsFunc(problem.UnitsOf(index), isFilled) {
				m.Admit(index)
			}
		}
	}
	refuted = m.Settle() >= 0
	return m.marks, refuted
}

// Moves makes forced moves one at a time, in the order in which they arise, and can take them back.
// The zero value is ready for [Moves.Reset].
type Moves struct {
	problem *cover.Problem
	// variables is the first group that is a unit, and exact the first that holds at most one.
	variables, exact int32
	marks            []Mark
	// left counts each group's candidates that are not excluded.
	left []int32
	// queue[next:] holds the exact groups that have come down to one candidate, or to none.
	queue []int32
	next  int

	chosen, excluded []int32
	emptied          bool
}

// Reset starts on a problem with every candidate excluded, for [Moves.Admit] to open.
func (m *Moves) Reset(problem *cover.Problem) {
	m.problem, m.variables = problem, int32(problem.Variables())
	m.exact = m.variables + int32(problem.ExactUnits())
	m.marks = append(m.marks[:0], make([]Mark, problem.Candidates())...)
	m.left = append(m.left[:0], make([]int32, problem.Variables()+problem.Units())...)
	m.forget()
}

func (m *Moves) forget() {
	m.queue, m.chosen, m.excluded = m.queue[:0], m.chosen[:0], m.excluded[:0]
	m.next, m.emptied = 0, false
}

// Admit opens an excluded candidate.
func (m *Moves) Admit(index int) {
	m.marks[index] = Open
	m.left[m.problem.Candidate(index).Variable]++
	ofUnit := m.left[m.variables:]
	for _, unit := range m.problem.UnitsOf(index) {
		ofUnit[unit]++
	}
}

// Mark returns the mark of a candidate.
func (m *Moves) Mark(index int) Mark { return m.marks[index] }

// Excluded lists, in order, what the moves have excluded since [Moves.Reset] or [Moves.Undo].
func (m *Moves) Excluded() []int32 { return m.excluded }

// Emptied reports whether they have taken the last candidate of a variable or an exact unit.
func (m *Moves) Emptied() bool { return m.emptied }

// Settle makes every forced move. It returns the first exact group that it finds empty, or -1.
func (m *Moves) Settle() (empty int) {
	for group, left := range m.left[:m.exact] {
		if left <= 1 {
			m.queue = append(m.queue, int32(group))
		}
	}
	for m.Step() {
	}
	if m.next < len(m.queue) {
		return int(m.queue[m.next])
	}
	return -1
}

// Step makes the next of the moves that earlier ones have forced. It reports false if there
// is none, or if the group whose turn it is has no candidate.
func (m *Moves) Step() bool {
	if m.next == len(m.queue) || m.left[m.queue[m.next]] == 0 {
		return false
	}
	index := m.firstLeftIn(m.queue[m.next])
	m.next++
	if m.marks[index] == Open {
		m.Choose(index)
	}
	return true
}

func (m *Moves) firstLeftIn(group int32) int {
	if group < m.variables {
		index, _ := m.problem.Range(cover.Variable(group))
		for m.marks[index] == Excluded {
			index++
		}
		return index
	}
	members := m.problem.Members(int(group - m.variables))
	for m.marks[members[0]] == Excluded {
		members = members[1:]
	}
	return int(members[0])
}

// Choose excludes the others of a candidate's variable and units. One that is excluded stays so.
func (m *Moves) Choose(index int) {
	var own int32 // what the candidate itself adds to its groups' counts
	if m.marks[index] != Excluded {
		m.marks[index], m.chosen, own = Chosen, append(m.chosen, int32(index)), 1
	}
	v := m.problem.Candidate(index).Variable
	for other, _ := m.problem.Range(v); m.left[v] > own; other++ {
		if other != index && m.marks[other] != Excluded {
			m.Exclude(other)
		}
	}
	for _, unit := range m.problem.UnitsOf(index) {
		left := &m.left[m.variables+unit]
		for members := m.problem.Members(int(unit)); *left > own; members = members[1:] {
			if other := int(members[0]); other != index && m.marks[other] != Excluded {
				m.Exclude(other)
			}
		}
	}
}

// Exclude rules a candidate out.
func (m *Moves) Exclude(index int) {
	if m.marks[index] == Excluded {
		return
	}
	m.marks[index], m.excluded = Excluded, append(m.excluded, int32(index))
	m.leave(int32(m.problem.Candidate(index).Variable))
	for _, unit := range m.problem.UnitsOf(index) {
		m.leave(m.variables + unit)
	}
}

func (m *Moves) leave(group int32) {
	m.left[group]--
	if left := m.left[group]; left <= 1 && group < m.exact {
		m.queue, m.emptied = append(m.queue, group), m.emptied || left == 0
	}
}

// Undo takes back every move since [Moves.Reset], which leaves the admitted candidates open.
func (m *Moves) Undo() {
	for _, index := range m.chosen {
		m.marks[index] = Open
	}
	for _, index := range m.excluded {
		m.Admit(int(index))
	}
	m.forget()
}
