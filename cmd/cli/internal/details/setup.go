package details

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// Setup says how puzzles were measured. Its keys are paths, such as "recipe.optimizer".
type Setup map[string]json.RawMessage

// NewSetup flattens a struct's JSON into a Setup.
func NewSetup(value any) (Setup, error) {
	text, err := json.Marshal(value)
	setup := Setup{}
	setup.add("", text)
	return setup, err
}

func (s Setup) add(key string, value json.RawMessage) {
	var object map[string]json.RawMessage
	if json.Unmarshal(value, &object) != nil {
		s[key] = value
	}
	if key != "" {
		key += "."
	}
	for name, inner := range object {
		s.add(key+name, inner)
	}
}

// value is null for a key that the setup lacks.
func (s Setup) value(key string) json.RawMessage {
	if s[key] == nil {
		return json.RawMessage("null")
	}
	return s[key]
}

// keysOf returns every key of the setups, in order.
func keysOf(setups ...Setup) []string {
	all := Setup{}
	for _, setup := range setups {
		maps.Copy(all, setup)
	}
	return slices.Sorted(maps.Keys(all))
}

// firstDifference returns a key whose values differ, or "". It ignores the kernels,
// which all give the same results, so that shards may run on different processors.
func (s Setup) firstDifference(other Setup) string {
	for _, key := range keysOf(s, other) {
		if key != "kernels" && !bytes.Equal(s.value(key), other.value(key)) {
			return key
		}
	}
	return ""
}

// Difference is a setting that is not the same in all the files. It lists the distinct values of each
// side, with null for a file that lacks the setting: as First and Second, or for more sides as Values.
type Difference struct {
	Key    string              `json:"key"`
	First  []json.RawMessage   `json:"first,omitempty"`
	Second []json.RawMessage   `json:"second,omitempty"`
	Values [][]json.RawMessage `json:"values,omitempty"`
}

// Sides returns the values of each side.
func (d Difference) Sides() [][]json.RawMessage {
	if d.Values == nil {
		return [][]json.RawMessage{d.First, d.Second}
	}
	return d.Values
}

// differences is empty unless every file has its setup.
func differences(sides [][]*File) []Difference {
	found, all, setups := []Difference{}, slices.Concat(sides...), []Setup(nil)
	for _, file := range all {
		if file.Setup == nil {
			return found
		}
		setups = append(setups, file.Setup)
	}
	for _, key := range keysOf(setups...) {
		if len(valuesOf(key, all)) > 1 {
			d := Difference{Key: key}
			for _, side := range sides {
				d.Values = append(d.Values, valuesOf(key, side))
			}
			if len(sides) == 2 {
				d = Difference{Key: key, First: d.Values[0], Second: d.Values[1]}
			}
			found = append(found, d)
		}
	}
	return found
}

func valuesOf(key string, files []*File) (values []json.RawMessage) {
	for _, file := range files {
		value := file.Setup.value(key)
		if !slices.ContainsFunc(values, func(seen json.RawMessage) bool { return slices.Equal(seen, value) }) {
			values = append(values, value)
		}
	}
	return values
}
