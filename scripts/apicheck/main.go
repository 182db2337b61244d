// Command apicheck fails if the exported API of the module in the folder given
// has broken with the one recorded in release.api. It is a module of its own so
// that the toolkit does not depend on apidiff.
//
// apidiff takes a type that has moved behind an alias for another type. That is
// no break, so such a type is compared with the one that it now stands for.
package main

import (
	"archive/zip"
	"fmt"
	"go/token"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: apicheck MODULE_FOLDER")
	}
	released, err := readRecord("release.api")
	if err != nil {
		log.Fatal(err)
	}
	loaded, err := packages.Load(&packages.Config{Dir: os.Args[1], Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		log.Fatal("loading the module: ", err)
	}
	var present []*types.Package
	for _, p := range loaded {
		present = append(present, p.Types)
	}
	if found := breaks(released, present); len(found) > 0 {
		log.Fatal("the released API is broken:\n", strings.Join(found, "\n"))
	}
	fmt.Printf("the API of all %d released packages holds\n", len(released))
}

// readRecord returns the public packages in a file from apidiff -m -w.
func readRecord(path string) (public []*types.Package, err error) {
	record, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer record.Close()
	for _, entry := range record.File {
		name, isPackage := strings.CutSuffix(entry.Name, ".x")
		if !isPackage || slices.Contains(strings.Split(name, "/"), "internal") {
			continue
		}
		data, err := entry.Open()
		if err != nil {
			return nil, err
		}
		p, err := gcexportdata.Read(data, token.NewFileSet(), map[string]*types.Package{}, name)
		if err != nil {
			return nil, err
		}
		public = append(public, p)
	}
	return public, nil
}
