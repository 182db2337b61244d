#!/usr/bin/env bash
# Trains every built-in model for the same time on one thread and one set of easy
# puzzles, and prints what each then does on 1,000 others, as a Markdown table.
# The runs stay in OUT, so the script may be stopped and started again. Needs Go and jq.
set -euo pipefail

if [[ $# -gt 2 ]]; then
	echo "usage: $0 [TIME [OUT]]; each model trains for TIME, by default 5m" >&2
	exit 2
fi
budget=${1:-5m} out=${2:-build/models}
command -v jq >/dev/null || { echo "$0 needs jq" >&2; exit 1; }

mkdir -p "$out"
go build -C "$(dirname "$0")/.." -o "$(cd "$out" && pwd)/sudokugnn" ./cmd/sudokugnn
cd "$out"
./sudokugnn generate --count 100000 --difficulty easy --seed 1 --out train.csv
./sudokugnn generate --count 1000 --difficulty easy --seed 2 --out test.csv

echo "| model | parameters | steps x batch | training, puzzle-rounds a second | round budget | CPU time a puzzle | blanks right | solved |"
echo "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |"
for model in gcn sage gat rrn recurrent; do
	./sudokugnn train --model $model --data train.csv --time "$budget" --threads 1 --seed 1 --resume --out $model >&2
	./sudokugnn inspect $model/last.safetensors --json >model.json
	./sudokugnn eval test.csv --checkpoint $model/last.safetensors --engine rollout --rounds 64 --threads 1 --json >report.json
	jq -rs '.[0] as $m | .[1] as $r
		| (if $r.round_budget > 1 then $m.recipe.rounds else 1 end) as $rounds
		| "| `\($m.model)` | \($m.parameters) | \($m.step) x \($m.training.batch) "
		+ "| \($m.step * $m.training.batch * $rounds / $m.training.seconds | round) | \($r.round_budget) "
		+ "| \($r.cpu_seconds / $r.puzzles * 1e5 | round / 100) ms | \($r.cell_accuracy * 1e3 | round / 10)% "
		+ "| \($r.puzzle_accuracy * 1e3 | round / 10)% |"' model.json report.json
done
