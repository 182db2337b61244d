package infer

import "testing"

// States grow after a restart, so a queue must go by each one's own size.
func TestAFullQueueForgetsItsWorst(t *testing.T) {
	var q queue
	for i := range 1000 {
		q.push(choice{score: float64(i * 7 % 1000), bytes: (1 + i) << 11})
		held := 0
		for _, c := range q.choices {
			held += c.bytes
		}
		if held > queueBytes {
			t.Fatalf("%d bytes are kept", held)
		}
	}
	for want := 999.0; want > 980; want-- {
		if got, _ := q.pop(); got.score != want {
			t.Fatalf("got %v, want %v", got.score, want)
		}
	}
}
