#!/usr/bin/env bash
# Sets `solve` without flags beside search and nbp alone, and prints a Markdown table.
# Each argument is one set: its files, and any flags that all three runs need.
#
#   scripts/bench_hybrid.sh killers.csv 'boards/*.txt' 'graphs/*.col --colours 5'
#
# A run is a whole process on one thread, and its time is CPU time. A puzzle counts as
# answered if it has a solution or a proof of none. $SUDOKUGNN names the program.
set -euo pipefail

program=${SUDOKUGNN:-sudokugnn}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
TIMEFORMAT='%U %S'

# measure NAME ARGUMENT... writes a line for each puzzle to $work/NAME, and prints the seconds.
measure() {
	local name=$1 status=0
	shift
	{ time GOMAXPROCS=1 "$program" solve --format line "$@" >"$work/$name" 2>"$work/errors"; } 2>"$work/time" || status=$?
	if ((status != 0 && status != 3)); then # 3 says that some puzzle has no solution
		cat "$work/errors" >&2
		exit 1
	fi
	awk '{ print $1 + $2 }' "$work/time"
}

echo '| set | puzzles | `search` | seconds | `nbp` | seconds | either | default | seconds | times the sooner |'
echo '| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |'
for set in "$@"; do
	# $set is unquoted so that it splits into words, and its patterns expand.
	search=$(measure search $set --engine search)
	nbp=$(measure nbp $set --engine rollout --model nbp)
	default=$(measure default $set)
	paste "$work/search" "$work/nbp" "$work/default" | awk -F '\t' -v set="$set" -v search="$search" -v nbp="$nbp" -v both="$default" '
		{
			for (i = 1; i <= 3; i++) answered[i] += has[i] = $i != "gave_up" && $i != "invalid"
			either += has[1] || has[2]
		}
		END {
			sooner = search < nbp ? search : nbp
			printf "| `%s` | %d | %d | %.3f | %d | %.3f | %d | %d | %.3f | %.1f |\n",
				set, NR, answered[1], search, answered[2], nbp, either, answered[3], both, both / sooner
		}'
done
