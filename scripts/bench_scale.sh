#!/usr/bin/env bash
# Shows that time is linear and memory flat: runs solve, count and eval with exact search on
# 100,000 and 1,000,000 puzzles, or on the counts given, and prints a Markdown table.
# Needs Go and GNU time.
set -euo pipefail

counts=("$@")
[[ $# -gt 0 ]] || counts=(100000 1000000)
timer=$(type -P gtime || type -P time) || { echo "$0 needs GNU time" >&2; exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/.." -o "$work/sudokugnn" ./cmd/sudokugnn

# No command remembers a puzzle, so a file may repeat a smaller set of minimal ones.
"$work/sudokugnn" generate --count 10000 --seed 1 --out "$work/set.csv"

# measure COUNT COMMAND FLAG...
measure() {
	"$timer" -o "$work/time" -f '%e %U %S %M' "$work/sudokugnn" "$2" "$work/$1.csv" "${@:3}" >/dev/null
	awk -v count="$1" -v command="${*:2}" '{
		printf "| `%s` | %d | %.2f s | %.1f µs | %.0f MB |\n", command, count, $1, ($2 + $3) * 1e6 / count, $4 * 1024 / 1e6
	}' "$work/time"
}

for count in "${counts[@]}"; do
	awk -v count="$count" 'NR == 1 { print; next } { rows[n++] = $0 } END { for (i = 0; i < count; i++) print rows[i % n] }' \
		"$work/set.csv" >"$work/$count.csv"
done

echo "| command | puzzles | time | CPU time a puzzle | peak memory |"
echo "| --- | ---: | ---: | ---: | ---: |"
for count in "${counts[@]}"; do measure "$count" solve --engine search --format line; done
for count in "${counts[@]}"; do measure "$count" count; done
for count in "${counts[@]}"; do measure "$count" eval --engine search; done
