package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// printHelp leads with the usage and the examples. The description's first paragraph
// stands before the flags and the rest after them, since it may list many settings.
func printHelp(cmd *cobra.Command, _ []string) {
	usage, commands := cmd.UseLine(), []string(nil)
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			usage, commands = cmd.CommandPath()+" COMMAND [flags]", append(commands, "  "+sub.Name()+"\t"+sub.Short)
		}
	}
	summary, rest, _ := strings.Cut(cmp.Or(cmd.Long, cmd.Short+"."), "\n\n")
	var sections []string
	add := func(heading, text string) {
		if text := strings.TrimRight(text, "\n"); text != "" {
			sections = append(sections, heading+text)
		}
	}
	add("Usage:\n  ", usage)
	add("Examples:\n", cmd.Example)
	add("", summary)
	add("Commands:\n", alignLeft(commands))
	add("Flags:\n", cmd.Flags().FlagUsages())
	add("", rest)
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(sections, "\n\n")) // a help function has no way to fail
}

// arguments accepts from fewest to most arguments, which wanted describes.
func arguments(fewest, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest {
			return fmt.Errorf("%s needs %s", cmd.Name(), wanted)
		}
		if len(args) <= most {
			return nil
		}
		advice := "quote a value that has spaces"
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if isRepeatable(flag) {
				advice = fmt.Sprintf("--%s takes one value, so repeat it before each", flag.Name)
			}
		})
		return fmt.Errorf("%s takes %s, so %q is left over: %s", cmd.Name(), wanted, args[most], advice)
	}
}

var noArguments = arguments(0, 0, "only flags")

// checkBuiltIns makes cobra's help and completion refuse an unknown argument, for which they would print help and succeed.
func checkBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			var shells []string
			for _, shell := range cmd.Commands() {
				shell.Args, shells = noArguments, append(shells, shell.Name())
			}
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				if len(args) == 0 {
					return cmd.Help()
				}
				return usagef("there is no completion for the shell %q: want one of %s", args[0], strings.Join(shells, ", "))
			}
		}
	}
}

func isRepeatable(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList
}

// singleValue is a flag that holds one value, and says so when a second replaces it.
type singleValue struct {
	pflag.Value
	cmd  *cobra.Command
	flag *pflag.Flag
}

func (v singleValue) Set(text string) error {
	earlier := v.String()
	err := v.Value.Set(text)
	if err == nil && v.flag.Changed && v.String() != earlier {
		warnf(v.cmd, "--%s takes one value, so %q replaces %q", v.flag.Name, text, earlier)
	}
	return err
}

// warnOfRepeats wraps every flag of cmd that is not a list in a singleValue.
func warnOfRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !isRepeatable(flag) {
			flag.Value = singleValue{flag.Value, cmd, flag}
		}
	})
}

// warnOfUnused warns of each of these flags that was given, with the reason why it has no effect.
func warnOfUnused(cmd *cobra.Command, reason string, flags ...string) {
	for _, name := range flags {
		if cmd.Flags().Changed(name) {
			warnf(cmd, "--%s has no effect: %s", name, reason)
		}
	}
}
