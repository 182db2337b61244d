package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

// boundedInt is a flag that refuses numbers outside [low, high].
type boundedInt struct {
	value     *int
	low, high int
}

func (b boundedInt) String() string { return strconv.Itoa(*b.value) }
func (b boundedInt) Type() string   { return "int" }

func (b boundedInt) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < b.low || n > b.high {
		return fmt.Errorf("want a whole number from %d to %d", b.low, b.high)
	}
	*b.value = n
	return nil
}

// intFlag adds a bounded flag whose default is the present *value.
func intFlag(cmd *cobra.Command, value *int, name string, low, high int, usage string) {
	cmd.Flags().Var(boundedInt{value, low, high}, name, usage)
}

func threadsFlag(cmd *cobra.Command, threads *int) {
	intFlag(cmd, threads, "threads", 1, parallel.MaxThreads, "threads to use (default: all cores)")
}

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []string
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c choice[T]) Set(text string) error {
	if !slices.Contains(c.words, text) {
		return fmt.Errorf("want one of %s", strings.Join(c.words, ", "))
	}
	*c.value = T(text)
	return nil
}

// choiceFlag adds a flag, with shell completion, whose default is the present *value.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, word := range choices {
		words[i] = string(word)
	}
	cmd.Flags().Var(choice[T]{value, words}, name, usage)
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
