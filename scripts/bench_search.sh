#!/usr/bin/env bash
# Times exact search beside qqwing, and any other solver: whole processes, one thread.
set -euo pipefail
export LC_ALL=C

usage() {
	cat >&2 <<-EOF
		usage: $0 [--solver COMMAND]... [--binary SUDOKUGNN] [FILE | FOLDER]...

		A FILE holds 9x9 puzzles, one a line. From a FOLDER come the files whose names
		have "17" or "11plus" or "11+" in them. With neither, puzzles are generated.
		COMMAND is a path, with arguments if it needs any. It reads puzzles from
		standard input, one a line, and should stop at the first solution of each.
	EOF
	exit 2
}

solvers=("qqwing --solve --one-line")
files=()
binary=
while (($#)); do
	case $1 in
	--solver) solvers+=("${2:?--solver needs a command}") && shift ;;
	--binary) binary=${2:?--binary needs a path} && shift ;;
	-*) usage ;;
	*)
		if [[ -d $1 ]]; then
			for file in "$1"/*{17,11plus,11+}*; do
				if [[ -f $file ]]; then files+=("$file"); fi
			done
			((${#files[@]})) || { echo "$0: $1 has no 17-clue or 11+ file" >&2 && exit 1; }
		elif [[ -x $1 ]] && ! grep -Eqm1 '^[.0-9]{81}' "$1"; then
			solvers+=("$1")
		elif [[ -f $1 ]]; then
			files+=("$1")
		else
			echo "$0: $1 does not exist" >&2 && exit 1
		fi
		;;
	esac
	shift
done
command -v qqwing >/dev/null || { echo "$0: qqwing is not installed" >&2 && exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ -z $binary ]]; then
	binary=$work/sudokugnn
	go -C "$(dirname "$0")/.." build -o "$binary" ./cmd/sudokugnn
fi
if ((${#files[@]} == 0)); then
	"$binary" generate --seed 0 --count 5000 --out "$work/minimal.txt"
	"$binary" generate --seed 0 --count 50 --difficulty hard --out "$work/hard.txt"
	files=("$work/minimal.txt" "$work/hard.txt")
fi

# --threads 1 leaves reading and writing on other threads, so the runtime is held to one too.
export GOMAXPROCS=1

# microseconds COUNT INPUT COMMAND... prints the best time of three runs, for each of COUNT puzzles.
microseconds() {
	local count=$1 input=$2 TIMEFORMAT=%3R
	shift 2
	for _ in 1 2 3; do
		{ time "$@" <"$input" >/dev/null 2>"$work/stderr"; } 2>&1 || { cat "$work/stderr" >&2 && return 1; }
	done | sort -n | awk -v count="$count" 'NR == 1 { print 1e6 * $1 / count }'
}

# row WORK PROGRAM PUZZLES MICROSECONDS QQWING_MICROSECONDS
row() {
	awk -v OFS=' | ' 'BEGIN { print "| " ARGV[1], ARGV[2], ARGV[3], sprintf("%.1f", ARGV[4]), sprintf("%.1fx |", ARGV[5] / ARGV[4]) }' "$@"
}

echo '| work | program | puzzles | µs a puzzle | against qqwing |'
echo '| --- | --- | --- | --- | --- |'
for file in "${files[@]}"; do
	# Every program gets the same bare lines, without comments or other columns.
	awk '!/^#/ && match($0, /[.0-9]+/) && RLENGTH == 81 { line = substr($0, RSTART, 81); gsub(/0/, ".", line); print line }' "$file" >"$work/input"
	count=$(($(wc -l <"$work/input")))
	((count)) || { echo "$0: $file has no line with a 9x9 puzzle" >&2 && exit 1; }
	name="solve $(basename "$file")"
	baseline=
	for solver in "${solvers[@]}"; do
		read -ra words <<<"$solver"
		each=$(microseconds "$count" "$work/input" "${words[@]}")
		row "$name" "$(basename "${words[0]}")" "$count" "$each" "${baseline:=$each}"
	done
	each=$(microseconds "$count" "$work/input" "$binary" count --max 1 --threads 1)
	row "$name" 'sudokugnn count --max 1' "$count" "$each" "$baseline"
done

baseline=$(microseconds 200 /dev/null qqwing --generate 200 --one-line)
row generate qqwing 200 "$baseline" "$baseline"
each=$(microseconds 10000 /dev/null "$binary" generate --seed 0 --count 10000 --difficulty minimal --threads 1)
row generate 'sudokugnn generate --difficulty minimal' 10000 "$each" "$baseline"
