package graph

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Shape is one piece of the drawing of a constraint: a line through Points, a disc or a text.
// Lengths are in cells, and points are x and y from the board's top left corner. A number beside
// the board lies up to one cell outside it. Colours are as in CSS, "#rrggbb", or empty for none.
type Shape struct {
	Points [][2]float64 `json:"points"`
	// A disc has a Radius, and a text has a Text that is Height high. Both are centred on their one point.
	Radius float64 `json:"radius,omitempty"`
	Text   string  `json:"text,omitempty"`
	Height float64 `json:"height,omitempty"`
	// Lines have round ends and corners.
	Width  float64 `json:"width,omitempty"`
	Dashed bool    `json:"dashed,omitempty"`
	Stroke string  `json:"stroke,omitempty"`
	Fill   string  `json:"fill,omitempty"`
	// Over is set for the small marks that go over the lines of the grid.
	Over bool `json:"over,omitempty"`
}

// Shapes draws the constraints as setters do. A rule of the whole board has no shapes.
// A number beside the board may stand at either end of its line of cells. It stands before the
// first cell of its term, or before the last if written has that term with its cells backwards.
func (g *Graph) Shapes(written string) []Shape {
	p := pen{size: g.size, written: strings.Fields(written), taken: map[point]bool{}, marks: map[point][]mark{}}
	for _, c := range g.constraints {
		if c.rule.name == "sandwich" { // it has no other way to be drawn, so it chooses first
			p.taken[p.before(p.ends(c)[0])] = true
		}
	}
	for _, c := range g.constraints {
		if c.rule.draw != nil {
			c.rule.draw(&p, c)
		}
	}
	p.spreadMarks()
	return p.shapes
}

const (
	white, grey, slate, black = "#ffffff", "#bcbfc4", "#70757d", "#1c1e21"
	green, purple, blue       = "#7fd488", "#dba6ee", "#8cc8f2"
	ringRadius                = 0.4
)

type point [2]float64

func (a point) plus(x, y float64) point { return point{a[0] + x, a[1] + y} }

// toward returns the point at some length from a on the way to b, turned about a by an angle.
func (a point) toward(b point, length, angle float64) point {
	sin, cos := math.Sincos(math.Atan2(b[1]-a[1], b[0]-a[0]) + angle)
	return a.plus(length*cos, length*sin)
}

// pen collects shapes.
type pen struct {
	size    int
	shapes  []Shape
	written []string
	taken   map[point]bool // the places beside the board that have a number
	marks   map[point][]mark
}

// mark is a dot, a letter or a label: the shapes from one index up to another.
type mark struct {
	from, to int
	width    float64
}

// mark draws something small that may have to share its place.
func (p *pen) mark(at point, width float64, draw func()) {
	from := len(p.shapes)
	draw()
	p.marks[at] = append(p.marks[at], mark{from, len(p.shapes), width})
}

// spreadMarks puts the marks that share a place side by side, along the border if they are on one.
func (p *pen) spreadMarks() {
	for at, marks := range p.marks {
		axis, shift := 0, 0.0
		if at[0] == math.Trunc(at[0]) && at[1] != math.Trunc(at[1]) {
			axis = 1
		}
		for _, m := range marks {
			shift -= m.width / 2
		}
		for _, m := range marks {
			for _, shape := range p.shapes[m.from:m.to] {
				for i := range shape.Points {
					shape.Points[i][axis] = rounded(shape.Points[i][axis] + shift + m.width/2)
				}
			}
			shift += m.width
		}
	}
}

func rounded(length float64) float64 { return math.Round(1000*length) / 1000 }

// ends returns the cells of a straight line from either end, the one that its setter chose first.
func (p *pen) ends(c *Constraint) [2][]int {
	backwards := *c
	backwards.cells = reversed(c.cells)
	if slices.Contains(p.written, backwards.String()) {
		return [2][]int{backwards.cells, c.cells}
	}
	return [2][]int{c.cells, backwards.cells}
}

func (p *pen) add(shape Shape, points ...point) {
	for _, at := range points {
		shape.Points = append(shape.Points, [2]float64{rounded(at[0]), rounded(at[1])})
	}
	p.shapes = append(p.shapes, shape)
}

