#!/usr/bin/env bash
# Prints a model's results on the public puzzle sets in a folder, as a Markdown table.
# Further arguments go to every eval, such as --checkpoint FILE, or --limit 20 for a quick look.
# Needs Go and jq. docs/evaluating.md lists the file names.
set -euo pipefail

if [[ $# -lt 1 || ! -d $1 ]]; then
	echo "usage: $0 FOLDER [EVAL_FLAG...]" >&2
	exit 2
fi
folder=$1
extra=("${@:2}")
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/.." -o "$work/sudokugnn" ./cmd/sudokugnn

# row FILE TARGET EVAL_FLAG... prints one row, and leaves its report in $work/report.
# Puzzles that have no solution to find are not part of the share.
row() {
	local file=$1 target=$2
	shift 2
	if [[ ! -f $folder/$file ]]; then
		echo "| \`$file\` | skipped: no such file | | | | | | | $target |"
		return
	fi
	"$work/sudokugnn" eval "$folder/$file" --json "$@" ${extra[@]+"${extra[@]}"} >"$work/report"
	jq -r --arg target "$target" '
		def tenths: . * 10 | round / 10;
		(.puzzles - .unsolvable) as $solvable
		| [ "`\(.test_set)`", "`\(.engine)`", .round_budget, "\(.solved) of \($solvable)",
			"\(.solved * 10000 / ([$solvable, 1] | max) | floor / 100)%",
			(if .engine == "hybrid" then .solved - .network.solved else "" end),
			(.mean_rounds | tenths),
			(if .solved > 0 then "\(.cpu_seconds_per_solved * 1e5 | round / 100) ms" else "" end),
			$target ]
		| "| " + (map(tostring) | join(" | ")) + " |"' "$work/report"
}

# network FILE ENGINE ROUNDS TARGET EVAL_FLAG...
# The table has no cell accuracy, so no time goes into searching large boards for references.
network() { row "$1" "$4" --engine "$2" --rounds "$3" --timeout 1ms "${@:5}"; }

is_9x9() {
	"$work/sudokugnn" eval "$1" --engine search --skip-invalid --limit 1 --timeout 1ms --json 2>/dev/null |
		jq -e '.by_size[0].size == 9' >/dev/null
}

echo "| set | engine | round budget | solved | share | by exact search | mean rounds | CPU time per solved | target |"
echo "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |"
network extreme_dev.csv branch 32768 "99.9%, in at most 1,000 mean rounds"
[[ ! -f $work/report ]] || mv "$work/report" "$work/extreme"
network extreme_dev.csv rollout 32768 "93%" --limit 500
network royle17_first5000.txt branch 4096 "100%"
network royle17_first5000.txt rollout 1024 "99%"
network lloyd_16x16_45pct.txt branch 4096 "99%"
network lloyd_25x25_60pct.txt branch 4096 "99%"
network 4x4_288.tsv branch 4096 "100%"
network 16x16_tarek206.txt branch 4096 "none" --limit 20
network lloyd_25x25_45pct.txt branch 4096 "none" --limit 20
for path in "$folder"/*; do
	if is_9x9 "$path"; then
		row "$(basename "$path")" "100%" --engine hybrid --skip-invalid
	fi
done

if [[ -f $work/extreme ]]; then
	jq -r 'select(.solved > 0)
		| "\nCPU time per solved Sudoku-Extreme puzzle, under `branch`: \(.cpu_seconds_per_solved * 1e5 | round / 100) ms"
		+ " (\(.cpu_seconds / .total_rounds * 1e7 | round / 10) µs a round)."' "$work/extreme"
fi
