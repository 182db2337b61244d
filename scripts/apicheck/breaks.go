package main

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
)

// breaks lists the incompatible changes from the released packages to the present ones.
func breaks(released, present []*types.Package) (found []string) {
	for _, old := range released {
		at := slices.IndexFunc(present, func(p *types.Package) bool { return p.Path() == old.Path() })
		if at < 0 {
			found = append(found, old.Path()+": removed")
			continue
		}
		found = append(found, changes(old, present[at], func(string) bool { return true })...)
		for home, names := range moved(present[at]) {
			found = append(found, changes(old, home, func(name string) bool { return slices.Contains(names, name) })...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// moved returns the types and constants of p that belong to other packages, by package.
func moved(p *types.Package) map[*types.Package][]string {
	homes := map[*types.Package][]string{}
	for _, name := range p.Scope().Names() {
		named, ok := types.Unalias(p.Scope().Lookup(name).Type()).(*types.Named)
		if ok && named.Obj().Pkg() != nil && named.Obj().Pkg() != p && named.Obj().Pkg().Scope().Lookup(name) != nil {
			homes[named.Obj().Pkg()] = append(homes[named.Obj().Pkg()], name)
		}
	}
	return homes
}

var (
	subject   = regexp.MustCompile(`\w+`)
	retyped   = regexp.MustCompile(`: changed from (.*) to (.*)$`)
	qualifier = regexp.MustCompile(`github\.com/sudokugnn/[\w/]+\.`)
)

// changes lists the breaks in the wanted names, but not those that only give a type another package.
func changes(old, now *types.Package, wanted func(name string) bool) (found []string) {
	for _, change := range apidiff.Changes(old, now).Changes {
		sides := retyped.FindStringSubmatch(qualifier.ReplaceAllString(change.Message, ""))
		onlyMoved := sides != nil && sides[1] == sides[2]
		if !change.Compatible && !onlyMoved && wanted(subject.FindString(change.Message)) {
			found = append(found, old.Name()+"."+strings.TrimSpace(change.Message))
		}
	}
	return found
}
