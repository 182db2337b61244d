package simd

import (
	"fmt"
	"strings"
)

// list joins the texts of items, leaving out empty ones.
func list[T any](items []T, separator string, text func(T) string) string {
	var texts []string
	for _, item := range items {
		if t := text(item); t != "" {
			texts = append(texts, t)
		}
	}
	return strings.Join(texts, separator)
}

// stub declares the function's assembly to Go.
func (f *function) stub() string {
	signature := list(f.arguments, ", ", func(a argument) string { return a.name + " " + a.goType })
	return fmt.Sprintf("\n//go:noescape\nfunc %s(%s)\n", f.name, signature)
}

// tierTable lists a machine's parts of the matrix product.
func tierTable(m machine) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\nvar %s = tier{\nname: %[1]q,\npeak: peak%s, peakWork: %d,\n", tierName(m), m.tier(), peakSums(m)*m.lanes())
	out.WriteString("tiles: [tallestTile + 1][]tile{")
	height := 0
	for _, shape := range tilesOf(m) {
		if shape.rows > height {
			height = shape.rows
			fmt.Fprintf(&out, "\n%d: {", height)
		}
		fmt.Fprintf(&out, "{%d, tile%dx%[1]d%[3]s},", shape.columns, height, m.tier())
		if shape.columns == 1 {
			out.WriteString("},")
		}
	}
	return out.String() + "\n},\n}\n"
}

// wrappers writes the functions that check the shapes and call the tier in use. They name
// their assembly, where a table would keep the linker from dropping what a program never calls.
func wrappers(kernels []*kernel, machines []machine) string {
	return list(kernels, "", func(k *kernel) string { return k.wrapper(machines) })
}

// receiver splits off the parameter of which the kernel is a method, if any.
func (k *kernel) receiver() (isMethod bool, rest []*parameter) {
	if k.parameters[0].goType == "Joins" {
		return true, k.parameters[1:]
	}
	return false, k.parameters
}

func (k *kernel) wrapper(machines []machine) string {
	var out strings.Builder
	name := k.description.name
	fmt.Fprintf(&out, "\n// %s %s\nfunc ", name, strings.ReplaceAll(k.doc, "\n", "\n// "))
	isMethod, rest := k.receiver()
	if isMethod {
		out.WriteString("(joins Joins) ")
	}
	fmt.Fprintf(&out, "%s(%s) {\n", name, list(rest, ", ", func(p *parameter) string { return p.name + " " + p.goType }))
	if k.rowsFrom != "" {
		fmt.Fprintf(&out, "rows := %s\n", k.rowsFrom)
	}
	if k.widthFrom != "" {
		fmt.Fprintf(&out, "width := %s\n", k.widthFrom)
	}
	fmt.Fprintf(&out, "require(%s)\n", list(k.parameters, " && ", func(p *parameter) string { return p.check }))
	for _, m := range machines {
		fmt.Fprintf(&out, "if best == &%s {\n%s%s(%s)\nreturn\n}\n", tierName(m), k.stem(), m.tier(), strings.Join(k.values, ", "))
	}
	fmt.Fprintf(&out, "%sPlain(%s)\n}\n", k.stem(), list(k.parameters, ", ", func(p *parameter) string { return p.name }))
	return out.String()
}

// testCalls writes a call of each kernel on samples of any size.
func testCalls(kernels []*kernel) string {
	return "package kernel\n\nvar describedCalls = map[string]call{\n" + list(kernels, "", func(k *kernel) string {
		isMethod, rest := k.receiver()
		start := ""
		if isMethod {
			start = "joins := a.joins(rows)\njoins."
		}
		samples := list(rest, ", ", func(p *parameter) string {
			if p.positive {
				return "a.positive()" + p.sample[1:]
			}
			return p.sample
		})
		return fmt.Sprintf("%q: func(a *arena, rows, width int) {\n%s%[1]s(%[3]s)\n},\n", k.description.name, start, samples)
	}) + "}\n"
}
