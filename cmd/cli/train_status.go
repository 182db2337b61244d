package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/nn/train"
)

// trainingStatus is what a run says on standard error. Puzzles are generated on a goroutine of their own.
type trainingStatus struct {
	cmd   *cobra.Command
	mutex sync.Mutex
	bar   *progress
}

func (s *trainingStatus) update(share float64, describe func() string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.bar.update(share, describe)
}

func (s *trainingStatus) clear() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.bar.clear()
}

func (s *trainingStatus) step(p train.Progress) {
	s.update(p.Done, func() string { return fmt.Sprintf("%v left, %s", p.Left.Round(time.Second), describeProgress(p)) })
}

func (s *trainingStatus) generated(source train.Source, made int) {
	total := source.Generate.Count
	s.update(float64(made)/float64(total), func() string { return fmt.Sprintf("%d of %d %s", made, total, source.Name) })
}

func (s *trainingStatus) warn(message string) {
	s.clear()
	warnf(s.cmd, "%s", message)
}

func describeProgress(p train.Progress) string {
	text := fmt.Sprintf("step %d, loss %.3f, blanks right %.1f%%", p.Step, p.Loss, 100*p.CellAccuracy)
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
