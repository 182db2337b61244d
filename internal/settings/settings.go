// Package settings treats the fields of a struct as named settings, so that one
// declaration serves the command line, JSON files, help and the manual:
//
//	type Recipe struct {
//		Optimizer string  `json:"optimizer" choices:"muon,adam" help:"the update rule"`
//		Rounds    int     `json:"rounds" range:"[1,256]" help:"rounds in a step"`
//		Momentum  float64 `json:"momentum" range:"[0,1)" help:"of the update"`
//		Augment   bool    `json:"augment" help:"shuffle each puzzle"`
//	}
//
// A number needs a range, in which a round bracket leaves its end out, and a
// string needs choices. The fields of an embedded struct count as the struct's own.
package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Setting describes one setting.
type Setting struct {
	Key string
	// Value is the present value, as [Set] would take it.
	Value string
	// Allowed says in words which values there are.
	Allowed string
	Help    string
	// Engine names the one way of running that reads it, if the field has that tag.
	Engine string
}

// List describes the settings of s, in the order of their fields.
func List[T any](s T) (list []Setting) {
	for _, f := range fieldsOf(&s) {
		list = append(list, Setting{f.key, f.text(), f.allowed(), f.tag.Get("help"), f.tag.Get("engine")})
	}
	return list
}

// Set changes the setting that "KEY=VALUE" names. After an error s is unchanged.
func Set[T any](s *T, assignment string) error {
	key, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return fmt.Errorf("%q is not KEY=VALUE", assignment)
	}
	f, err := find(fieldsOf(s), strings.TrimSpace(key))
	if err != nil {
		return err
	}
	return f.set(strings.TrimSpace(value))
}

// Read changes the settings that a JSON object names. After an error s is unchanged.
func Read[T any](s *T, object []byte) error {
	assignments, err := Assignments(object)
	changed := *s
	for i := 0; err == nil && i < len(assignments); i++ {
		err = Set(&changed, assignments[i])
	}
	if err == nil {
		*s = changed
	}
	return err
}

// Assignments turns a JSON object into a "KEY=VALUE" for each member, in the order of the keys.
func Assignments(object []byte) (assignments []string, err error) {
	var members map[string]json.RawMessage
	err = json.Unmarshal(object, &members)
	if errors.As(err, new(*json.UnmarshalTypeError)) || err == nil && members == nil {
		return nil, errors.New("want a JSON object of settings")
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		value := string(members[key])
		_ = json.Unmarshal(members[key], &value) // only a string changes, and loses its quotes
		assignments = append(assignments, key+"="+value)
	}
	return assignments, err
}

// Check returns an error for the first setting whose value is not allowed.
func Check[T any](s T) error {
	for _, f := range fieldsOf(&s) {
		if err := f.set(f.text()); err != nil {
			return err
		}
	}
	return nil
}

// Help lists the settings for a terminal, each with its value in defaults.
func Help[T any](defaults T) string {
	var text strings.Builder
	for _, s := range List(defaults) {
		meaning := strings.TrimPrefix(s.Engine+": "+s.Help, ": ")
		fmt.Fprintf(&text, "  %s=%s (%s)\n      %s\n", s.Key, s.Value, s.Allowed, meaning)
	}
	return text.String()
}

func fieldsOf[T any](s *T) (fields []field) {
	value := reflect.ValueOf(s).Elem()
	for _, f := range reflect.VisibleFields(value.Type()) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
			fields = append(fields, field{key, f.Tag, value.FieldByIndex(f.Index)})
		}
	}
	return fields
}

// find returns the field of a key, or an error that names the nearest key.
func find(fields []field, key string) (field, error) {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		return fields[i], nil
	}
	typed, edits := strings.ToLower(key), levenshtein.ComputeDistance
	distance := func(f field) int {
		// Part of a key, such as "jitter" for pick_jitter, counts as one edit away from it.
		if len(typed) > 2 && strings.Contains(f.key, typed) {
			return min(1, len(f.key)-len(typed))
		}
		return edits(typed, f.key)
	}
	nearest := slices.MinFunc(fields, func(a, b field) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(edits(typed, a.key), edits(typed, b.key)))
	})
	return field{}, fmt.Errorf("there is no setting %q: the nearest is %s", key, nearest.key)
}
