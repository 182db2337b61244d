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
func NewSetup[Struct any](value Struct) (Setup, error) {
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

// firstDifference returns a key whose values differ, or "". It ignores the kernels,
// which all give the same results, so that shards may run on different processors.
func (s Setup) firstDifference(other Setup) string {
	both := Setup{}
	maps.Copy(both, s)
	maps.Copy(both, other)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if key != "kernels" && !bytes.Equal(s.value(key), other.value(key)) {
			return key
		}
	}
	return ""
}

// Difference is a setting that is not the same in all the files. It lists the
// distinct values of each side, with null for a file that lacks the setting.
type Difference struct {
	Key    string            `json:"key"`
	First  []json.RawMessage `json:"first"`
	Second []json.RawMessage `json:"second"`
}

// differences is empty unless every file has its setup.
func differences(first, second []*File) []Difference {
	found, all, keys := []Difference{}, slices.Concat(first, second), Setup{}
	for _, file := range all {
		if file.Setup == nil {
			return found
		}
		maps.Copy(keys, file.Setup)
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if len(valuesOf(key, all)) > 1 {
			found = append(found, Difference{key, valuesOf(key, first), valuesOf(key, second)})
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
