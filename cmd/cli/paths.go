package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// optionalPath is a flag that names a file. An empty name, as an unset shell
// variable gives, is as good as no flag, but not without a word.
type optionalPath struct {
	path *string
	cmd  *cobra.Command
	name string
}

func (p optionalPath) String() string { return *p.path }
func (p optionalPath) Type() string   { return "FILE" }

func (p optionalPath) Set(text string) error {
	if *p.path = text; text == "" {
		warnf(p.cmd, "--%s has no effect: its value is empty", p.name)
	}
	return nil
}

func pathFlag(cmd *cobra.Command, path *string, name, usage string) {
	cmd.Flags().Var(optionalPath{path, cmd, name}, name, usage)
}

// checkFiles finds an input that is missing, and then does what checkOutputs does.
func checkFiles(cmd *cobra.Command, inputs []string, outputs ...string) error {
	for _, path := range inputs {
		if err := checkExists(path); err != nil {
			return err
		}
	}
	return checkOutputs(cmd, inputs, outputs...)
}

// checkOutputs refuses, before any work, an output that cannot be written, or
// that is also an input or another output under whatever name. Standard output
// counts as one, the input "-" is standard input, and empty paths are passed over.
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	isInput := func(output fs.FileInfo) bool {
		return slices.ContainsFunc(inputs, func(path string) bool {
			if path == stdinArgument {
				return os.SameFile(output, regularStream(cmd.InOrStdin()))
			}
			return os.SameFile(output, regularFile(path))
		})
	}
	stdout := regularStream(cmd.OutOrStdout())
	if isInput(stdout) {
		return usagef("standard output goes to a file that is also an input")
	}
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(path string) bool { return path == "" })
	for i, path := range outputs {
		if isInput(regularFile(path)) {
			return usagef("%s is also an input, and would be overwritten: name another file", path)
		}
		// A link to standard output, such as /dev/stdout, is written through and loses nothing.
		if os.SameFile(ifRegular(os.Lstat(path)), stdout) || slices.ContainsFunc(outputs[:i], func(other string) bool { return sameEntry(path, other) }) {
			return usagef("%s is named for two outputs: give each its own file", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// sameEntry reports whether two paths, which need not exist, are one name in one folder.
func sameEntry(a, b string) bool {
	folderA, _ := os.Stat(filepath.Dir(a))
	folderB, _ := os.Stat(filepath.Dir(b))
	return os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
}

// regularFile describes the file at path. It is nil for a pipe, a device, a folder or nothing.
func regularFile(path string) fs.FileInfo { return ifRegular(os.Stat(path)) }

func regularStream(stream any) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		return ifRegular(file.Stat())
	}
	return nil
}

func ifRegular(info fs.FileInfo, err error) fs.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}
