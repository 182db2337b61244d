package problems

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/sudokugnn/sudokugnn/graph/cover"
)

// colouring is the problem of giving neighbours different colours. Vertex v is variable v,
// its value is its colour, and each edge is an at-most-one unit for each colour.
type colouring struct {
	cover.Builder
	vertices, colours int
	loops             int
	edges             map[[2]int]bool
}

// CheckGraph refuses a size that is past the limits.
func CheckGraph(vertices, edges, colours int) error {
	if vertices > cover.MaxCandidates/colours {
		return fmt.Errorf("%w: %d vertices in %d colours are more than %d options", cover.ErrTooLarge, vertices, colours, cover.MaxCandidates)
	}
	if edges > cover.MaxJoins/(2*colours) {
		return fmt.Errorf("%w: %d edges in %d colours are more than %d joins", cover.ErrTooLarge, edges, colours, cover.MaxJoins)
	}
	return nil
}

func newColouring(vertices, colours int) *colouring {
	c := &colouring{vertices: vertices, colours: colours, edges: map[[2]int]bool{}}
	for range vertices {
		c.Variable(colours)
	}
	return c
}

// join adds an edge, unless it is a loop or is there already. Vertices count from 0.
func (c *colouring) join(u, v int) {
	if edge := [2]int{min(u, v), max(u, v)}; u != v && !c.edges[edge] {
		c.edges[edge] = true
		c.Different(cover.Variable(u), cover.Variable(v))
	}
}

// ReadGraph reads a DIMACS graph as the problem of colouring it, and returns the line of its start or
// of its fault. Repeated edges count once and loops are left out, as the published sets need.
func ReadGraph(r io.Reader, name string, colours int) (p Problem, line int, err error) {
	var graph *colouring
	var stated, listed int
	p = Problem{Name: name, Colours: colours}
	for number, words := range linesOf(r, 'c', &err) {
		switch kind := string(words[0]); {
		case kind == "p" && graph != nil:
			err = errors.New("a second p line: a file holds one graph")
		case kind == "p":
			line = number
			graph, stated, err = startGraph(words, colours)
		case kind == "e" && graph == nil:
			err = errors.New("an edge comes before the line p edge VERTICES EDGES")
		case kind == "e":
			err, listed = graph.readEdge(words), listed+1
		case kind == "n":
			err = errors.New("an n line gives a vertex a weight, and weights are not supported")
		default:
			err = fmt.Errorf("a line of a DIMACS graph starts with c, p or e, and not with %.40q", kind)
		}
		if err != nil {
			return p, number, err
		}
	}
	switch {
	case err != nil:
	case graph == nil:
		err = errors.New("there is no line p edge VERTICES EDGES")
	case listed < stated:
		err = fmt.Errorf("the p line states %d edges, but only %d follow: if the file is not cut short, write %[2]d in that line", stated, listed)
	case listed > stated && len(graph.edges)+graph.loops < stated: // each edge is listed both ways
		err = fmt.Errorf("the p line states %d edges, but only %d different ones follow: is the file cut short?", stated, len(graph.edges))
	default:
		p.Loops = graph.loops
		p.Cover, err = graph.Problem()
	}
	return p, max(line, 1), err
}

func startGraph(words [][]byte, colours int) (graph *colouring, edges int, err error) {
	if len(words) > 1 && string(words[1]) == "cnf" {
		return nil, 0, errors.New("this is a formula in CNF, which is not read: only a DIMACS graph is")
	}
	if colours < 1 {
		return nil, 0, errors.New("a graph needs a number of colours: give it with --colours")
	}
	vertices, edges := -1, -1
	if len(words) == 4 && slices.Contains([]string{"edge", "edges", "col"}, string(words[1])) {
		vertices, edges = natural(words[2]), natural(words[3])
	}
	if vertices < 1 || edges < 0 {
		return nil, 0, fmt.Errorf("want p edge VERTICES EDGES, with at least one vertex, and not %.60q", bytes.Join(words, []byte(" ")))
	}
	if CheckGraph(vertices, edges/2, colours) != nil { // each edge may be counted both ways
		return nil, 0, CheckGraph(vertices, edges, colours)
	}
	return newColouring(vertices, colours), edges, nil
}

func (c *colouring) readEdge(words [][]byte) error {
	if len(words) == 4 && natural(words[3]) >= 0 {
		return errors.New("the edge has a weight, and weights are not supported")
	}
	if len(words) != 3 || natural(words[1]) < 0 || natural(words[2]) < 0 {
		return fmt.Errorf("want e and two vertices, and not %.60q", bytes.Join(words, []byte(" ")))
	}
	u, v := natural(words[1]), natural(words[2])
	if min(u, v) < 1 || max(u, v) > c.vertices {
		return fmt.Errorf("the edge joins %d and %d, but the vertices are numbered from 1 to %d", u, v, c.vertices)
	}
	if u == v {
		c.loops++
	}
	c.join(u-1, v-1)
	return CheckGraph(c.vertices, len(c.edges), c.colours)
}

// natural reads a whole number that is not negative, or returns -1.
func natural(word []byte) int {
	n, err := strconv.Atoi(string(word))
	if err != nil {
		return -1
	}
	return max(n, -1)
}
