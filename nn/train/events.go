package train

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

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
	scalar("cell_accuracy", m.CellAccuracy)
	scalar("rate", m.Rate)
	if v := m.Validation; v != nil {
		scalar("validation/cell_accuracy", v.CellAccuracy)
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
