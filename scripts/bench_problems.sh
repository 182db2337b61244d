#!/usr/bin/env bash
# Times exact search beside CaDiCaL on the public problems in FOLDER, and prints a Markdown table. Each
# problem gets one thread and at most SECONDS. Our time is that of one process for the set. CaDiCaL
# needs one for each .cnf of convert, so the time that it takes to start is taken off.
# Needs Go, jq and cadical.
set -euo pipefail

if [[ $# -lt 1 || $# -gt 2 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER [SECONDS]" >&2
	exit 2
fi
folder=$1 limit=${2:-10}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/.." -o "$work/sudokugnn" ./cmd/sudokugnn
convert() { "$work/sudokugnn" convert "$@"; }

echo "p cnf 0 0" >"$work/empty.cnf"

# row NAME times the problems on its standard input.
row() {
	local problem start middle theirs
	jq -c 'del(.solution)' >"$work/set.jsonl"
	start=$EPOCHREALTIME
	"$work/sudokugnn" count "$work/set.jsonl" --max 1 --threads 1 --timeout "${limit}s" >"$work/ours" 2>/dev/null || true
	local ours="$start $EPOCHREALTIME"
	while read -r problem; do
		printf '%s\n' "$problem" | convert - --out "$work/one.cnf"
		start=$EPOCHREALTIME
		cadical -q -n -t "$limit" "$work/one.cnf" >/dev/null && theirs=gave_up || theirs=$(($? == 10))
		middle=$EPOCHREALTIME
		cadical -q -n "$work/empty.cnf" >/dev/null || true
		echo "$theirs $start $middle $EPOCHREALTIME"
	done <"$work/set.jsonl" | paste -d ' ' "$work/ours" - | awk -v name="$1" -v span="$ours" '
		{ n++; ours += $1 != "gave_up"; theirs += $2 != "gave_up"; b += ($4 - $3) - ($5 - $4) }
		$1 != $2 && $1 != "gave_up" && $2 != "gave_up" { print "the verdicts differ in " name > "/dev/stderr"; exit 1 }
		END { split(span, t); a = t[2] - t[1]; printf "| `%s` | %d | %d, in %.2f s | %d, in %.2f s | %.2f |\n", name, n, ours, a, theirs, b, a / b }'
}

echo "| set | problems | decided by \`search\` | by CaDiCaL | ratio of times |"
echo "| --- | ---: | ---: | ---: | ---: |"
for set in janko_{suguru,kenken,kakuro,samurai} blocked_queens; do
	gzip -dc "$folder/$set.jsonl.gz" | row "$set"
done
convert "$folder"/dlx/*.dlx | row dlx
for graph in myciel4:5 queen7_7:7 le450_5a:5 DSJC125.1:5 homer:13 ash331GPIA:4; do
	convert "$folder/dimacs/${graph%:*}.col" --colours "${graph#*:}"
done | row dimacs
for colours in 3 5; do
	convert "$folder/randcsp$colours"/*.col --colours $colours | row randcsp$colours
done
