#!/bin/sh
# Trains each model briefly, evaluates and solves, and prints all that should not
# depend on the processor. Usage: short_runs.sh [EMULATOR] SUDOKUGNN
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A safetensors file is the length of its header, that header, and the numbers.
numbers() { tail -c +$(($(od -An -N4 -tu4 "$1") + 9)) "$1" | md5sum; }

for flags in 'recurrent --size 4 --steps 30' 'recurrent --size 4 --steps 3 --hidden 21 --variant killer' \
	'gcn --size 4 --steps 3' 'sage --size 4 --steps 3' 'gat --size 4 --steps 3' 'rrn --size 4 --steps 3' \
	'nbp --size 9 --steps 3 --set first_horizon=20'; do
	# shellcheck disable=SC2086
	"$@" train --model $flags --seed 1 --puzzles 20 --batch 2 --validation none --threads 1 --out "$work/run" >"$work/log" 2>&1 ||
		{ cat "$work/log" && false; }
	echo "$flags: $(numbers "$work/run/last.safetensors")"
	rm -r "$work/run"
done

"$@" generate --count 3 --seed 1 --out "$work/puzzles.csv" >/dev/null 2>&1
for engine in rollout branch; do
	"$@" eval "$work/puzzles.csv" --engine $engine --rounds 48 --threads 1 --json >"$work/report"
	grep -o '"network":{[^}]*}' "$work/report"
done
"$@" solve --puzzle 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79 2>&1
