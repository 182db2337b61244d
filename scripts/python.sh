#!/bin/sh
# Runs Python with PyTorch: $PYTHON or python3 if it has the packages, and
# otherwise one that is installed under build/ on first use.
set -eu
env=$(dirname "$0")/../build/python
ready() { "$1" -c 'import torch_geometric, safetensors.torch' 2>/dev/null; }

for python in "${PYTHON:-python3}" "$env/bin/python"; do
	if ready "$python"; then exec "$python" "$@"; fi
done

echo "installing PyTorch into $env" >&2
if conda=$(command -v micromamba || command -v mamba || command -v conda); then
	"$conda" create -y -q -p "$env" -c conda-forge pytorch-cpu pytorch_geometric safetensors numpy packaging >&2
else
	python3 -m venv "$env"
	"$env/bin/pip" install -q torch torch_geometric safetensors numpy packaging >&2
fi
exec "$env/bin/python" "$@"
