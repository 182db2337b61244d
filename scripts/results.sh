#!/usr/bin/env bash
# Prints the model card's table from the public sets in FOLDER. Needs jq. $SUDOKUGNN names the program.
set -euo pipefail

if [[ $# -ne 1 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER" >&2
	exit 2
fi
folder=$1

# The table has no cell accuracy, so no time goes into searching for references.
report() { "${SUDOKUGNN:-sudokugnn}" eval --json --timeout 1ms "$@"; }

# row SET FILE... EVAL_FLAG...
row() {
	report "${@:2}" --model recurrent --engine branch --rounds 4096 | jq -j --arg set "$1" '"| \($set) | \(.puzzles) | \(.solved) | \(.mean_rounds | round) "'
	report "${@:2}" --model nbp --engine rollout --rounds 100000 | jq -r '"| \(.solved) | \(.mean_rounds | round) |"'
}

echo '| set | puzzles | `recurrent` solved | mean rounds | `nbp` solved | mean rounds |'
echo "| --- | ---: | ---: | ---: | ---: | ---: |"
row "Royle's 17 clues" "$folder/royle17_first5000.txt"
row "Andoku's variants" "$folder"/andoku_*.csv
row "Futoshiki, Kropki and consecutive" "$folder"/janko_{futoshiki,kropki,consecutive}.csv
row "tarek's killers" "$folder/tarek_killer.csv"
row "Setters' puzzles" "$folder"/{fpuzzles,iss}_rules.csv
row "Lloyd's 25x25 with 45% given, the first 20" "$folder/lloyd_25x25_45pct.txt" --limit 20
row '`randcsp3`' "$folder"/randcsp3/*.col --colours 3
queens=$(mktemp)
trap 'rm -f "$queens"' EXIT
gzip -dc "$folder/blocked_queens.jsonl.gz" | jq -c 'select(.name == "solvable: yes")' >"$queens"
row "Blocked queens, the solvable" "$queens"
