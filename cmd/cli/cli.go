// Package cli is the whole command line. A program that registers a model of its
// own and then calls [Main] has every command for that model too.
package cli

import (
	"os"

	"github.com/spf13/cobra"
)

// Main runs the command in os.Args, and exits with its status.
func Main() {
	root := newRootCommand()
	rename(root, programName())
	os.Exit(execute(interruptible(root.Name()), root))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           stockName,
		Short:         "Train graph neural networks to solve Sudoku, and run them",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		newGenerateCommand(),
		newEvalCommand(),
		newCompareCommand(),
		newTrainCommand(),
		newSolveCommand(),
		newCountCommand(),
		newMagicCommand(),
		newInspectCommand(),
		newPlotCommand(),
		newServeCommand(),
	)
	return root
}
