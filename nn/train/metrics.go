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
	// Validation is set on the lines of steps that validated: by default every tenth.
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
	metrics, err := parseMetrics(path, text)
	if err != nil {
		return nil, err
	}
	return metrics, nil
}

// parseMetrics returns the good lines, and the fault of the first bad one.
func parseMetrics(path string, text []byte) (metrics []Metric, fault error) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		var metric Metric
		switch err := json.Unmarshal(line, &metric); {
		case err == nil:
			metrics = append(metrics, metric)
		case fault == nil && bytes.HasSuffix(line, []byte("\n")):
			fault = fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return metrics, fault
}
