#!/usr/bin/env bash
# Estimates, with llvm-mca, the share of each core's peak of multiply-adds that the inner
# loop of the matrix tile reaches. These are models of the cores, with all data in the
# first cache, and not measurements. It needs a recent llvm-mca and llvm-objdump.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
turns=1000

for architecture in arm64 amd64; do
	GOOS=linux GOARCH=$architecture go test -c -o "$work/$architecture" ./nn/internal/kernel
done

# innermost BINARY FUNCTION prints the loop that ends at the function's first branch.
innermost() {
	llvm-objdump -d --no-show-raw-insn --disassemble-symbols="$(go list ./nn/internal/kernel).$2.abi0" "$1" | awk '
		/^ *[0-9a-f]+:/ { at["0x" substr($1, 1, length($1) - 1)] = ++n; $1 = ""; line[n] = $0 }
		!done && line[n] ~ /^ (j|b\.|cbn?z)/ && match(line[n], /0x[0-9a-f]+ </) {
			print "again:"
			for (i = at[substr(line[n], RSTART, RLENGTH - 2)]; i < n; i++) print line[i]
			print substr(line[n], 1, RSTART - 1) "again"
			done = 1
		}'
}

# rate ARCHITECTURE CORE FUNCTION prints the loop's vector multiply-adds per cycle.
rate() {
	local triple=x86_64
	[[ $1 == arm64 ]] && triple=aarch64
	innermost "$work/$1" "$3" >"$work/loop.s"
	llvm-mca -mtriple=$triple -mcpu="$2" -iterations=$turns "$work/loop.s" |
		awk -v work=$(($(grep -cE 'fmla|vfmadd' "$work/loop.s") * turns)) '/^Total Cycles/ { print work / $3 }'
}

estimate() {
	awk -v name="$2 | $3" -v tile="$(rate "$1" "$2" "$3")" -v peak="$(rate "$1" "$2" "peak$4")" \
		'BEGIN { printf "| %s | %.2f | %.2f | %.0f%% |\n", name, tile, peak, 100 * tile / peak }'
}

echo '| core | tile | vector multiply-adds a cycle | peak | share |'
echo '| --- | --- | --- | --- | --- |'
for core in apple-m1 neoverse-n1 neoverse-n2 neoverse-v1 neoverse-v2; do
	estimate arm64 $core tile6x16NEON NEON
done
for core in skylake-avx512 sapphirerapids znver4; do
	estimate amd64 $core tile6x64AVX512 AVX512
	estimate amd64 $core tile6x32AVX512 AVX512
done
