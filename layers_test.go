package sudokugnn

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheGeneralLayersImportNoSudoku(t *testing.T) {
	const module = "github.com/sudokugnn/sudokugnn/"
	for _, layer := range []string{
		"graph/cover", "internal/cdcl", "internal/forced",
		"nn/state", "nn/spec", "nn/internal/kernel", "nn/internal/loss", "nn/internal/recurrent", "nn/internal/nbp",
	} {
		imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+layer).Output()
		if err != nil {
			t.Fatalf("%s: %v", layer, err)
		}
		if slices.Contains(strings.Fields(string(imports)), module+"graph") {
			t.Errorf("%s imports graph, directly or not", layer)
		}
	}
}
