package kernel

// Units are the four distinct rows of a table to which one node is joined.
// They are trusted to lie within the table: checking them on every call would
// cost as much as the work.
type Units = [4]int32

// Pool adds weight[i] times row i of x to each of that node's rows of sums.
func Pool(sums, x Matrix, weight []float32, units []Units) {
	require(x.is(len(units), sums.Cols) && len(weight) == x.Rows)
	forWidth(x.Cols).pool(sums.Data, x.Data, weight, units, x.Cols)
}

func poolPlain(sums, x, weight []float32, units []Units, width int) {
	for i, joined := range units {
		for _, unit := range joined {
			addScaledPlain(sums[int(unit)*width:], x[i*width:][:width], weight[i])
		}
	}
}

// PoolBack adds to the gradients dx and dWeight, from the gradient of Pool's sums.
func PoolBack(dx Matrix, dWeight []float32, dSums, x Matrix, weight []float32, units []Units) {
	require(x.is(len(units), dSums.Cols) && dx.is(x.Rows, x.Cols) && len(weight) == x.Rows && len(dWeight) == x.Rows)
	forWidth(x.Cols).poolBack(dx.Data, dWeight, dSums.Data, x.Data, weight, units, x.Cols)
}

func poolBackPlain(dx, dWeight, dSums, x, weight []float32, units []Units, width int) {
	for i, joined := range units {
		for _, unit := range joined {
			dSum := dSums[int(unit)*width:][:width]
			addScaledPlain(dx[i*width:], dSum, weight[i])
			dWeight[i] += inner(dSum, x[i*width:])
		}
	}
}

// Spread sets row i of dst to the sum of that node's rows of messages, plus row
// i of inputs times weights. A node has two inputs.
func Spread(dst, messages, inputs, weights Matrix, units []Units) {
	require(dst.is(len(units), messages.Cols) && inputs.is(dst.Rows, 2) && weights.is(2, dst.Cols))
	forWidth(dst.Cols).spread(dst.Data, messages.Data, inputs.Data, weights.Data, units, dst.Cols)
}

func spreadPlain(dst, messages, inputs, weights []float32, units []Units, width int) {
	for i, joined := range units {
		row := dst[i*width:][:width]
		for j := range row {
			row[j] = inputs[2*i]*weights[j] + inputs[2*i+1]*weights[width+j]
		}
		for _, unit := range joined {
			addScaledPlain(row, messages[int(unit)*width:][:width], 1)
		}
	}
}

// SpreadBack adds to the gradient of the messages, from the gradient of Spread's result.
func SpreadBack(dMessages, dDst Matrix, units []Units) {
	require(dDst.is(len(units), dMessages.Cols))
	forWidth(dDst.Cols).spreadBack(dMessages.Data, dDst.Data, units, dDst.Cols)
}

func spreadBackPlain(dMessages, dDst []float32, units []Units, width int) {
	for i, joined := range units {
		for _, unit := range joined {
			addScaledPlain(dMessages[int(unit)*width:], dDst[i*width:][:width], 1)
		}
	}
}
