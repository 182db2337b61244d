#!/usr/bin/env bash
# Prints a model's results on the public puzzle sets in a folder, as a Markdown table.
# Further arguments go to every eval, such as --checkpoint FILE, or --limit 20 for a quick look.
# Without any, it also trains the preset quick, into build/quick unless that is done.
# Needs Go and jq. docs/public-sets.md lists the file names.
set -euo pipefail

if [[ $# -lt 1 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER [EVAL_FLAG...]" >&2
	exit 2
fi
folder=$1 root=$(dirname "$0")/..
extra=("${@:2}")
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$root" -o "$work/sudokugnn" ./cmd/sudokugnn

# row FILE REMARK EVAL_FLAG... prints one row. Puzzles that have no solution to find are not part of the share.
row() {
	if [[ ! -f $1 ]]; then
		echo "| \`$(basename "$1")\` | skipped: no such file | | | | | | |"
		return
	fi
	"$work/sudokugnn" eval "$1" --json "${@:3}" ${extra[@]+"${extra[@]}"} | jq -r --arg remark "$2" '
		(.puzzles - .unsolvable) as $solvable
		| [ "`\(.test_set)`", "`\(.engine)\(if .blind then " --blind" else "" end)`",
			(if .round_budget > 0 then .round_budget else "" end),
			"\(.solved) of \($solvable)", "\(.solved * 10000 / ([$solvable, 1] | max) | floor / 100)%",
			(if .round_budget > 0 then .mean_rounds | round else "" end),
			(if .solved > 0 then "\(.cpu_seconds_per_solved * 1e5 | round / 100) ms" else "" end),
			(if .engine == "hybrid" then "\(.solved - .network.solved) by exact search"
			elif $remark == "early" then "\(.by_rounds | map(select(.rounds <= 4096)) | last | "\(.solved) within \(.rounds) rounds")"
			else $remark end) ]
		| "| " + (map(tostring) | join(" | ")) + " |"'
}

# network FILE ENGINE ROUNDS REMARK EVAL_FLAG...
# The table has no cell accuracy, so no time goes into searching large boards for references.
network() { row "$1" "$4" --engine "$2" --rounds "$3" --timeout 1ms "${@:5}"; }

echo "| set | engine | round budget | solved | share | mean rounds | CPU time per solved | remark |"
echo "| --- | --- | ---: | ---: | ---: | ---: | ---: | --- |"
for set in andoku_{diagonal,windoku,disjoint,jigsaw} janko_{jigsaw,killer}; do
	network "$folder/$set.csv" branch 4096 ""
done
for rule in diagonal windoku; do
	set=$work/jigsaw_$rule.csv
	"$work/sudokugnn" generate --count 200 --seed 7 --variant "jigsaw $rule" >"$set"
	network "$set" branch 4096 "generated: minimal"
	row "$set" "" --engine search
	"$work/sudokugnn" generate --count 200 --seed 7 --variant "jigsaw $rule" --clues 17 >"$set"
	network "$set" branch 4096 "generated: 17 clues"
done

extreme=$folder/extreme_dev.csv last=$work/extreme_dev_last500.csv
[[ ! -f $extreme ]] || { head -n 1 "$extreme"; tail -n +2 "$extreme" | tail -n 500; } >"$last"
network "$extreme" branch 32768 ""
network "$last" rollout 32768 ""
network "$last" rollout 32768 "" --blind
for seed in 0 1 2 3 4; do
	network "$folder/royle17_first5000.txt" branch 4096 "seed $seed" --seed $seed
done
for set in lloyd_16x16_45pct.txt lloyd_25x25_60pct.txt 4x4_288.tsv; do
	network "$folder/$set" branch 4096 ""
done
for set_limit in tarek_killer.csv:21 16x16_tarek206.txt:20 lloyd_25x25_45pct.txt:20; do
	set=$folder/${set_limit%:*} limit=${set_limit#*:}
	network "$set" branch 32768 early --limit "$limit"
	row "$set" "at most 10 s each" --engine search --limit "$limit"
done
for set in forum_11plus_first2000.txt forum_hardest_1106.txt magictour_top1465.txt rrn_valid.csv \
	kaggle1m_first10k.csv serg_multi_first1000.txt tdoku_test_puzzles.txt; do
	row "$folder/$set" "" --engine hybrid --skip-invalid
done

if [[ $# -eq 1 && -f $extreme ]]; then
	"$work/sudokugnn" train --preset quick --resume --out "$root/build/quick" >&2
	network "$extreme" branch 32768 'by `--preset quick`' --checkpoint "$root/build/quick/best.safetensors"
fi
echo
"$work/sudokugnn" inspect --json | jq -r '"The kernels were \(.kernels)."'
