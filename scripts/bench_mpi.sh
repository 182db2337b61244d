#!/bin/sh
# Times training on one MPI rank and on two, one thread each, and an all-reduce.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -tags mpi -o "$work/sudokugnn" ./cmd/sudokugnn
go test -tags mpi -c -o "$work/mpi.test" ./cmd/cli/internal/mpi
"$work/sudokugnn" generate --count 10000 --seed 1 --out "$work/puzzles.csv"

# seconds RANKS BATCH: the best of three runs over the same number of puzzles.
seconds() {
	for _ in 1 2 3; do
		rm -rf "$work/run"
		mpiexec -n "$1" "$work/sudokugnn" train --data "$work/puzzles.csv" --init checkpoints/pretrained.safetensors \
			--threads 1 --batch "$2" --steps $((1600 / $2)) --out "$work/run" >/dev/null 2>"$work/log" || cat "$work/log" >&2
		sed -n '$s/.*"seconds":\([0-9.]*\).*/\1/p' "$work/run/metrics.jsonl"
	done | sort -n | head -n 1
}

printf '| batch | 1 rank | 2 ranks | speed-up |\n| --- | --- | --- | --- |\n'
for batch in 8 16; do
	echo "$batch $(seconds 1 $batch) $(seconds 2 $batch)" | awk '{ printf "| %d | %.2f s | %.2f s | %.2fx |\n", $1, $2, $3, $2 / $3 }'
done

printf '\n| floats in an all-reduce on 2 ranks | time |\n| --- | --- |\n'
mpiexec -n 1 "$work/mpi.test" -test.run '^$' -test.bench Sum -test.cpu 1 : \
	-n 1 sh -c 'exec "$0" -test.run "^$" -test.bench Sum -test.cpu 1 >/dev/null' "$work/mpi.test" |
	awk '/^BenchmarkSum/ { sub(/.*\//, "", $1); printf "| %s | %.1f µs |\n", $1, $3 / 1000 }'
