package engine

import "testing"

func TestAFullQueueForgetsItsWorst(t *testing.T) {
	const stateBytes = 2 << 20
	q := newQueue(stateBytes)
	for i := range 1000 {
		q.push(choice{score: float64(i * 7 % 1000)})
	}
	if kept := len(q.choices); kept < 2 || kept*stateBytes > queueBytes {
		t.Fatalf("%d states are kept", kept)
	}
	for want := 999.0; len(q.choices) > 0; want-- {
		if got, _ := q.pop(); got.score != want {
			t.Fatalf("got %v, want %v", got.score, want)
		}
	}
}
