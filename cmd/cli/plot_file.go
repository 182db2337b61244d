package cli

import (
	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/cmd/cli/internal/plots"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// plotFile is a flag that names a picture to write. Unless it is given, nothing is drawn.
type plotFile struct{ path string }

func (p *plotFile) String() string { return p.path }
func (p *plotFile) Type() string   { return "FILE" }

func (p *plotFile) Set(path string) error {
	p.path = path
	return plots.CheckExtension(path)
}

func (p *plotFile) addFlag(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(p, name, usage+", as .png or .svg")
	// This fails only for a flag that does not exist, and it was just added.
	_ = cmd.MarkFlagFilename(name, "png", "svg")
}

func (p *plotFile) drawReport(report eval.Report) error {
	if p.path == "" {
		return nil
	}
	figure, err := plots.Evaluation(report)
	if err != nil {
		return err
	}
	return figure.Save(p.path)
}

// drawAnswer draws the first answer of a command. It is given each, with its number from 1.
func (p *plotFile) drawAnswer(cmd *cobra.Command, number int, result infer.Result) error {
	switch {
	case p.path == "" || number > 2:
	case number == 2:
		cmd.PrintErrln("--plot draws only the first puzzle")
	case result.Puzzle.IsZero():
		cmd.PrintErrf("%s was not written: the first puzzle is unreadable\n", p.path)
	default:
		return plots.Board(result).Save(p.path)
	}
	return nil
}
