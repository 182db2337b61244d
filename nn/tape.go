package nn

import (
	"reflect"
	"slices"

	"gorgonia.org/gorgonia"
)

// newTape compiles a graph for gorgonia's tape machine, and returns two ways to
// run it: RunAll, and one that stays on the caller's thread where it can.
//
// RunAll locks its thread and starts a goroutine, so each run goes to another
// thread and back. With all cores busy, that costs a fifth of a training step.
// The machine's Run does neither, but the instructions that it takes are unexported.
func newTape(g *gorgonia.ExprGraph) (inPlace, plain func() error) {
	machine := gorgonia.NewTapeMachine(g)
	plain = func() error {
		machine.Reset()
		return machine.RunAll()
	}
	run := boundTo(machine.Run, reflect.ValueOf(machine.Prog()).Elem().FieldByName("instructions"))
	// Run wants a value from every node, and a statement such as Read has none.
	isStatement := func(node *gorgonia.Node) bool { return node.Type() == nil }
	if run == nil || slices.ContainsFunc(g.AllNodes(), isStatement) {
		return plain, plain
	}
	return func() error {
		machine.Reset()
		return run()
	}, plain
}

// boundTo returns a call of f with an unexported field, or nil if another version
// of gorgonia has no such field of that type.
func boundTo[T any](f func(T) error, field reflect.Value) func() error {
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		return nil
	}
	argument := *(*T)(field.Addr().UnsafePointer())
	return func() error { return f(argument) }
}
