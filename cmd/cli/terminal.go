package cli

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// messageWriter is standard error. Messages quote files and their names, so it spells
// out every control character but a last line break: one write is at most one line.
type messageWriter struct{ screen io.Writer }

func (w messageWriter) Write(text []byte) (int, error) {
	line, ends := strings.CutSuffix(string(text), "\n")
	line = words.Printable(line)
	if ends {
		line += "\n"
	}
	_, err := io.WriteString(w.screen, line)
	return len(text), err
}

// screenOf bypasses a messageWriter, for the escape codes of our own bar and colours.
func screenOf(out io.Writer) io.Writer {
	if messages, ok := out.(messageWriter); ok {
		return messages.screen
	}
	return out
}

// warnf tells standard error of something that does not stop the command.
func warnf(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrf("warning: "+format+"\n", args...)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether out is a terminal that obeys escape codes.
func takesEscapes(out io.Writer) bool {
	return isTerminal(out) && os.Getenv("TERM") != "dumb" && enableEscapes(out.(*os.File))
}

// columnsOf returns the width of a terminal, or the usual one if it does not say.
func columnsOf(terminal *os.File) int {
	if columns, _, err := term.GetSize(int(terminal.Fd())); err == nil && columns > 0 {
		return columns
	}
	return 80
}
