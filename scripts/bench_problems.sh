#!/usr/bin/env bash
# Times exact search beside CaDiCaL on the public problems in FOLDER, and prints a Markdown table. Each
# problem is one process on each side, one thread and at most SECONDS; CaDiCaL reads the .cnf of convert.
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

# row NAME times the problems on its standard input.
row() {
	local problem start middle ours theirs
	while read -r problem; do
		printf '%s\n' "$problem" | jq -c 'del(.solution)' >"$work/one.jsonl"
		convert "$work/one.jsonl" --out "$work/one.cnf"
		start=$EPOCHREALTIME
		ours=$("$work/sudokugnn" count "$work/one.jsonl" --max 1 --threads 1 --timeout "${limit}s" 2>/dev/null) || true
		middle=$EPOCHREALTIME
		cadical -q -n -t "$limit" "$work/one.cnf" >/dev/null && theirs=gave_up || theirs=$(($? == 10))
		echo "$ours $theirs $start $middle $EPOCHREALTIME"
	done | awk -v name="$1" '
		{ n++; ours += $1 != "gave_up"; theirs += $2 != "gave_up"; a += $4 - $3; b += $5 - $4 }
		$1 != $2 && $1 != "gave_up" && $2 != "gave_up" { print "the verdicts differ in " name > "/dev/stderr"; exit 1 }
		END { printf "| `%s` | %d | %d, in %.2f s | %d, in %.2f s | %.2f |\n", name, n, ours, a, theirs, b, a / b }'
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
