#!/usr/bin/env bash
# Tests the NEON kernels on a Linux machine of another kind, under qemu-user: the
# tests of the kernels and models pass, and the kernels, a short training run, eval
# and solve give the bits that they give on this machine. It needs llvm-mc too.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0
unset SUDOKUGNN_KERNELS

# Go's assembler takes each WORD on trust, so assemble the mnemonic beside it.
sed -n 's|^\tWORD $0x||p' nn/internal/{kernel,nbp}/neon_arm64.s | sort -u >"$work/words"
sed 's|.*// ||' "$work/words" | "${LLVM_MC:-llvm-mc}" -triple=aarch64 -show-encoding |
	sed -nE 's/.*\[0x(..),0x(..),0x(..),0x(..)\]/\4\3\2\1/p' | diff - <(cut -c1-8 "$work/words")
echo "$(wc -l <"$work/words") encodings match their mnemonics"

GOARCH=arm64 go test -exec qemu-aarch64 -v ./nn/internal/kernel ./nn/internal/nbp >"$work/kernels" || { cat "$work/kernels" && false; }
grep 'PASS: TestTiersGiveEqualBits/neon' "$work/kernels"
diff <(grep 'bits of' "$work/kernels") <(go test -v -run EqualBits ./nn/internal/kernel ./nn/internal/nbp | grep 'bits of' | awk '!seen[$0]++')
GOARCH=arm64 go test -exec qemu-aarch64 -run 'MatchesPyTorch|MatchPyTorch' ./nn

go build -o "$work/native" ./cmd/sudokugnn
GOARCH=arm64 go build -o "$work/arm64" ./cmd/sudokugnn
qemu-aarch64 "$work/arm64" inspect --json | grep '"kernels": *"neon"' >/dev/null
scripts/short_runs.sh "$work/native" >"$work/native.txt"
scripts/short_runs.sh qemu-aarch64 "$work/arm64" | diff "$work/native.txt" -
echo "arm64 gives this machine's bits"
