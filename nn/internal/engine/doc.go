// Package engine holds the ways to solve a puzzle, for nn/infer and nn/lite
// alike. It knows a model only as a [Network], and does not link gorgonia.
package engine
