package settings

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// field is a setting of one struct value.
type field struct {
	key   string
	tag   reflect.StructTag
	value reflect.Value
}

func (f field) text() string {
	if f.value.CanFloat() {
		return strconv.FormatFloat(f.value.Float(), 'g', -1, f.value.Type().Bits())
	}
	return fmt.Sprint(f.value)
}

func (f field) set(text string) error {
	switch {
	case f.value.CanInt():
		if n, err := strconv.ParseInt(text, 10, f.value.Type().Bits()); err == nil && f.interval().holds(float64(n)) {
			f.value.SetInt(n)
			return nil
		}
	case f.value.CanFloat():
		if x, err := strconv.ParseFloat(text, 64); err == nil && f.interval().holds(x) {
			f.value.SetFloat(x)
			return nil
		}
	case f.value.Kind() == reflect.Bool:
		if b, err := strconv.ParseBool(text); err == nil {
			f.value.SetBool(b)
			return nil
		}
	case slices.Contains(f.choices(), text):
		f.value.SetString(text)
		return nil
	}
	return fmt.Errorf("%s must be %s, not %q", f.key, f.allowed(), text)
}

func (f field) allowed() string {
	switch {
	case f.value.CanInt():
		return "a whole number " + f.interval().String()
	case f.value.CanFloat():
		return "a number " + f.interval().String()
	case f.value.Kind() == reflect.Bool:
		return "true or false"
	}
	return strings.Join(f.choices(), " or ")
}

func (f field) choices() []string { return strings.Split(f.tag.Get("choices"), ",") }

// interval is a range of numbers. An open end is left out.
type interval struct {
	low, high         float64
	openLow, openHigh bool
}

func (f field) interval() (i interval) {
	var left, right rune
	if _, err := fmt.Sscanf(f.tag.Get("range"), "%c%g,%g%c", &left, &i.low, &i.high, &right); err != nil {
		panic("settings: " + f.key + ` needs a tag such as range:"[0,1)"`)
	}
	i.openLow, i.openHigh = left == '(', right == ')'
	return i
}

func (i interval) holds(x float64) bool {
	return (x > i.low || x == i.low && !i.openLow) && (x < i.high || x == i.high && !i.openHigh)
}

func (i interval) String() string {
	low, high := strconv.FormatFloat(i.low, 'f', -1, 64), strconv.FormatFloat(i.high, 'f', -1, 64)
	switch {
	case i.openLow && math.IsInf(i.high, 1):
		return "above " + low
	case i.openLow && i.openHigh:
		return "above " + low + " and below " + high
	case i.openLow:
		return "above " + low + " and up to " + high
	case i.openHigh:
		return "from " + low + " to below " + high
	}
	return "from " + low + " to " + high
}