func (p *pen) centre(cell int) point {
	return point{float64(cell%p.size) + 0.5, float64(cell/p.size) + 0.5}
}

func (p *pen) centres(cells []int) (points []point) {
	for _, cell := range cells {
		points = append(points, p.centre(cell))
	}
	return points
}

// between is the middle of some cells.
func (p *pen) between(cells []int) (middle point) {
	for _, at := range p.centres(cells) {
		middle = middle.plus(at[0]/float64(len(cells)), at[1]/float64(len(cells)))
	}
	return middle
}

// before is the place outside the board from which a straight line of cells starts.
func (p *pen) before(cells []int) point {
	first, second := p.centre(cells[0]), p.centre(cells[1])
	return first.plus(first[0]-second[0], first[1]-second[1])
}

func (p *pen) isOutside(at point) bool {
	return min(at[0], at[1]) < 0 || max(at[0], at[1]) > float64(p.size)
}

func (p *pen) sideBySide(cells []int) bool {
	return len(cells) == 2 && distance(cells[0]/p.size, cells[1]/p.size)+distance(cells[0]%p.size, cells[1]%p.size) == 1
}

func (p *pen) each(c *Constraint, draw func(centre point)) {
	for _, at := range p.centres(c.cells) {
		draw(at)
	}
}

func (p *pen) line(points []point, width float64, colour string) {
	p.add(Shape{Width: width, Stroke: colour}, points...)
}

func (p *pen) path(cells []int, width float64, colour string) {
	if len(cells) == 1 {
		p.disc(p.centre(cells[0]), width, colour, "")
		return
	}
	p.line(p.centres(cells), width, colour)
}

// disc goes over the grid if it has a rim.
func (p *pen) disc(at point, radius float64, fill, rim string) {
	p.add(Shape{Radius: radius, Fill: fill, Stroke: rim, Width: 0.025, Over: rim != ""}, at)
}

func (p *pen) square(at point, half float64, fill string) {
	p.add(Shape{Fill: fill}, at.plus(-half, -half), at.plus(half, -half), at.plus(half, half), at.plus(-half, half))
}

func (p *pen) text(at point, height float64, text string) {
	p.add(Shape{Text: text, Height: height, Fill: black, Over: true}, at)
}

// label is a text that may have to share its place.
func (p *pen) label(at point, height float64, text string) {
	p.mark(at, 0.6*height*float64(utf8.RuneCountInString(text))+0.08, func() { p.text(at, height, text) })
}

func (p *pen) ring(cell int) {
	p.add(Shape{Radius: ringRadius, Width: 0.05, Stroke: slate}, p.centre(cell))
}

// fromRing returns a line through cells that starts at the ring round the first.
func (p *pen) fromRing(cells []int) []point {
	points := p.centres(cells)
	points[0] = points[0].toward(points[1], ringRadius, 0)
	return points
}

func (p *pen) arrow(points []point) {
	tip, from := points[len(points)-1], points[len(points)-2]
	p.line(points, 0.05, slate)
	p.line([]point{tip.toward(from, 0.2, 0.7), tip, tip.toward(from, 0.2, -0.7)}, 0.05, slate)
}

// dots puts a dot between each cell and the next. A thin line joins two that share no side.
func (p *pen) dots(c *Constraint, fill string) {
	for _, pair := range c.pairs {
		if !p.sideBySide(pair[:]) {
			p.path(pair[:], 0.025, slate)
		}
		at := p.between(pair[:])
		p.mark(at, 0.3, func() { p.disc(at, 0.11, fill, black) })
	}
}

