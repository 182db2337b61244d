// Command sudokugnn generates Sudoku puzzles, trains graph neural networks on
// them, and solves with those networks or by exact search.
package main

import "github.com/sudokugnn/sudokugnn/cmd/cli"

func main() { cli.Main() }
