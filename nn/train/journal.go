package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// TensorBoard reads the files of a folder that have this in their names, in the order of the names.
const (
	eventsPrefix = "events.out.tfevents."
	eventsSuffix = ".sudokugnn"
)

// journal writes a run's metrics: to metrics.jsonl, and from that for TensorBoard.
type journal struct {
	folder *folder
	events string // the name of the file
}

// recallMetrics returns the folder's metrics up to a step. Later steps will be
// taken again. It passes over bad lines, and keeps a copy of the file that had them.
func (f *folder) recallMetrics(step int, o Options) ([]Metric, error) {
	text, err := os.ReadFile(f.path(metricsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	metrics, fault := parseMetrics(f.path(metricsFile), text)
	if fault != nil {
		const damaged = metricsFile + ".damaged"
		if err := os.WriteFile(f.path(damaged), text, 0o666); err != nil {
			return nil, err
		}
		o.warnf("%v; the run goes on without the bad lines, and %s is the file as it was", fault, damaged)
	}
	return slices.DeleteFunc(metrics, func(m Metric) bool { return m.Step > step }), nil
}

// newJournal brings the files in line with the metrics up to a step. A finished run may get no journal.
func (f *folder) newJournal(metrics []Metric, step int, finished bool) (*journal, error) {
	err := atomicfile.Write(f.path(metricsFile), func(w io.Writer) error {
		for _, metric := range metrics {
			if err := json.NewEncoder(w).Encode(metric); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	logged, err := f.trimEvents(step)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(metrics), func(m Metric) bool { return m.Step <= logged })
	if finished && len(missing) == 0 {
		return nil, nil
	}
	// A TensorBoard that is watching never goes back in a file, so each start has its own.
	now := time.Now()
	j := &journal{f, fmt.Sprintf("%s%d.%09d%s", eventsPrefix, now.Unix(), now.Nanosecond(), eventsSuffix)}
	return j, os.WriteFile(f.path(j.events), startEvents(logged+1, missing, now), 0o666)
}

// trimEvents cuts off the events after a step, and returns the last step of those that stay.
func (f *folder) trimEvents(step int) (logged int, err error) {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, eventsPrefix) && strings.HasSuffix(name, eventsSuffix) {
			// Another user's file may be closed to this one. TensorBoard then drops what is stale by itself.
			file, _ := os.ReadFile(f.path(name))
			length, last := eventsUpTo(file, step)
			if logged = max(logged, last); length < len(file) {
				_ = os.Truncate(f.path(name), int64(length))
			}
		}
	}
	return logged, err
}

func (j *journal) add(metric Metric) error {
	line, err := json.Marshal(metric)
	if err != nil {
		return err
	}
	if err := j.folder.append(metricsFile, append(line, '\n')); err != nil {
		return err
	}
	return j.folder.append(j.events, appendMetricEvent(nil, metric, time.Now()))
}
