package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph/cover"
	"github.com/sudokugnn/sudokugnn/internal/parallel"
)

// checkedValue is a flag with a parser of its own. Help calls its value kind.
type checkedValue[T any] struct {
	value *T
	kind  string
	parse func(text string) (T, error)
}

func (v checkedValue[T]) Type() string { return v.kind }

// String is empty for no time, which help would show as a default of 0s.
func (v checkedValue[T]) String() string {
	if any(*v.value) == time.Duration(0) {
		return ""
	}
	return fmt.Sprint(*v.value)
}

func (v checkedValue[T]) Set(text string) (err error) {
	*v.value, err = v.parse(text)
	return err
}

// checkedFlag adds a flag whose default is the present *value.
func checkedFlag[T any](cmd *cobra.Command, value *T, name, kind, usage string, parse func(string) (T, error)) {
	cmd.Flags().Var(checkedValue[T]{value, kind, parse}, name, usage)
}

// textFlag adds a flag whose text is accepted by check.
func textFlag(cmd *cobra.Command, text *string, name, kind, usage string, check func(string) error) {
	checkedFlag(cmd, text, name, kind, usage, func(text string) (string, error) { return text, check(text) })
}

// want returns nil if a flag's text is ok, and else says what the flag takes.
func want(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf("want "+format, args...)
}

func intFlag(cmd *cobra.Command, value *int, name string, low, high int, usage string) {
	checkedFlag(cmd, value, name, "int", usage, func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		return n, want(err == nil && low <= n && n <= high, "a whole number from %d to %d", low, high)
	})
}

func threadsFlag(cmd *cobra.Command, threads *int) {
	intFlag(cmd, threads, "threads", 1, parallel.MaxThreads, "threads to use (default: all cores)")
}

// coloursFlag adds --colours, which may also be spelt --colors.
func coloursFlag(cmd *cobra.Command, colours *int, usage string) {
	intFlag(cmd, colours, "colours", 1, cover.MaxCandidates, usage)
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "colors", "colours", 1))
	})
}

// seedFlag is decimal. Job arrays pad their numbers with zeros, which pflag would read as octal.
func seedFlag(cmd *cobra.Command, seed *uint64, usage string) {
	checkedFlag(cmd, seed, "seed", "uint", usage, func(text string) (uint64, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		return n, want(err == nil, "a whole number from 0 to %d", uint64(math.MaxUint64))
	})
}

func durationFlag(cmd *cobra.Command, value *time.Duration, name, usage string) {
	checkedFlag(cmd, value, name, "duration", usage, func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		return d, want(err == nil && d > 0, "a positive time with its unit, such as 30s or 5m")
	})
}

// choiceFlag takes one of a few words, which the shell can complete.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, word := range choices {
		words[i] = string(word)
	}
	checkedFlag(cmd, value, name, strings.Join(words, "|"), usage, func(text string) (T, error) {
		return T(text), want(slices.Contains(words, text), "one of %s", strings.Join(words, ", "))
	})
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func shardFlag(cmd *cobra.Command, shard *dataset.Shard) {
	textFlag(cmd, new(string), "shard", "I/N", "do only part I of N: puzzles I, I+N, I+2N and so on", func(text string) error {
		before, after, _ := strings.Cut(text, "/")
		index, indexErr := strconv.Atoi(before)
		count, countErr := strconv.Atoi(after)
		*shard = dataset.Shard{Index: index, Count: count}
		return want(indexErr == nil && countErr == nil && 1 <= index && index <= count, "I/N with I from 1 to N, such as 2/8")
	})
}

// rangeFlag takes a whole number or a range of them.
func rangeFlag(cmd *cobra.Command, low, high *int, name, usage string) {
	textFlag(cmd, new(string), name, "N[-M]", usage, func(text string) error {
		var ok bool
		*low, *high, ok = parseRange(text, strconv.Atoi)
		return want(ok && *high > 0, "a positive number such as 26, or a rising range such as 24-30")
	})
}

// parseRange reads LOW-HIGH, or one number as both.
func parseRange[N int | float64](text string, parse func(string) (N, error)) (low, high N, ok bool) {
	before, after, isRange := strings.Cut(text, "-")
	if !isRange {
		after = before
	}
	low, lowErr := parse(before)
	high, highErr := parse(after)
	return low, high, lowErr == nil && highErr == nil && low <= high
}

// pathFlag names a file. An empty name, as an unset shell variable gives, counts as no flag and gets a warning.
func pathFlag(cmd *cobra.Command, path *string, name, usage string) {
	textFlag(cmd, path, name, "FILE", usage, func(text string) error {
		if text == "" {
			warnf(cmd, "--%s has no effect: its value is empty", name)
		}
		return nil
	})
}

// fileFlag names a file that check accepts. The shell completes those with these endings.
func fileFlag(cmd *cobra.Command, path *string, name, usage string, check func(string) error, endings ...string) {
	textFlag(cmd, path, name, "FILE", usage, check)
	_ = cmd.MarkFlagFilename(name, endings...) // fails only for a flag that does not exist
}
