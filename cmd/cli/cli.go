// Package cli is the whole command line. A program that registers a model of its
// own and then calls [Main] has every command for that model too.
package cli

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// Main runs the command in os.Args, and exits with its status.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop; a second one ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "sudokugnn",
		Short:         "Train graph neural networks to solve Sudoku, and run them",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		newGenerateCommand(),
		newEvalCommand(),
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

// version is set by the Makefile, through the linker.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
