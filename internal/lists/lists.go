// Package lists keeps many short lists end to end, in the form known as compressed sparse rows.
package lists

// Of holds list i in Items[Starts[i]:Starts[i+1]]. The zero value has no list.
type Of[T ~int32 | ~uint32] struct {
	Starts []int32
	Items  []T
}

// Len is the number of lists.
func (l *Of[T]) Len() int { return max(len(l.Starts)-1, 0) }

// At returns a list. To append to it does not touch the next.
func (l *Of[T]) At(i int) []T {
	end := l.Starts[i+1]
	return l.Items[l.Starts[i]:end:end]
}

// Add ends a list with these items. It begins with any that were appended to Items since the last one.
func (l *Of[T]) Add(items ...T) {
	if l.Starts == nil {
		l.Starts = []int32{0}
	}
	l.Items = append(l.Items, items...)
	l.Starts = append(l.Starts, int32(len(l.Items)))
}

// Drop removes the last list.
func (l *Of[T]) Drop() {
	last := l.Len() - 1
	l.Starts, l.Items = l.Starts[:last+1], l.Items[:l.Starts[last]]
}

// Transposed returns, for each of n items, the lists that hold it, in ascending order.
func (l *Of[T]) Transposed(n int) Of[int32] { return transposed[int32](l, n, 1, 0) }

// Places is [Of.Transposed] for lists of up to width items. In place of a list it has list*width + position.
func Places[P, T ~int32 | ~uint32](l *Of[T], n int, width P) Of[P] { return transposed(l, n, width, 1) }

func transposed[P, T ~int32 | ~uint32](l *Of[T], n int, perList, perPosition P) Of[P] {
	starts, items := make([]int32, n+2), make([]P, len(l.Items))
	for _, item := range l.Items {
		starts[item+2]++
	}
	for i := range n {
		starts[i+2] += starts[i+1]
	}
	// Filling moves each start on to the next one's place.
	for list := range l.Len() {
		for position, item := range l.At(list) {
			items[starts[item+1]] = P(list)*perList + P(position)*perPosition
			starts[item+1]++
		}
	}
	return Of[P]{starts[:n+1], items}
}
