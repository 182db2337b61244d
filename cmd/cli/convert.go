package cli

import (
	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/dataset"
)

func newConvertCommand() *cobra.Command {
	var input checkedInput
	var out string
	cmd := &cobra.Command{
		Use:   "convert FILE... --out OUT",
		Short: "Write boards or problems as exact-cover problems",
		Long: `Write boards or problems as problems in JSON Lines. A single one may also be written
in Knuth's text form, .dlx, or as a formula for a SAT solver, .cnf. A board's first
options are the digits that its cells may hold, with items such as r1c2 and row1=5.`,
		Example: `  sudokugnn convert puzzles.csv --out problems.jsonl
  sudokugnn convert graph.col --colours 3 --out graph.cnf`,
		Args: filesOfPuzzles,
		RunE: func(cmd *cobra.Command, files []string) error {
			if out == "-" {
				out = ""
			}
			if err := checkFiles(cmd, files, out); err != nil {
				return err
			}
			defer input.reportSkipped(cmd)
			if out == "" {
				return dataset.WriteProblems(cmd.OutOrStdout(), input.records(cmd, files...))
			}
			if err := dataset.CheckProblemFile(out); err != nil {
				return usageError{err}
			}
			return dataset.WriteProblemFile(out, input.records(cmd, files...))
		},
	}
	input.addFlag(cmd)
	pathFlag(cmd, &out, "out", "write to `FILE`: .jsonl, .dlx or .cnf, with .gz if wanted (default: JSON Lines on standard output)")
	return cmd
}
