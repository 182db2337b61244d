package train

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Metric is one line of metrics.jsonl. A run has about a hundred.
type Metric struct {
	Step    int     `json:"step"`
	Seconds float64 `json:"seconds"`
	// Loss and CellAccuracy, on blank cells, are means over the training steps since the line before.
	Loss         float64 `json:"loss"`
	CellAccuracy float64 `json:"cell_accuracy"`
	Rate         float64 `json:"rate"`
	// Validation is set on every tenth line.
	Validation *Validation `json:"validation,omitempty"`
}

// ReadMetrics reads the metrics of a run folder. It leaves out a last line that
// is still being written.
func ReadMetrics(dir string) ([]Metric, error) {
	path := filepath.Join(dir, metricsFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var metrics []Metric
	for line := range bytes.Lines(text) {
		var metric Metric
		err := json.Unmarshal(line, &metric)
		if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(metrics)+1, err)
		}
		metrics = append(metrics, metric)
	}
	return metrics, nil
}
