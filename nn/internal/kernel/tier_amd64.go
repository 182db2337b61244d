//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// supported lists the tiers that can run, slowest first. Package cpu also asks
// whether the operating system saves their registers: through XGETBV, or on
// macOS, which turns AVX-512 on at its first use, through sysctl.
func supported() []*tier {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA:
		return []*tier{&plain}
	case !x86.HasAVX512F || !x86.HasAVX512DQ || !x86.HasAVX512VL:
		return []*tier{&plain, &avx2}
	}
	return []*tier{&plain, &avx2, &avx512}
}
