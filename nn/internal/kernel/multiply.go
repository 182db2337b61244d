package kernel

// Mul sets c = a b.
func Mul(c, a, b Matrix) { MulAdd(c, Matrix{}, a, b) }

// MulAdd sets c = base + a b. The base may be c itself, or one row that is
// added to every row.
func MulAdd(c, base, a, b Matrix) {
	require(a.is(c.Rows, b.Rows) && b.is(a.Cols, c.Cols) && c.is(a.Rows, b.Cols))
	p := product{c: c, base: base.Data, a: a.Data, b: b.Data, depth: a.Cols, aRow: a.Cols, aStep: 1}
	if base.Data != nil && !base.is(1, c.Cols) {
		require(base.is(c.Rows, c.Cols))
		p.baseRow = c.Cols
	}
	p.compute()
}

// AddOuter adds aᵀ b to c: the gradient of c in b = a c.
func AddOuter(c, a, b Matrix) {
	require(a.is(b.Rows, c.Rows) && b.is(a.Rows, c.Cols) && c.is(a.Cols, b.Cols))
	p := product{c: c, base: c.Data, baseRow: c.Cols, a: a.Data, b: b.Data, depth: a.Rows, aRow: 1, aStep: a.Cols}
	p.compute()
}

// product is c[i][j] = base[i*baseRow+j] + Σk a[i*aRow+k*aStep] b[k][j], for k
// below depth. A nil base is zero.
type product struct {
	c                           Matrix
	base, a, b                  []float32
	baseRow, aRow, aStep, depth int
}

const tallestTile, widestTile = 6, 64

// tile computes the product on a stack of tiles, each so many columns wide.
// The depth and the number of tiles are at least 1.
type tile struct {
	columns int
	compute func(c, base, a, b *float32, width, baseRow, aRow, aStep, depth, tiles int)
}

var zeros [widestTile]float32

func (p *product) compute() {
	if best == &plain || p.depth == 0 {
		multiplyPlain(p)
		return
	}
	tall, rest := p.c.Rows/tallestTile, p.c.Rows%tallestTile
	// A low tile waits on its own additions, so 6+2 rows go as 4+4.
	if tall > 0 && (rest == 1 || rest == 2) {
		p.strip(0, tallestTile, tall-1)
		p.strip((tall-1)*tallestTile, 4, 1)
		p.strip((tall-1)*tallestTile+4, rest+2, 1)
		return
	}
	p.strip(0, tallestTile, tall)
	p.strip(tall*tallestTile, rest, 1)
}

// strip computes count times height rows of the product, starting at row.
func (p *product) strip(row, height, count int) {
	if count == 0 {
		return
	}
	width, column := p.c.Cols, 0
	for _, t := range best.tiles[height] {
		for ; column+t.columns <= width; column += t.columns {
			base := &zeros[0]
			if p.base != nil {
				base = &p.base[row*p.baseRow+column]
			}
			t.compute(&p.c.Data[row*width+column], base, &p.a[row*p.aRow], &p.b[column], width, p.baseRow, p.aRow, p.aStep, p.depth, count)
		}
	}
}
