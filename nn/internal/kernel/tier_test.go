package kernel

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A call runs a kernel on samples of a size.
type call func(a *arena, rows, width int)

var productCalls = map[string]call{
	"Mul":       func(a *arena, n, w int) { Mul(a.matrix(n, w), a.matrix(n, 7), a.matrix(7, w)) },
	"MulAdd":    func(a *arena, n, w int) { MulAdd(a.matrix(n, w), a.matrix(n, w), a.matrix(n, n), a.matrix(n, w)) },
	"MulAddRow": func(a *arena, n, w int) { MulAdd(a.matrix(n, w), a.matrix(1, w), a.matrix(n, 1), a.matrix(1, w)) },
	"AddOuter":  func(a *arena, n, w int) { AddOuter(a.matrix(n, w), a.matrix(5, n), a.matrix(5, w)) },
}

// trial is one call of one kernel.
type trial struct {
	name        string
	call        call
	rows, width int
}

func (t trial) String() string { return fmt.Sprintf("%s on %dx%d", t.name, t.rows, t.width) }

// trials reach every tile, and every step of the loops over columns both alone and after the others.
func trials(yield func(trial) bool) {
	for _, group := range []struct {
		calls   map[string]call
		heights []int
	}{{productCalls, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 21}}, {describedCalls, []int{0, 1, 17}}} {
		for _, name := range slices.Sorted(maps.Keys(group.calls)) {
			for _, rows := range group.heights {
				for _, width := range []int{0, 1, 3, 4, 10, 16, 24, 32, 64, 127, 128} {
					if !yield(trial{name, group.calls[name], rows, width}) {
						return
					}
				}
			}
		}
	}
}

func use(tb testing.TB, t *tier) {
	was := best
	best = t
	tb.Cleanup(func() { best = was })
}

// on returns all the buffers of the trial, guards included, after it has run on a tier.
func (t trial) on(kernels *tier, numbers draw) []float32 {
	defer func(was *tier) { best = was }(best)
	best = kernels
	a := &arena{rng: rand.New(rand.NewPCG(uint64(t.rows), uint64(t.width))), draw: numbers}
	t.call(a, t.rows, t.width)
	return slices.Concat(a.buffers...)
}

// eachVectorTier runs a subtest for each tier of assembly, and skips those that cannot run.
func eachVectorTier(t *testing.T, test func(*testing.T, *tier)) {
	for _, name := range []string{"avx2", "avx512", "neon"} {
		t.Run(name, func(t *testing.T) {
			kernels, err := choose(supported(), name)
			if err != nil {
				t.Skip("this processor or build lacks it")
			}
			test(t, kernels)
		})
	}
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	eachVectorTier(t, func(t *testing.T, kernels *tier) {
		for trial := range trials {
			for _, numbers := range []draw{smooth, coarse} {
				want, got := trial.on(&plain, numbers), trial.on(kernels, numbers)
				for i, w := range want {
					if g := got[i]; g != w && !(math.Abs(float64(g-w)) <= 2e-4*(1+math.Abs(float64(w)))) {
						t.Fatalf("%v: number %d is %v, want %v", trial, i, g, w)
					}
				}
			}
		}
	})
}

// digests sums up the bits that each kernel gives. All NaNs count as one.
func digests(kernels *tier) map[string]uint32 {
	sums := map[string]uint32{}
	for trial := range trials {
		var bits []byte
		for _, x := range slices.Concat(trial.on(kernels, smooth), trial.on(kernels, extreme)) {
			if x != x {
				x = -guardValue
			}
			bits = binary.LittleEndian.AppendUint32(bits, math.Float32bits(x))
		}
		sums[trial.name] = crc32.Update(sums[trial.name], crc32.IEEETable, bits)
	}
	return sums
}

// No machine has all three tiers, so scripts/test_arm64.sh compares what this logs on two.
func TestTiersGiveEqualBits(t *testing.T) {
	var want map[string]uint32
	eachVectorTier(t, func(t *testing.T, kernels *tier) {
		got := digests(kernels)
		if want == nil {
			want = got
		}
		for _, name := range slices.Sorted(maps.Keys(got)) {
			t.Logf("bits of %s: %08x", name, got[name])
			if got[name] != want[name] {
				t.Errorf("%s differs from the tier before", name)
			}
		}
	})
}

func TestPinningATier(t *testing.T) {
	slow, fast := &tier{name: "avx2"}, &tier{name: "avx512"}
	tiers := []*tier{&plain, slow, fast}
	for pin, want := range map[string]*tier{"": fast, "plain": &plain, "avx2": slow, "avx512": fast} {
		if got, err := choose(tiers, pin); got != want || err != nil {
			t.Errorf("%q chose %s, %v", pin, got.name, err)
		}
	}
	for _, pin := range []string{"neon", "avx"} {
		if got, err := choose(tiers, pin); got != fast || err == nil || !strings.Contains(err.Error(), "plain, avx2, avx512") {
			t.Errorf("%q chose %s, %v", pin, got.name, err)
		}
	}
}

func TestExpAndLogKeepTheirPrecision(t *testing.T) {
	for _, kernels := range supported() {
		use(t, kernels)
		for x := float32(-expLimit); x <= expLimit; x += 1. / 64 {
			y := []float32{x}
			Exp(y)
			if want := math.Exp(float64(x)); !(math.Abs(float64(y[0])/want-1) < 4e-7) {
				t.Fatalf("%s: exp(%v) is %v, want %v", kernels.name, x, y[0], want)
			}
			want := math.Log(float64(y[0]))
			Log(y)
			if !(math.Abs(float64(y[0])-want) <= 3e-7*math.Abs(want)) {
				t.Fatalf("%s: log(exp(%v)) is %v, want %v", kernels.name, x, y[0], want)
			}
		}
	}
}
