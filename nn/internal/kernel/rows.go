package kernel

import "math"

// Dot sets dst[i] to the dot product of row i of x with v.
func Dot(dst []float32, x Matrix, v []float32) {
	require(x.is(len(dst), len(v)))
	forWidth(x.Cols).dot(dst, x.Data, v, x.Rows, x.Cols)
}

func dotPlain(dst, x, v []float32, rows, width int) {
	for i := range rows {
		dst[i] = inner(x[i*width:][:width], v)
	}
}

func inner(a, b []float32) (sum float32) {
	for j, value := range a {
		sum += value * b[j]
	}
	return sum
}

// Gate sets each row of dst to relu(left) * right, the two halves of that row of z.
func Gate(dst, z Matrix) {
	require(z.is(dst.Rows, 2*dst.Cols) && dst.is(z.Rows, z.Cols/2))
	forWidth(dst.Cols).gate(dst.Data, z.Data, dst.Rows, dst.Cols)
}

func gatePlain(dst, z []float32, rows, width int) {
	for i := range rows {
		left, right := z[2*i*width:], z[(2*i+1)*width:]
		for j := range width {
			dst[i*width+j] = max(left[j], 0) * right[j]
		}
	}
}

// GateBack sets the gradient dz from the gradient of Gate's result.
func GateBack(dz, dDst, z Matrix) {
	require(z.is(dDst.Rows, 2*dDst.Cols) && dz.is(z.Rows, z.Cols) && dDst.is(z.Rows, z.Cols/2))
	forWidth(dDst.Cols).gateBack(dz.Data, dDst.Data, z.Data, dDst.Rows, dDst.Cols)
}

func gateBackPlain(dz, dDst, z []float32, rows, width int) {
	for i := range rows {
		for j, d := range dDst[i*width:][:width] {
			left, right := 2*i*width+j, (2*i+1)*width+j
			dz[left], dz[right] = 0, 0
			if z[left] > 0 {
				dz[left], dz[right] = d*z[right], d*z[left]
			}
		}
	}
}

const normEpsilon = 1e-5

// Norm scales each row of x to a root mean square of 1, and keeps the factors in scale.
func Norm(x Matrix, scale []float32) {
	require(x.is(len(scale), x.Cols))
	forWidth(x.Cols).norm(x.Data, scale, x.Rows, x.Cols)
}

func normPlain(x, scale []float32, rows, width int) {
	for i := range rows {
		row := x[i*width:][:width]
		scale[i] = float32(1 / math.Sqrt(float64(inner(row, row)/float32(width)+normEpsilon)))
		for j := range row {
			row[j] *= scale[i]
		}
	}
}

// NormBack sets the gradient dx from the gradient dy of Norm's result y.
func NormBack(dx, dy, y Matrix, scale []float32) {
	require(y.is(len(scale), y.Cols) && dy.is(y.Rows, y.Cols) && dx.is(y.Rows, y.Cols))
	forWidth(y.Cols).normBack(dx.Data, dy.Data, y.Data, scale, y.Rows, y.Cols)
}

func normBackPlain(dx, dy, y, scale []float32, rows, width int) {
	for i := range rows {
		along := inner(dy[i*width:][:width], y[i*width:]) / float32(width)
		for j := i * width; j < (i+1)*width; j++ {
			dx[j] = scale[i] * (dy[j] - along*y[j])
		}
	}
}
