#!/usr/bin/env bash
# Prints a model's results on the public puzzle sets in a folder, as a Markdown table.
# Further arguments go to every eval of the model, such as --checkpoint FILE.
# Needs Go and jq. docs/benchmarks.md lists the file names.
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

report() { "$work/sudokugnn" eval --json "$@"; }

# row NAME REMARK FILE... EVAL_FLAG... prints the start of a row. Puzzles that have no solution to find are not part of the share.
row() {
	if [[ ! -f $3 ]]; then
		echo -n "| \`$1\` | skipped: no such file | | | | |"
		return
	fi
	report "${@:3}" ${extra[@]+"${extra[@]}"} | jq -j --arg name "$1" --arg remark "$2" '
		(.puzzles - .unsolvable) as $solvable
		| [ "`\($name)`" + (if .engine == "hybrid" then ", \(.solved - .network.solved) by exact search" elif $remark != "" then ", " + $remark else "" end),
			"`\(.engine)\(if .blind then " --blind" else "" end)`", .round_budget, "\(.solved) of \($solvable)", (.mean_rounds | round),
			"\(.engine_seconds / .puzzles * 1e5 | round / 100) ms" ]
		| "| " + (map(tostring) | join(" | ")) + " |"'
}

# network NAME ENGINE ROUNDS REMARK FILE... EVAL_FLAG...
# The table has no cell accuracy, so no time goes into searching for references.
network() { row "$1" "$4" "${@:5}" --engine "$2" --rounds "$3" --timeout 1ms; }

# plain FILE ENGINE ROUNDS REMARK EVAL_FLAG... is a row without baselines.
plain() { network "$(basename "$1")" "$2" "$3" "$4" "$1" "${@:5}"; echo " | | |"; }

# beside NAME ENGINE ROUNDS BP_LIMIT FILE... EVAL_FLAG... adds each baseline under its better engine, and exact search.
# bp spends its whole budget on most boards, so it gets only the first BP_LIMIT puzzles.
beside() {
	network "$1" "$2" "$3" "" "${@:5}"
	[[ -f $5 ]] || { echo " | | |"; return; }
	local cell='" \(.solved) of \(.puzzles), \(.engine_seconds / .puzzles * 1e5 | round / 100) ms |"'
	report "${@:5}" --baseline singles --engine branch --rounds "$3" --timeout 1ms | jq -j "$cell"
	report "${@:5}" --baseline bp --engine rollout --rounds "$3" --timeout 1ms --limit "$4" 2>/dev/null | jq -j "$cell"
	report "${@:5}" --engine search | jq -r "$cell"
}

echo "| set | engine | round budget | solved | mean rounds | time a puzzle | \`singles\` | \`bp\` | \`search\` |"
echo "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |"
extreme=$folder/extreme_dev.csv last=$work/extreme_dev_last500.csv queens=$work/blocked_queens.jsonl
beside extreme_dev.csv branch 32768 10 "$extreme"
for set in janko_{killer,futoshiki,kropki,consecutive}.csv janko_{suguru,kenken,samurai,kakuro}.jsonl.gz; do
	beside "${set%%.*}" branch 4096 10 "$folder/$set"
done
beside "fpuzzles_rules, iss_rules" branch 32768 2 "$folder/fpuzzles_rules.csv" "$folder/iss_rules.csv"
for colours in 3 5; do
	beside randcsp$colours rollout 8192 1000 "$folder/randcsp$colours"/*.col --colours $colours
done
beside lloyd_25x25_45pct.txt rollout 4096 5 "$folder/lloyd_25x25_45pct.txt" --limit 20
[[ ! -f $folder/blocked_queens.jsonl.gz ]] || gzip -dc "$folder/blocked_queens.jsonl.gz" | jq -c 'select(.name == "solvable: yes")' >"$queens"
beside "blocked_queens, the solvable" branch 32768 5 "$queens"
plain "$queens" rollout 32768 "the solvable"

[[ ! -f $extreme ]] || { head -n 1 "$extreme"; tail -n +2 "$extreme" | tail -n 500; } >"$last"
plain "$last" rollout 32768 ""
plain "$last" rollout 32768 "" --blind
for set in andoku_{diagonal,windoku,disjoint,jigsaw}.csv janko_jigsaw.csv royle17_first5000.txt lloyd_16x16_45pct.txt lloyd_25x25_60pct.txt 4x4_288.tsv; do
	plain "$folder/$set" branch 4096 ""
done
for rule in diagonal windoku; do
	"$work/sudokugnn" generate --count 200 --seed 7 --variant "jigsaw $rule" >"$work/jigsaw_$rule.csv"
	plain "$work/jigsaw_$rule.csv" branch 4096 "generated"
done
plain "$folder/tarek_killer.csv" branch 32768 ""
for set in 16x16_tarek206.txt lloyd_25x25_45pct.txt; do
	plain "$folder/$set" branch 32768 "the first 20" --limit 20
done
for set in forum_11plus_first2000.txt forum_hardest_1106.txt magictour_top1465.txt rrn_valid.csv \
	kaggle1m_first10k.csv serg_multi_first1000.txt tdoku_test_puzzles.txt; do
	row "$set" "" "$folder/$set" --engine hybrid --skip-invalid
	echo " | | |"
done
echo
"$work/sudokugnn" inspect --json | jq -r '"The kernels were \(.kernels)."'
