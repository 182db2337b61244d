package kernel

import (
	"fmt"
	"os"
	"strings"
	"unsafe"
)

// tier is one kind of processor, with its assembly for the matrix product.
type tier struct {
	name string
	// peak does nothing but peakWork multiply-adds in each turn.
	peak     func(turns int)
	peakWork int
	// tiles lists those of each height, widest first.
	tiles [tallestTile + 1][]tile
}

// plain stands for the twins in Go.
var plain = tier{name: "plain"}

const pinVariable = "SUDOKUGNN_KERNELS"

// best is the tier in use.
var best, errPin = choose(supported(), os.Getenv(pinVariable))

// Tier returns the name of the kernels in use: plain, avx2, avx512 or neon. If
// SUDOKUGNN_KERNELS asks for some that cannot run, the fastest that can are
// in use, and the error says so.
func Tier() (name string, err error) { return best.name, errPin }

// choose returns the pinned one of the tiers, or the last if none is pinned.
func choose(tiers []*tier, pin string) (*tier, error) {
	fastest := tiers[len(tiers)-1]
	if pin == "" {
		return fastest, nil
	}
	var names []string
	for _, t := range tiers {
		if t.name == pin {
			return t, nil
		}
		names = append(names, t.name)
	}
	return fastest, fmt.Errorf("%s is %q, but the kernels that can run here are: %s", pinVariable, pin, strings.Join(names, ", "))
}

// first is the address that assembly takes for a slice, which may be empty.
func first[T any](x []T) *T { return unsafe.SliceData(x) }
