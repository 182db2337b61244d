package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn/train"
)

// trainingStatus is what a run says on standard error.
type trainingStatus struct {
	cmd *cobra.Command
	bar *progress
}

func (s *trainingStatus) step(p train.Progress) {
	s.bar.update(p.Done, func() string { return fmt.Sprintf("%v left, %s", p.Left.Round(time.Second), describeProgress(p)) })
}

func (s *trainingStatus) loading(source train.Source, puzzles, searched int) {
	if total := source.Generate.Count; total > 0 {
		s.bar.update(float64(puzzles)/float64(total), func() string { return fmt.Sprintf("%d of %d %s", puzzles, total, source.Name) })
		return
	}
	s.bar.update(-1, func() string {
		text := fmt.Sprintf("%s of %s loaded", counted(puzzles, "puzzle"), source.Name)
		if searched > 0 {
			text += fmt.Sprintf(", %s found by search", counted(searched, "missing solution"))
		}
		return text
	})
}

func (s *trainingStatus) warn(message string) {
	s.bar.clear()
	warnf(s.cmd, "%s", message)
}

func describeProgress(p train.Progress) string {
	text := fmt.Sprintf("step %d, loss %.3f, blanks right %.1f%%", p.Step, p.Loss, 100*p.CellAccuracy)
	if p.Solved != nil {
		text = fmt.Sprintf("step %d, loss %.3f, attempts solved %.1f%%", p.Step, p.Loss, 100**p.Solved)
	}
	if v := p.Validation; v != nil {
		text += fmt.Sprintf(", held-out solved %.1f%% (%s, %d)", 100*v.PuzzleAccuracy, v.Engine, v.Rounds)
	}
	return text
}

func summarizeTraining(p train.Progress) string {
	text := fmt.Sprintf("%s, %.1fs", describeProgress(p), p.Seconds)
	if p.GrownBatch > 0 {
		text += fmt.Sprintf("; batch %d, chosen for the number of threads (--batch %[1]d repeats this run on any cores)", p.GrownBatch)
	}
	return text
}

var plainWord = regexp.MustCompile(`^[\w./:+-]+$`)

// quoteForShell returns a word as it must be typed.
func quoteForShell(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows":
		return `"` + strings.TrimRight(word, `\`) + `"` // a last backslash would escape the quote
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
