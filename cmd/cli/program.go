package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

const (
	stockName  = "sudokugnn"
	modulePath = "github.com/sudokugnn/sudokugnn"
)

// version is set by the Makefile, through the linker.
var version string

// buildVersion is the version of this module, also inside a user's program.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || version != "" {
		return version
	}
	for _, module := range info.Deps {
		if module.Path == modulePath {
			return cmp.Or(module.Replace, module).Version
		}
	}
	return info.Main.Version
}

// programName is what help and advice call the program: a user's own goes by the name of its file.
func programName() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Path, modulePath+"/cmd/") {
		return stockName
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// rename gives the program another name, in its examples too.
func rename(root *cobra.Command, name string) {
	root.Use = name
	for _, cmd := range root.Commands() {
		cmd.Example = strings.ReplaceAll(cmd.Example, stockName+" ", name+" ")
	}
}
