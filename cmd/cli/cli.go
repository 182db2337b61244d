// Package cli is the whole command line. A program that registers a model of its
// own and then calls [Main] has every command for that model too.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn"
)

// Main runs the command in os.Args, and exits with its status.
func Main() {
	root := newRootCommand()
	rename(root, programName())
	os.Exit(execute(interruptible(), root))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   stockName,
		Short: "Train graph neural networks to solve Sudoku and other exact covers, and run them",
		Example: `  sudokugnn generate --count 1000 --out test.csv
  sudokugnn train --time 60s --out runs/first
  sudokugnn eval test.csv --checkpoint runs/first/best.safetensors --rounds 1024
  sudokugnn solve puzzle.txt --checkpoint runs/first/best.safetensors`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetHelpFunc(printHelp)
	root.AddCommand(
		newGenerateCommand(),
		newEvalCommand(),
		newCompareCommand(),
		newTrainCommand(),
		newSolveCommand(),
		newCountCommand(),
		newConvertCommand(),
		newGraphsCommand(),
		newMagicCommand(),
		newInspectCommand(),
		newPlotCommand(),
		newServeCommand(),
	)
	return root
}

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitUnanswered  = 3
	exitInterrupted = 130
)

// errUnanswered ends a command whose output already says which puzzles were
// invalid, unsolvable or given up.
var errUnanswered = errors.New("some puzzles have no answer")

// usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// execute runs the command line, reports its error and returns the exit status.
func execute(ctx context.Context, root *cobra.Command) int {
	checkBuiltIns(root)
	root.SetErr(messageWriter{root.ErrOrStderr()})
	// Whatever fails before a command's own work starts is wrong usage.
	started := false
	for _, cmd := range root.Commands() {
		warnOfRepeats(cmd)
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				if _, err := nn.Kernels(); err != nil {
					return err
				}
				return run(cmd, args)
			}
		}
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		// Cobra lays its suggestions for a mistyped command out on several lines.
		err = usagef("%s", strings.Join(strings.Fields(err.Error()), " "))
	}
	status := statusOf(err)
	switch status {
	case exitInterrupted:
		root.PrintErrf("%s: interrupted\n", root.Name())
	case exitUsage:
		printError(root, err)
		root.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
	case exitFailed:
		printError(root, err)
	}
	return status
}

// kernels names the kernels in use. No command starts unless they are known.
func kernels() string {
	name, _ := nn.Kernels()
	return name
}

func statusOf(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, errUnanswered):
		return exitUnanswered
	case errors.As(err, new(usageError)):
		return exitUsage
	}
	return exitFailed
}

// printError prints an error on one line, or each part of an [errors.Join] on its own.
func printError(root *cobra.Command, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		for _, part := range joined.Unwrap() {
			printError(root, part)
		}
		return
	}
	root.PrintErrf("%s: %v\n", root.Name(), err)
}

const (
	stockName  = "sudokugnn"
	modulePath = "github.com/sudokugnn/sudokugnn"
)

// version is set by the Makefile, through the linker.
var version string

// buildVersion is the version of this module, also inside a user's program.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || version != "" {
		return version
	}
	for _, module := range info.Deps {
		if module.Path == modulePath {
			return cmp.Or(module.Replace, module).Version
		}
	}
	return info.Main.Version
}

// programName is what help and advice call the program: a user's own goes by the name of its file.
func programName() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Path, modulePath+"/cmd/") {
		return stockName
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// rename gives the program another name, in its examples too.
func rename(root *cobra.Command, name string) {
	root.Use = name
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		cmd.Example = strings.ReplaceAll(cmd.Example, stockName+" ", name+" ")
	}
}
