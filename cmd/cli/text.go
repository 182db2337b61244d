package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/internal/words"
)

// printResult prints a command's result as one line of JSON, or else as text for people.
func printResult(cmd *cobra.Command, asJSON bool, result any, text string) error {
	if asJSON {
		return words.WriteJSON(cmd.OutOrStdout(), result)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

// fields is a list of labelled values, one a line.
type fields struct{ strings.Builder }

func (f *fields) add(label, format string, args ...any) {
	fmt.Fprintf(f, "%-16s%s\n", label, words.Printable(fmt.Sprintf(format, args...)))
}

func (f *fields) addIf(wanted bool, label, format string, args ...any) {
	if wanted {
		f.add(label, format, args...)
	}
}

func alignRight(rows []string) string { return align(rows, "\t\n", tabwriter.AlignRight) }
func alignLeft(rows []string) string  { return align(rows, "\n", 0) }

func align(rows []string, rowEnd string, flags uint) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', flags)
	// Writing to a strings.Builder cannot fail.
	_, _ = fmt.Fprint(table, strings.Join(rows, rowEnd), rowEnd)
	_ = table.Flush()
	return text.String()
}

// percent formats a share, and rounds none below 1 up to 100%.
func percent(share float64) string {
	if share < 1 {
		share = min(share, 0.9999)
	}
	return fmt.Sprintf("%.2f%%", 100*share)
}

// roughly rounds a time to three digits.
func roughly(seconds float64) time.Duration {
	exact, unit := time.Duration(seconds*float64(time.Second)), time.Nanosecond
	for exact/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return exact.Round(unit)
}

var counted = words.Count
