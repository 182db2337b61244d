package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/dataset/internal/problems"
)

var graphStart = regexp.MustCompile(`^(?:c.*\n|\s*\n)*p\s+(?:edges?|col|cnf)\s+\d`)

// readProblem reads a file that is one problem, by its name or by the text that has arrived, and reports whether it is.
func (t *text) readProblem() bool {
	var p problems.Problem
	var line int
	var err error
	switch first, extension := t.number, filepath.Ext(strings.TrimSuffix(strings.ToLower(t.file.Name), ".gz")); {
	case extension == ".col" || extension == ".cnf" || extension != ".dlx" && graphStart.MatchString(t.rest):
		p, line, err = problems.ReadGraph(&t.scanner, t.file.Name, t.file.Colours)
		line += first - 1
	case extension == ".dlx" || first == 1 && startsDLX(t.rest):
		p, line, err = problems.ReadDLX(&t.scanner, t.file.Name)
	default:
		return false
	}
	t.titles = nil // they were its comments
	if t.failure() == nil {
		t.send(draft{problem: &p, puzzle: board{err: err}, line: line})
	}
	t.stopped = true
	return true
}

// startsDLX reports whether a text begins with a line of different names, and then with shorter lists of those.
func startsDLX(text string) bool {
	var items []string
	isUnknown := func(word string) bool {
		_, found := slices.BinarySearch(items, word)
		return !found
	}
	options := 0
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0][0] == '|':
		case items == nil:
			items = strings.Fields(strings.NewReplacer(" |", " ", " ;", " ").Replace(line))
			slices.Sort(items)
			if !strings.ContainsFunc(line, isLetter) || len(slices.Compact(items)) < len(items) {
				return false
			}
		case len(words) >= len(items) || slices.ContainsFunc(words, isUnknown):
			return false
		default:
			options++
		}
	}
	return options > 1
}

// listed stands for a list that has gone to the lister of a problem.
const listed = "\x00listed"

// listItems reads the list of a problem's items or options. The lister has limits of its own.
func (d *decoder) listItems(key string) (err error) {
	var items []json.RawMessage
	room := d.in.room + int(d.InputOffset())
	add := func() error {
		d.in.room = 4 * maxHeld // a name takes far less than a value
		if err := d.Decode(&items); errors.As(err, new(*json.UnmarshalTypeError)) {
			return errors.New("each option must be a list of items")
		} else if err != nil {
			return err
		}
		return d.lister.AddJSON(key, items)
	}
	if key != "options" {
		err = add()
	} else {
		for _, err = d.Token(); err == nil && d.More(); {
			err = add()
		}
		if err == nil {
			_, err = d.Token()
		}
	}
	d.in.room = room - int(d.InputOffset())
	return err
}

// problemOf holds an object to the schema of a problem, whose lists the lister has.
func problemOf(v Value, lister *problems.Lister) draft {
	d := draft{named: true, line: v.line, fields: v.Items}
	var name, labels string
	var chosen []int
	for _, member := range v.Items {
		switch key := member.Key; {
		case slices.Contains(d.names, key):
			d.refuse(fmt.Errorf("the key %.40q is there twice", key))
		case key == "primary" || key == "secondary" || key == "options":
			if member.Items != nil || member.Text != listed && member.Text != "null" && member.opener != '[' {
				d.refuse(errors.New(`"primary" and "secondary" must be lists of items, and "options" a list of such lists`))
			}
		case key == "solution":
			chosen = d.chosenIn(member)
		case key == "name" && member.Items == nil:
			if member.json() != "null" {
				name = member.Text
			}
		case key != "note" && key != "prediction" && mayConstrain(member, lister):
			d.refuse(fmt.Errorf("the key %.40q lists numbers or items, so it may be part of the problem, but it is not read: "+
				`state it with items and options or, if it is a label, put it under "note"`, key))
		default:
			labels += problems.Quote(key) + ":" + member.json() + ","
		}
		d.names = append(d.names, member.Key)
	}
	if !slices.Contains(d.names, "primary") || !slices.Contains(d.names, "options") {
		d.refuse(errors.New(`a problem needs the keys "primary" and "options"`))
	}
	p, err := lister.Problem(name, chosen, labels)
	d.problem, p.Name = &p, name
	d.refuse(err)
	return d
}

// chosenIn reads the solution of a problem, which is nil for null.
func (d *draft) chosenIn(v Value) (chosen []int) {
	if v.opener == 0 && v.Text == "null" {
		return nil
	}
	isValid := v.opener == '['
	for _, item := range v.Items {
		option, err := strconv.ParseFloat(item.Text, 64)
		chosen, isValid = append(chosen, int(option)), isValid && err == nil && item.opener == 0 && option == float64(int32(option))
	}
	if !isValid {
		d.refuse(errors.New(`"solution" must list the numbers of the chosen options, from 0`))
	}
	return append([]int{}, chosen...)
}

// mayConstrain reports whether v, at any depth, lists numbers or items, or is keyed by them.
func mayConstrain(v Value, lister *problems.Lister) bool {
	if !v.object && v.every(func(item Value) bool { return item.opener == 0 }) ||
		v.object && v.every(func(member Value) bool { return all(member.Key, isNumeral) }) {
		return true
	}
	return slices.ContainsFunc(v.Items, func(item Value) bool {
		namesItem := func(v Value) bool { return v.Items == nil && lister.HasItem(v.Text) }
		return v.object && lister.HasItem(item.Key) || !v.object && (namesItem(item) || slices.ContainsFunc(item.Items, namesItem)) ||
			item.problem != nil || mayConstrain(item, lister)
	})
}
