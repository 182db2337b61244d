// Package plots draws training runs, solved boards and evaluations, with gonum/plot.
//
// Each function returns a [Figure], which is saved as PNG or SVG by the
// extension of its path. Nothing in a figure is told by colour alone.
package plots
