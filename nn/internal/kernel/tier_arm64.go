//go:build !purego

package kernel

// supported has nothing to ask: Go itself needs NEON on arm64.
func supported() []*tier { return []*tier{&plain, &neon} }
