package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
)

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
