#!/usr/bin/env bash
# Repeats the protocol of HRM, TRM and their successors: train on the 1,000 training
# puzzles of Sudoku-Extreme alone, then give one answer to each test puzzle, with no
# rule checker. FOLDER holds extreme_train1k.csv and extreme_dev.csv. The runs and
# reports stay in OUT, so the script may be stopped and started again.
# Needs Go and jq. These weights are for this comparison only, and never ship.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || ! -f $1/extreme_train1k.csv || ! -f $1/extreme_dev.csv ]]; then
	echo "usage: $0 FOLDER [OUT]; FOLDER must hold extreme_train1k.csv and extreme_dev.csv" >&2
	exit 2
fi
folder=$1 out=${2:-build/protocol}
seeds=(1 2 3)
# Hints are what teaches rollout, so most puzzles get them.
recipe=(--steps 12000 --batch 8 --set hinted_share=0.8)
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }

mkdir -p "$out"
binary=$(cd "$out" && pwd)/sudokugnn
go build -C "$(dirname "$0")/.." -o "$binary" ./cmd/sudokugnn
# The blind stop, the noise and the recipe were chosen on the first half, so only the last is scored.
{ head -n 1 "$folder/extreme_dev.csv"; tail -n +1002 "$folder/extreme_dev.csv"; } >"$out/last.csv"

# report SEED NAME EVAL_FLAG... writes OUT/SEED.NAME.json, unless it is there.
report() {
	local file=$out/$1.$2.json
	if [[ ! -f $file ]]; then
		"$binary" eval "$out/last.csv" --checkpoint "$out/$1/last.safetensors" --rounds 32768 --json "${@:3}" >"$file.partial"
		mv "$file.partial" "$file"
	fi
}

for seed in "${seeds[@]}"; do
	"$binary" train --data "$folder/extreme_train1k.csv" --validation none "${recipe[@]}" --seed "$seed" --resume --out "$out/$seed" >&2
	report "$seed" blind --engine rollout --blind
	report "$seed" checked --engine rollout
	report "$seed" branch --engine branch
done

# row NAME TITLE prints a report's figures over the seeds.
row() {
	local files=()
	for seed in "${seeds[@]}"; do files+=("$out/$seed.$1.json"); done
	jq -rs --arg title "$2" '
		def mean(f): map(f) | add / length;
		"| \($title) | \(map(.solved | tostring) | join(", ")) | \(mean(.puzzle_accuracy) * 1e4 | round / 100)% "
		+ "| \(mean(.mean_rounds) | round) | \(mean(.cpu_seconds / .puzzles) * 1e3 | round) ms |"' "${files[@]}"
}
echo "| engine, 32,768 rounds; the last 1,000 puzzles | solved, by seed | mean | mean rounds | CPU time a puzzle |"
echo "| --- | --- | ---: | ---: | ---: |"
row blind '`rollout --blind`'
row checked '`rollout`, stopped by the checker'
row branch '`branch`'
echo
for seed in "${seeds[@]}"; do
	tail -n 1 "$out/$seed/metrics.jsonl" | jq -r --arg seed "$seed" '"Seed \($seed) trained for \(.seconds | round) s."'
done
