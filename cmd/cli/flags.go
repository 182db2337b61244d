package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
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

// seedValue is a decimal flag. Job arrays pad their numbers with zeros, which pflag would read as octal.
type seedValue struct{ seed *uint64 }

func (v seedValue) String() string { return strconv.FormatUint(*v.seed, 10) }
func (v seedValue) Type() string   { return "uint" }

func (v seedValue) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return fmt.Errorf("want a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	*v.seed = seed
	return nil
}

func seedFlag(cmd *cobra.Command, seed *uint64, usage string) {
	cmd.Flags().Var(seedValue{seed}, "seed", usage)
}

// positiveDuration is a flag that takes a time above 0.
type positiveDuration struct{ value *time.Duration }

func (d positiveDuration) Type() string { return "duration" }

func (d positiveDuration) String() string {
	if *d.value == 0 {
		return ""
	}
	return d.value.String()
}

func (d positiveDuration) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errors.New("want a positive time with its unit, such as 30s or 5m")
	}
	*d.value = value
	return nil
}

// durationFlag adds a flag whose default is the present *value.
func durationFlag(cmd *cobra.Command, value *time.Duration, name, usage string) {
	cmd.Flags().Var(positiveDuration{value}, name, usage)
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

// shardValue is a flag of the form I/N.
type shardValue struct{ shard *dataset.Shard }

func (shardValue) Type() string { return "I/N" }

func (v shardValue) String() string {
	if v.shard.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", v.shard.Index, v.shard.Count)
}

func (v shardValue) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("want I/N with I from 1 to N, such as 2/8")
	}
	*v.shard = dataset.Shard{Index: index, Count: count}
	return nil
}

func shardFlag(cmd *cobra.Command, shard *dataset.Shard) {
	cmd.Flags().Var(shardValue{shard}, "shard", "do only part I of N: puzzles I, I+N, I+2N and so on")
}

// optionalPath is a flag that names a file. An empty name, as an unset shell
// variable gives, counts as no flag and gets a warning.
type optionalPath struct {
	path *string
	cmd  *cobra.Command
	name string
}

func (p optionalPath) String() string { return *p.path }
func (p optionalPath) Type() string   { return "FILE" }

func (p optionalPath) Set(text string) error {
	if *p.path = text; text == "" {
		warnf(p.cmd, "--%s has no effect: its value is empty", p.name)
	}
	return nil
}

func pathFlag(cmd *cobra.Command, path *string, name, usage string) {
	cmd.Flags().Var(optionalPath{path, cmd, name}, name, usage)
}

// checkpointPath is a flag that refuses the empty path, so that an unset shell
// variable does not silently pick the embedded model.
type checkpointPath struct{ path *string }

func (c checkpointPath) String() string { return *c.path }
func (c checkpointPath) Type() string   { return "FILE" }

func (c checkpointPath) Set(text string) error {
	if text == "" {
		return errors.New("want the path of a checkpoint")
	}
	*c.path = text
	return nil
}

func checkpointFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Var(checkpointPath{path}, "checkpoint", "the model to use (default: the embedded one)")
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.MarkFlagFilename("checkpoint", "safetensors")
}
