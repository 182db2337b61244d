package parquet

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/parquet-go/parquet-go"
	spec "github.com/parquet-go/parquet-go/format"

	"github.com/sudokugnn/sudokugnn/dataset/internal/format"
)

// maxListValues is the most values of a list that are kept: more than any board has.
const maxListValues = 1 << 15

// column gives the values of a leaf of the schema, as text in nested lists.
type column struct {
	depth  int
	isKey  bool // of a map, whose values are the next column
	text   func(parquet.Value) string
	reader parquet.ColumnChunkValueReader
	buffer [128]parquet.Value
	unread []parquet.Value
}

func (c *column) next() (field format.Value, err error) {
	taken, null := 0, false
	for ; taken == 0 || c.depth > 0; taken++ {
		if len(c.unread) == 0 {
			n, err := c.reader.ReadValues(c.buffer[:])
			c.unread = c.buffer[:n]
			if n == 0 && taken > 0 && errors.Is(err, io.EOF) {
				break
			} else if n == 0 {
				return field, cmp.Or(err, io.ErrNoProgress)
			}
		}
		value := c.unread[0]
		if taken > 0 && value.RepetitionLevel() == 0 {
			break
		}
		c.unread = c.unread[1:]
		if taken > maxListValues {
			continue
		}
		// The repetition level says in which of the nested lists the value starts an item.
		at := &field
		for level := 1; level <= c.depth; level++ {
			if level >= value.RepetitionLevel() {
				at.Items = append(at.Items, format.Value{})
			}
			at = &at.Items[len(at.Items)-1]
		}
		null = value.IsNull()
		if !null {
			at.Text = c.text(value)
		}
	}
	if taken == 1 && null { // a missing or empty list
		return format.Value{}, nil
	}
	return field, nil
}

// textFor returns how to spell the values of a type. One that is neither text
// nor a number, such as a date, is spelled as its name.
func textFor(element spec.SchemaElement, t parquet.Type) func(parquet.Value) string {
	logical := element.LogicalType.Value
	if logical == nil && t.LogicalType() != nil {
		logical = t.LogicalType().Value // from the converted type of an older writer
	}
	switch logical := logical.(type) {
	case *spec.DecimalType:
		return func(value parquet.Value) string { return decimalText(value, int(logical.Scale)) }
	case *spec.Float16Type:
		return halfText
	case *spec.IntType:
		if mask := uint64(1)<<logical.BitWidth - 1; !logical.IsSigned {
			return func(value parquet.Value) string { return strconv.FormatUint(value.Uint64()&mask, 10) }
		}
	case nil, *spec.StringType, *spec.EnumType, *spec.JsonType:
	default:
		return func(parquet.Value) string { return logical.String() }
	}
	if t.Kind() == parquet.Double { // which the library would spell with the digits of a float
		return func(value parquet.Value) string { return floatText(value.Double()) }
	}
	return parquet.Value.String
}

func floatText(number float64) string { return strconv.FormatFloat(number, 'g', -1, 64) }

func decimalText(value parquet.Value, scale int) string {
	unscaled, _ := strconv.ParseFloat(value.String(), 64)
	if kind := value.Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray {
		content := value.ByteArray() // big-endian, in two's complement
		unscaled = float64(int8(content[0]))
		for _, b := range content[1:] {
			unscaled = unscaled*256 + float64(b)
		}
	}
	return floatText(unscaled / math.Pow10(scale))
}

// halfText spells a number of 16 bits: a sign, 5 of exponent and 10 of fraction.
func halfText(value parquet.Value) string {
	bits := binary.LittleEndian.Uint16(value.ByteArray())
	if bits>>10&31 == 31 {
		return "NaN"
	}
	// In the place of a float32's bits, only the exponent's bias differs.
	return floatText(float64(math.Float32frombits(uint32(bits>>15)<<31|uint32(bits&0x7fff)<<13)) * 0x1p112)
}
