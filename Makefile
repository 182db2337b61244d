VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -X github.com/sudokugnn/sudokugnn/cmd/cli.version=$(VERSION)
BIN     := bin/sudokugnn
DEMO    := build/demo
SITE    := build/site
WEB     := ./cmd/cli/internal/web
WASM    := GOOS=js GOARCH=wasm

.PHONY: build install site demo pretrained pretrained-nbp bench bench-site page-picture golden clean
.PHONY: test test-plain test-arm64 test-race test-mpi test-browser test-python test-pyg lint generated cross

build:
	go build -ldflags '$(LDFLAGS)' -o $(BIN) ./cmd/sudokugnn

install:
	go install -ldflags '$(LDFLAGS)' ./cmd/sudokugnn

# The page as static files, with the solver in WebAssembly.
site:
	rm -rf $(SITE) && mkdir -p $(SITE)
	$(WASM) go build -tags noparquet -trimpath -ldflags '-s -w' -o $(SITE)/solver.wasm $(WEB)/worker
	cp $(WEB)/page/* $(SITE)
	cp $(WEB)/worker/*.js "$$(go env GOROOT)/lib/wasm/wasm_exec.js" $(SITE)
	chmod 644 $(SITE)/*

# The main job from end to end.
demo: build
	rm -rf $(DEMO) && mkdir -p $(DEMO)
	$(BIN) generate --count 20000 --seed 1 --out $(DEMO)/train.csv
	$(BIN) generate --count 1000 --seed 2 --out $(DEMO)/test.csv
	$(BIN) train --data $(DEMO)/train.csv --time 90s --out $(DEMO)/run
	$(BIN) eval $(DEMO)/test.csv --checkpoint $(DEMO)/run/best.safetensors --rounds 1024
	$(BIN) solve --checkpoint $(DEMO)/run/best.safetensors \
		--puzzle "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

# These rebuild the embedded models from nothing; see checkpoints/MODEL_CARD.md.
pretrained: build
	$(BIN) train --preset shipped --resume --out build/pretrained
	cp build/pretrained/best.safetensors checkpoints/pretrained.safetensors

# last.safetensors has the same weights, but is 35 times as large with the state of the run.
pretrained-nbp: build
	$(BIN) train --preset shipped-nbp --keep-every 1000 --resume --out build/pretrained-nbp
	cp build/pretrained-nbp/step-001000.safetensors checkpoints/nbp.safetensors

# The networks beside PyTorch; ROWS="round step" picks some rows. docs/benchmarks.md has the other benchmarks.
bench: build
	scripts/python.sh scripts/bench.py $(BIN) $(ROWS)

# The site's size and speed in each browser. PUZZLES=FILE adds the mean time on the first COUNT puzzles of a file.
COUNT := 100
bench-site: site
	go test -tags browser $(WEB) -run '^$$' -bench Site -benchtime 1x -timeout 0 -puzzles '$(abspath $(PUZZLES))' -first $(COUNT)

page-picture: site
	go test -tags browser $(WEB) -run TestPicture -count 1 -picture $(CURDIR)/docs/images/page.png

golden:
	scripts/python.sh scripts/make_golden.py
	scripts/python.sh scripts/make_module_golden.py

clean:
	rm -rf bin build

# lint runs go vet. Here it would analyse every dependency first.
test:
	go test -vet=off ./...

# The plain Go twins, which other processors run, in place of the assembly.
test-plain:
	go test -tags purego ./nn ./nn/ops ./nn/lite ./nn/internal/... ./search ./internal/... ./dataset

# The NEON kernels, under qemu-user. It needs llvm-mc too.
test-arm64:
	scripts/test_arm64.sh

test-race:
	go test -race -short ./internal/parallel ./nn/infer ./nn/lite ./nn/train ./nn/eval $(WEB)

test-mpi:
	go test -tags mpi -run 'MPI|Ranks' ./cmd/cli ./cmd/cli/internal/mpi

# The page under serve and as a site, each in Chromium and in Firefox.
test-browser: site
	go test -tags browser $(WEB) -run TestPage -count 1 -timeout 30m

# The Python module that needs no PyTorch. This needs NumPy, pandas, flake8 and mypy.
PYTHON := python3
PYG    := scripts/sudokugnn_pyg.py scripts/test_sudokugnn_pyg.py examples/pyg/main.py
test-python: build
	$(PYTHON) -m flake8 --max-line-length 140 scripts/sudokugnn.py scripts/test_sudokugnn.py scripts/bench_peers.py $(PYG)
	$(PYTHON) -m mypy --strict scripts/sudokugnn.py scripts/bench_peers.py
	MYPYPATH=scripts $(PYTHON) -m mypy --strict --ignore-missing-imports --allow-subclassing-any $(PYG)
	SUDOKUGNN=$(abspath $(BIN)) $(PYTHON) scripts/test_sudokugnn.py

# The data for PyTorch Geometric, which is installed if need be.
test-pyg: build
	SUDOKUGNN=$(abspath $(BIN)) scripts/python.sh scripts/test_sudokugnn_pyg.py

lint:
	go vet ./...
	go vet -tags mpi,browser,purego ./...
	$(WASM) go vet -tags noparquet $(WEB)/worker
	go vet -C nn/internal/kernel/gen ./...
	golangci-lint run
	golangci-lint run --build-tags mpi,browser,purego
	$(WASM) golangci-lint run --build-tags noparquet $(WEB)/worker
	cd nn/internal/kernel/gen && golangci-lint run
	go mod tidy -diff

# Fails if the committed assembly is not what its generator writes.
generated:
	go generate ./...
	git diff --exit-code -- nn/internal/kernel nn/internal/nbp

cross:
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build ./...
	$(WASM) go build ./nn/lite
