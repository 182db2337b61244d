#!/usr/bin/env bash
# Prints what learning adds, as a Markdown table: both networks, the baselines and exact search
# on some of the public sets in FOLDER. Needs jq. $SUDOKUGNN names the program.
set -euo pipefail

if [[ $# -ne 1 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER" >&2
	exit 2
fi
folder=$1

# row SET SOLVER EVAL_ARGUMENT... The table has no cell accuracy, so no time goes into searching for references.
row() {
	"${SUDOKUGNN:-sudokugnn}" eval --json --threads 1 --timeout 1ms "${@:3}" | jq -r --arg set "$1" --arg solver "$2" '
		"| \(if $set == "" then "" else "\($set), \(.puzzles)" end) | `\($solver)` | `\(.engine)` | \(if .engine == "search" then "" else .round_budget end) | \(.solved) "
		+ "| \(.engine_seconds / .puzzles * 1e5 | round / 100) |"'
}

# rows SET ENGINE NBP_ROUNDS FILE... EVAL_FLAG... runs recurrent under its better engine for the set.
rows() {
	row "$1" recurrent "${@:4}" --engine "$2" --rounds 8192
	row "" nbp "${@:4}" --model nbp --engine rollout --rounds "$3"
	row "" singles "${@:4}" --baseline singles --engine branch --rounds 8192
	[[ $2 != rollout ]] || row "" bp "${@:4}" --baseline bp --engine rollout --rounds 8192
	row "" search "${@:4}" --engine search --timeout 1s
}

echo "| set | solver | engine | round budget | solved | ms a puzzle |"
echo "| --- | --- | --- | ---: | ---: | ---: |"
rows Sudoku-Extreme branch 200000 "$folder/extreme_dev.csv"
rows "janko.at's killers" branch 20000 "$folder/janko_killer.csv"
rows "Its Suguru, KenKen, Kakuro and Samurai" branch 20000 "$folder"/janko_{suguru,kenken,kakuro,samurai}.jsonl.gz
rows '`randcsp5`' rollout 20000 "$folder"/randcsp5/*.col --colours 5
