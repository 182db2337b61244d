//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		best = &avx2
	}
}

var avx2 = tier{
	multiply: multiplyAVX2, exp: expAVX2, addScaled: addScaledAVX2, relu: reluAVX2, reluBack: reluBackAVX2,
	dot: dotAVX2, pool: poolAVX2, poolBack: poolBackAVX2, spread: spreadAVX2, spreadBack: spreadBackAVX2,
	gate: gateAVX2, gateBack: gateBackAVX2, norm: normAVX2, normBack: normBackAVX2,
}

// A tile of a product is 6 rows by 16 columns: 12 of the 16 vector registers.
const (
	tileRows = 6
	tileCols = 2 * lanes
)

type tileFunc func(c, base, a, b *float32, width, baseRow, aRow, aStep, depth, tiles, cols int)

// The tile kernels, by their number of rows.
var (
	wholeTiles  = [tileRows + 1]tileFunc{nil, tile1, tile2, tile3, tile4, tile5, tile6}
	narrowTiles = [tileRows + 1]tileFunc{nil, narrowTile1, narrowTile2, narrowTile3, narrowTile4, narrowTile5, narrowTile6}
)

func multiplyAVX2(p product) {
	tall, rest := p.c.Rows/tileRows, p.c.Rows%tileRows
	// A tile of under 4 rows waits on its own additions, so 6+2 rows go as 4+4.
	if tall > 0 && (rest == 1 || rest == 2) {
		p.strip(0, tileRows, tall-1)
		p.strip((tall-1)*tileRows, 4, 1)
		p.strip((tall-1)*tileRows+4, rest+2, 1)
		return
	}
	p.strip(0, tileRows, tall)
	p.strip(tall*tileRows, rest, 1)
}

// strip computes tiles times height rows of the product, starting at row.
func (p *product) strip(row, height, tiles int) {
	if height == 0 || tiles == 0 {
		return
	}
	width := p.c.Cols
	for col := 0; col < width; col += tileCols {
		tile := wholeTiles[height]
		if width-col < tileCols {
			tile = narrowTiles[height]
		}
		var base *float32
		if p.base != nil {
			base = &p.base[row*p.baseRow+col]
		}
		tile(&p.c.Data[row*width+col], base, &p.a[row*p.aRow], &p.b[col],
			width, p.baseRow, p.aRow, p.aStep, p.depth, tiles, width-col)
	}
}
