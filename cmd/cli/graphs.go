package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// What the nodes of a graph may be.
const (
	cellNodes      = "cells"
	candidateNodes = "candidates"
)

type graphsOptions struct {
	input   checkedInput
	nodes   string
	targets bool
	timeout time.Duration
	threads int
}

func newGraphsCommand() *cobra.Command {
	o := graphsOptions{nodes: candidateNodes, timeout: infer.DefaultTimeout}
	cmd := &cobra.Command{
		Use:   "graphs FILE...",
		Short: "Print puzzles as graphs, for a model in another language",
		Long: `Print a line of JSON for each puzzle: "puzzle" and "variant" as eval --predictions
takes them; each variable's value in "givens" and "target", from 0, or -1 for none;
and its "graph", unless that is the graph of the line before.

A graph of cells has the board's "size", and the "peers" of each cell. A graph of
candidates has each candidate's "variable" and "says", the number that it adds to a
prediction, or -1; the candidates of all "units"; and how many of those are "exact".`,
		Example: `  sudokugnn graphs puzzles.csv --nodes cells
  sudokugnn graphs graph.col --colours 3`,
		Args: filesOfPuzzles,
		RunE: o.run,
	}
	o.input.addFlag(cmd)
	choiceFlag(cmd, &o.nodes, "nodes", "the nodes: a board's cells, or any puzzle's candidates and units", cellNodes, candidateNodes)
	cmd.Flags().BoolVar(&o.targets, "targets", true, "let exact search supply the solutions that a file lacks")
	durationFlag(cmd, &o.timeout, "timeout", "most time for one such search on variants, on problems and above 9x9")
	threadsFlag(cmd, &o.threads)
	return cmd
}

// example is a line of the output.
type example struct {
	Puzzle  string         `json:"puzzle"`
	Variant string         `json:"variant"`
	Givens  cover.Solution `json:"givens"`
	Target  cover.Solution `json:"target"`
	Graph   any            `json:"graph,omitempty"`

	record dataset.Record
	err    error
}

type cellGraph struct {
	Size  int     `json:"size"`
	Peers [][]int `json:"peers"`
}

type candidateGraph struct {
	Variable []cover.Variable `json:"variable"`
	Says     []int            `json:"says"`
	Units    [][]int32        `json:"units"`
	Exact    int              `json:"exact"`
}

func (o *graphsOptions) run(cmd *cobra.Command, files []string) error {
	if err := checkFiles(cmd, files); err != nil {
		return err
	}
	defer o.input.reportSkipped(cmd)
	records := func(yield func(example) bool) {
		o.input.records(cmd, files...)(func(record dataset.Record, err error) bool { return yield(example{record: record, err: err}) })
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	var previous *graph.Graph
	untargeted := 0
	for e := range parallel.Map(cmd.Context(), o.threads, records, parallel.Shared(o.fill)) {
		if g := e.record.Puzzle.Graph(); e.err == nil && (g == nil || g != previous) {
			previous = g
			e.Graph = o.graphOf(e.record)
		}
		if e.err == nil {
			e.err = words.WriteJSON(out, e)
		}
		if e.err != nil {
			return errors.Join(e.err, out.Flush())
		}
		if o.targets && slices.Contains(e.Target, -1) {
			untargeted++
		}
	}
	if untargeted > 0 {
		warnf(cmd, "search found no solution, and so no target, for %s", counted(untargeted, "puzzle"))
	}
	return cmp.Or(cmd.Context().Err(), out.Flush())
}

// fill adds all to an example but its graph.
func (o *graphsOptions) fill(ctx context.Context, e example) example {
	if e.err != nil {
		return e
	}
	if g := e.record.Puzzle.Graph(); o.nodes == cellNodes && (g == nil || g.Cages() > 0 || !g.HasOnlyUnitsAndCages()) {
		e.err = e.record.Fault(fmt.Errorf("a graph of cells cannot show this puzzle's rules: take %s as the nodes", candidateNodes))
		return e
	}
	puzzle := e.record.Task()
	e.Puzzle, e.Variant = eval.Identify(puzzle)
	p := puzzle.Problem()
	none := slices.Repeat(cover.Solution{-1}, p.Variables())
	e.Givens = slices.Clone(none)
	for v := range cover.Variable(p.Variables()) {
		if value, given := p.Given(v); given {
			e.Givens[v] = value
		}
	}
	if answer := e.record.Answer(); answer != nil {
		e.Target = answer.Values()
	} else if o.targets {
		e.Target, _, e.err = eval.Reference(ctx, puzzle, o.timeout)
	}
	if e.Target == nil {
		e.Target = none
	}
	return e
}

func (o *graphsOptions) graphOf(record dataset.Record) any {
	board := record.Puzzle.Graph()
	if o.nodes == cellNodes {
		g := cellGraph{Size: board.Size()}
		for cell := range board.Cells() {
			g.Peers = append(g.Peers, slices.Collect(board.Peers(cell)))
		}
		return g
	}
	p := record.Task().Problem()
	g := candidateGraph{Variable: []cover.Variable{}, Says: []int{}, Units: make([][]int32, p.Units()), Exact: p.ExactUnits()}
	for index := range p.Candidates() {
		c, says := p.Candidate(index), -1
		if board == nil {
			says = p.Option(index)
		} else if int(c.Variable) < board.Cells() {
			says = c.Value + 1
		}
		g.Variable, g.Says = append(g.Variable, c.Variable), append(g.Says, says)
	}
	for unit := range g.Units {
		g.Units[unit] = append([]int32{}, p.Members(unit)...)
	}
	return g
}
