#!/usr/bin/env bash
# Prints what learning adds, as a Markdown table: the network, both baselines and exact search on four
# of the public sets in FOLDER. Further arguments go to the network's eval, such as --checkpoint FILE.
# Needs Go and jq.
set -euo pipefail

if [[ $# -lt 1 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER [EVAL_FLAG...]" >&2
	exit 2
fi
folder=$1 extra=("${@:2}")
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/.." -o "$work/sudokugnn" ./cmd/sudokugnn

# row SET SOLVER EVAL_ARGUMENT...
row() {
	"$work/sudokugnn" eval --json "${@:3}" | jq -r --arg set "$1" --arg solver "$2" '
		"| \($set) | \($solver) | `\(.engine)` | \(.solved) of \(.puzzles) | \(.mean_guesses | round) "
		+ "| \(.engine_seconds / .puzzles * 1e5 | round / 100) ms |"'
}

# rows SET NETWORK_ENGINE BP_LIMIT FILE... EVAL_FLAG... gives each 8,192 rounds, under its better engine.
rows() {
	local budget=(--rounds 8192 --timeout 1ms)
	row "$1" "the network" "${@:4}" "${budget[@]}" --engine "$2" ${extra[@]+"${extra[@]}"}
	row "" '`singles`' "${@:4}" "${budget[@]}" --baseline singles --engine branch
	row "" '`bp`' "${@:4}" "${budget[@]}" --baseline bp --engine rollout --limit "$3"
	row "" "exact search" "${@:4}" --engine search
}

echo "| set | solver | engine | solved | mean guesses | CPU time a puzzle |"
echo "| --- | --- | --- | ---: | ---: | ---: |"
rows Sudoku-Extreme branch 100 "$folder/extreme_dev.csv"
rows "janko.at's killers" branch 100 "$folder/janko_killer.csv"
rows '`randcsp3`' rollout 1000 "$folder/randcsp3"/*.col --colours 3
rows '`randcsp5`, every fourth' rollout 1000 "$folder/randcsp5"/*.col --colours 5 --shard 1/4
