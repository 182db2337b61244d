module github.com/sudokugnn/sudokugnn/nn/internal/kernel/gen

go 1.26.0
