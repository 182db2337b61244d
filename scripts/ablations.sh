#!/usr/bin/env bash
# Prints what each idea in the embedded model is worth, as a Markdown table: how
# an engine fares without it, over three seeds. FOLDER holds extreme_dev.csv. The runs
# stay in OUT, so the script may be stopped and started again. Needs Go and jq.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || ! -f $1/extreme_dev.csv ]]; then
	echo "usage: $0 FOLDER [OUT]; FOLDER must hold extreme_dev.csv" >&2
	exit 2
fi
test_set=$(cd "$1" && pwd)/extreme_dev.csv out=${2:-build/ablations}
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }
mkdir -p "$out"
go build -C "$(dirname "$0")/.." -o "$(cd "$out" && pwd)/sudokugnn" ./cmd/sudokugnn
cd "$out"

generate() { [[ -f $1 ]] || ./sudokugnn generate --seed 11 --out "$@"; }
generate minimal.csv --count 10000
generate varied.csv --count 1600 --difficulty varied --family 2
generate extreme.csv --count 1000 --difficulty extreme --family 25

# measure NAME SEED EVAL_FLAG... writes each puzzle's result, and a report.
measure() {
	[[ -s $1-$2.json ]] || ./sudokugnn eval "$test_set" --limit 400 --rounds 8192 --details "$1-$2.jsonl" --json "${@:3}" >"$1-$2.json"
}

# trained NAME HARD_PUZZLES TRAIN_FLAG... is a short run with the presets' recipe. Classic boards need no more than revision 2.
trained() {
	for seed in 1 2 3; do
		./sudokugnn train --data minimal.csv --data "$2" --mix 1,3 --validation none --revision 2 --steps 3000 --batch 8 --seed $seed \
			--set rounds=8 --set pool_turns=32 --set max_wrong_steps=16 "${@:3}" --resume --out "$1-$seed" >&2
		measure "$1" $seed --checkpoint "$1-$seed/best.safetensors"
	done
}

# embedded NAME EVAL_FLAG...
embedded() { for seed in 1 2 3; do measure "$1" $seed --seed $seed "${@:2}"; done; }

# row NAME BASE TITLE
row() {
	./sudokugnn compare "$2"-?.jsonl vs "$1"-?.jsonl --json | jq -rs --arg title "$3" '
		def hundredths: . * 100 | round / 100;
		.[0] as $c
		| "| \($title) | \($c.second.puzzle_accuracy.mean * 100 | hundredths)% | \($c.second.files | map(.mean_rounds | round | tostring) | join(", ")) | "
		+ ($c.rounds_ratio | if .ratio == 1 then "" else "\(.ratio | hundredths) (\(.low | hundredths) to \(.high | hundredths))" end)
		+ " |"'
}

trained short varied.csv
trained unforeseen varied.csv --set look_ahead_weight=0
trained narrow extreme.csv
embedded shipped
embedded gainless --set gain_weight=0
embedded unhurried --set dead_end=1
embedded restless --set calm=0
embedded unpruned --set guess_prune=0
embedded rollout --engine rollout --limit 100
embedded drifting --engine rollout --limit 100 --set momentum=0 --set noise=1 --set jolt_loudness=3

echo "| | solved | mean rounds, by seed | ratio of rounds (95% interval) |"
echo "| --- | ---: | ---: | ---: |"
row short short '**A short run, under `branch`**'
row unforeseen short 'with `look_ahead_weight=0`'
row narrow short 'on `extreme` puzzles in place of `varied`'
row shipped shipped '**The embedded model, under `branch`**'
row gainless shipped 'with `gain_weight=0`'
row unhurried shipped 'with `dead_end=1`'
row restless shipped 'with `calm=0`'
row unpruned shipped 'with `guess_prune=0`'
row rollout rollout '**The embedded model, under `rollout`**, on 100 puzzles'
row drifting rollout 'with `momentum=0`, and louder noise in its place'
