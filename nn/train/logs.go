package train

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/sudokugnn/sudokugnn/internal/atomicfile"
)

// TensorBoard reads the files of a folder that have this in their names, in the order of the names.
const (
	eventsPrefix = "events.out.tfevents."
	eventsSuffix = ".sudokugnn"
)

// metricsUpTo returns the folder's metrics up to a step. Later steps will be
// taken again. It passes over bad lines, and keeps a copy of the file that had them.
func (f *folder) metricsUpTo(step int, o Options) ([]Metric, error) {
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

// startLogs rewrites the logs to hold just the metrics up to a step: metrics.jsonl, and
// the files for TensorBoard. A finished run whose logs are complete gets no new file.
func (f *folder) startLogs(metrics []Metric, step int, finished bool) error {
	var text []byte
	for _, metric := range metrics {
		line, err := metric.line()
		if err != nil {
			return err
		}
		text = append(text, line...)
	}
	if err := atomicfile.WriteBytes(f.path(metricsFile), text); err != nil {
		return err
	}
	logged, err := f.trimEvents(step)
	missing := slices.DeleteFunc(slices.Clone(metrics), func(m Metric) bool { return m.Step <= logged })
	if err != nil || finished && len(missing) == 0 {
		return err
	}
	// A TensorBoard that is watching never goes back in a file, so each start has its own.
	now := time.Now()
	f.events = fmt.Sprintf("%s%d.%09d%s", eventsPrefix, now.Unix(), now.Nanosecond(), eventsSuffix)
	return os.WriteFile(f.path(f.events), startEvents(logged+1, missing, now), 0o666)
}

// trimEvents cuts off the events after a step, and returns the last step of those that stay.
func (f *folder) trimEvents(step int) (logged int, err error) {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, eventsPrefix) && strings.HasSuffix(name, eventsSuffix) {
			// Another user's file may be closed to this one. TensorBoard then drops what is stale by itself.
			file, _ := os.ReadFile(f.path(name))
			length, last := eventsUpTo(file, step)
			logged = max(logged, last)
			if length < len(file) {
				_ = os.Truncate(f.path(name), int64(length))
			}
		}
	}
	return logged, err
}

func (f *folder) log(metric Metric) error {
	line, err := metric.line()
	if err != nil {
		return err
	}
	if err := f.append(metricsFile, line); err != nil {
		return err
	}
	return f.append(f.events, appendMetricEvent(nil, metric, time.Now()))
}

// The fields that are used of TensorBoard's messages Event, SessionLog, Summary and Summary.Value.
const (
	eventWallTime, eventStep, eventFileVersion, eventSummary, eventSessionLog = 1, 2, 3, 5, 7

	sessionStatus, sessionStart = 1, 1
	summaryValue                = 1
	valueTag, valueSimple       = 1, 2
)

// startEvents returns the start of a file for TensorBoard, which takes over from
// step on. The metrics are dated as if the last were of now.
func startEvents(step int, metrics []Metric, now time.Time) []byte {
	ago := func(seconds float64) time.Time {
		if len(metrics) == 0 {
			return now
		}
		return now.Add(time.Duration((seconds - metrics[len(metrics)-1].Seconds) * float64(time.Second)))
	}
	file := appendEvent(nil, ago(0), 0, eventFileVersion, []byte("brain.Event:2"))
	// A start makes a reader forget what it has of that step and later ones.
	file = appendEvent(file, ago(0), step, eventSessionLog, appendVarintField(nil, sessionStatus, sessionStart))
	for _, metric := range metrics {
		file = appendMetricEvent(file, metric, ago(metric.Seconds))
	}
	return file
}

func appendMetricEvent(file []byte, m Metric, at time.Time) []byte {
	var summary []byte
	scalar := func(tag string, x float64) {
		value := protowire.AppendTag(appendBytesField(nil, valueTag, []byte(tag)), valueSimple, protowire.Fixed32Type)
		summary = appendBytesField(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(x))))
	}
	scalar("loss", m.Loss)
	if m.Solved != nil {
		scalar("solved", *m.Solved)
	} else {
		scalar("cell_accuracy", m.CellAccuracy)
	}
	scalar("rate", m.Rate)
	if v := m.Validation; v != nil {
		if m.Solved != nil {
			scalar("validation/mean_rounds", v.MeanRounds)
		} else {
			scalar("validation/cell_accuracy", v.CellAccuracy)
		}
		scalar("validation/puzzle_accuracy", v.PuzzleAccuracy)
	}
	return appendEvent(file, at, m.Step, eventSummary, summary)
}

// appendEvent adds a TFRecord: the length of the event and the event, each with a checksum.
func appendEvent(file []byte, at time.Time, step int, field protowire.Number, content []byte) []byte {
	event := protowire.AppendTag(nil, eventWallTime, protowire.Fixed64Type)
	event = protowire.AppendFixed64(event, math.Float64bits(float64(at.UnixMicro())/1e6))
	event = appendBytesField(appendVarintField(event, eventStep, uint64(step)), field, content)
	return appendChecked(appendChecked(file, binary.LittleEndian.AppendUint64(nil, uint64(len(event)))), event)
}

// eventsUpTo returns the length of the whole events up to a step, at the start of
// a file from [appendEvent], and the step of the last metric among them.
func eventsUpTo(file []byte, step int) (length, last int) {
	const head, tail, stepAt = 12, 4, 10 // the step follows the wall time and its own tag
	for rest := file; len(rest) > head+stepAt+tail; rest = file[length:] {
		size := binary.LittleEndian.Uint64(rest)
		if size <= stepAt || size > uint64(len(rest)-head-tail) {
			break
		}
		event := rest[head:][:size]
		at, n := protowire.ConsumeVarint(event[stepAt:])
		if n < 0 || at > uint64(step) || !bytes.HasPrefix(rest[head:], appendChecked(nil, event)) {
			break
		}
		if field, _, _ := protowire.ConsumeTag(event[stepAt+n:]); field == eventSummary {
			last = int(at)
		}
		length += head + len(event) + tail
	}
	return length, last
}

func appendChecked(file, data []byte) []byte {
	crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(append(file, data...), (crc>>15|crc<<17)+0xa282ead8)
}

func appendBytesField(message []byte, field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), value)
}

func appendVarintField(message []byte, field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(message, field, protowire.VarintType), value)
}
