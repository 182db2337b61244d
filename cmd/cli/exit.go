package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn"
)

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
		err = usageError{err}
	}
	return reportError(cmd, err)
}

// reportError tells standard error how a command ended, and returns its exit status.
func reportError(cmd *cobra.Command, err error) int {
	root := cmd.Root()
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		root.PrintErrf("%s: interrupted\n", root.Name())
		return exitInterrupted
	case errors.Is(err, errUnanswered):
		return exitUnanswered
	case errors.As(err, new(usageError)):
		root.PrintErrf("%s: %v\nRun '%s --help' for usage.\n", root.Name(), err, cmd.CommandPath())
		return exitUsage
	default:
		root.PrintErrf("%s: %v\n", root.Name(), err)
		return exitFailed
	}
}