// outline draws a dashed border inside some cells, with a label in the first. Thin lines join its pieces.
func (p *pen) outline(cells []int, label string) {
	const inset = 0.14
	for i, cell := range cells {
		row, col, at := cell/p.size, cell%p.size, p.centre(cell)
		has := func(right, down int) bool {
			return col+right >= 0 && col+right < p.size && slices.Contains(cells, (row+down)*p.size+col+right)
		}
		for _, out := range sides {
			if has(out[0], out[1]) {
				continue
			}
			// A side stops short at an outer corner, and reaches into the next cell at an inner one.
			end := func(right, down int) point {
				reach := 0.5
				if !has(right, down) {
					reach -= inset
				} else if has(right+out[0], down+out[1]) {
					reach += inset
				}
				return at.plus(float64(out[0])*(0.5-inset)+float64(right)*reach, float64(out[1])*(0.5-inset)+float64(down)*reach)
			}
			p.add(Shape{Width: 0.02, Stroke: slate, Dashed: true}, end(out[1], out[0]), end(-out[1], -out[0]))
		}
		if i > 0 && !slices.Contains(p.pieceOf(cells, cells[i-1]), cell) {
			p.add(Shape{Width: 0.02, Stroke: grey, Dashed: true}, p.centre(cells[i-1]), at)
		}
	}
	if label != "" {
		p.label(p.centre(cells[0]).plus(0, -0.27), 0.2, label)
	}
}

// pieceOf returns those of cells that a chain of shared sides joins to one of them.
func (p *pen) pieceOf(cells []int, cell int) []int {
	piece := []int{cell}
	for i := 0; i < len(piece); i++ {
		for _, other := range cells {
			if p.sideBySide([]int{piece[i], other}) && !slices.Contains(piece, other) {
				piece = append(piece, other)
			}
		}
	}
	return piece
}

// isWholeDiagonal reports whether cells, in row order, run diagonally from one edge of the board to another.
func (p *pen) isWholeDiagonal(cells []int) bool {
	if len(cells) < 2 || !p.isOutside(p.before(cells)) || !p.isOutside(p.before(reversed(cells))) {
		return false
	}
	across := cells[1]%p.size - cells[0]%p.size
	for i, cell := range cells[1:] {
		if cell/p.size != cells[i]/p.size+1 || cell%p.size != cells[i]%p.size+across {
			return false
		}
	}
	return distance(across, 0) == 1
}

func drawSum(p *pen, c *Constraint) {
	if isXV(c) && p.sideBySide(c.cells) {
		at := p.between(c.cells)
		p.mark(at, 0.32, func() {
			p.disc(at, 0.15, white, white)
			p.text(at, 0.3, map[int]string{5: "V", 10: "X"}[c.number])
		})
		return
	}
	for _, cells := range p.ends(c) {
		if !p.isWholeDiagonal(c.cells) || p.taken[p.before(cells)] {
			continue
		}
		at, first := p.before(cells), p.centre(cells[0])
		p.taken[at] = true
		p.text(at, 0.34, c.valueText())
		p.arrow([]point{at.toward(first, 0.32, 0), at.toward(first, 0.64, 0)})
		return
	}
	p.outline(c.cells, "Σ"+c.valueText())
}

// drawThermo draws two cells of a Latin square as Futoshiki does, with a sign.
func drawThermo(p *pen, c *Constraint) {
	if c.graph.regionOf != nil || !p.sideBySide(c.cells) {
		p.disc(p.centre(c.cells[0]), 0.36, grey, "")
		p.path(c.cells, 0.26, grey)
		return
	}
	tip, greater := p.between(c.cells).toward(p.centre(c.cells[0]), 0.09, 0), p.centre(c.cells[1])
	p.mark(p.between(c.cells), 0.32, func() {
		p.add(Shape{Width: 0.045, Stroke: black, Over: true}, tip.toward(greater, 0.22, 0.6), tip, tip.toward(greater, 0.22, -0.6))
	})
}

func drawQuad(p *pen, c *Constraint) {
	first, digits := c.cells[0], c.valueText()
	if !slices.Equal(c.cells, []int{first, first + 1, first + p.size, first + p.size + 1}) || (first+1)%p.size == 0 {
		p.outline(c.cells, "has "+digits)
		return
	}
	at := p.between(c.cells)
	p.mark(at, 0.52, func() {
		p.disc(at, 0.25, white, black)
		if len(digits) <= 2 {
			p.text(at, 0.22, digits)
			return
		}
		p.text(at.plus(0, -0.095), 0.2, digits[:2])
		p.text(at.plus(0, 0.095), 0.2, digits[2:])
	})
}
