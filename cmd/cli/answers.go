package cli

import (
	"iter"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// printout is what solve or count has to say of some puzzles, up to the first failure.
type printout struct {
	puzzles int
	text    []byte
	// faults say why a line of text is only a word.
	faults []string
	// results are those of solve.
	results []infer.Result
	err     error
}

// printAnswers writes each printout as it comes, and then hands it to printed.
func printAnswers(cmd *cobra.Command, printouts iter.Seq[printout], showProgress bool, printed func(printout) error) error {
	out, puzzles := cmd.OutOrStdout(), 0
	bar, sharesScreen := newProgress(cmd.ErrOrStderr()), isTerminal(out)
	defer bar.clear()
	for p := range printouts {
		if sharesScreen || len(p.faults) > 0 {
			bar.clear()
		}
		if _, err := out.Write(p.text); err != nil {
			return err
		}
		for _, fault := range p.faults {
			cmd.PrintErrln(fault)
		}
		if p.err != nil {
			return p.err
		}
		if err := printed(p); err != nil {
			return err
		}
		if puzzles += p.puzzles; showProgress {
			bar.update(-1, func() string { return counted(puzzles, "puzzle") })
		}
	}
	return cmd.Context().Err()
}

// orStdin returns the files that solve or count reads.
func orStdin(cmd *cobra.Command, files []string) []string {
	if len(files) == 0 && !cmd.Flags().Changed("puzzle") {
		return []string{stdinArgument}
	}
	return files
}
