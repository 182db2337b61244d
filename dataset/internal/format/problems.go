package format

import (
	"encoding/json"
	"errors"
	"fmt"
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
	extension, _ := ExtensionOf(t.file.Name)
	switch first := t.number; {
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

func hasProblemKey(line string) bool {
	return strings.Contains(line, `"primary"`) || strings.Contains(line, `"options"`)
}

// listsItems reports whether a key and the start of its value are those of a problem.
func listsItems(key, value string) bool {
	return (key == "primary" || key == "secondary") && strings.HasPrefix(value, "[") ||
		key == "options" && strings.HasPrefix(value, "[") && strings.HasPrefix(strings.TrimSpace(value[1:min(len(value), 100)]), "[")
}

// listedProblem is a problem in JSON on its way to a draft.
type listedProblem struct {
	draft
	items *problems.Lister
}

// listItems adds the list of a problem's items or options to p, which may be nil.
func (d *decoder) listItems(p *listedProblem, key string) (_ *listedProblem, err error) {
	if p == nil {
		p = &listedProblem{draft{named: true}, problems.NewLister()}
	}
	add := func() error {
		if !strings.HasPrefix(d.ahead(), "[") {
			p.refuse(errListShape)
			return d.Decode(new(json.RawMessage))
		}
		err := d.Decode(&d.words)
		if err == nil && p.puzzle.err == nil {
			p.refuse(p.items.AddJSON(key, d.words))
		}
		return err
	}
	if key != "options" {
		return p, add()
	}
	for _, err = d.Token(); err == nil && d.More(); {
		err = add()
	}
	if err == nil {
		_, err = d.Token()
	}
	return p, err
}

var errListShape = errors.New(`"primary" and "secondary" must be lists of items, and "options" a list of such lists`)

// withMembers holds the members of the problem's object to its schema. Those that were listed are empty.
func (p *listedProblem) withMembers(v Value) *draft {
	var name, labels string
	var chosen []int
	for _, member := range v.Items {
		switch key := member.Key; {
		case slices.Contains(p.names, key):
			p.refuse(fmt.Errorf("the key %.40q is there twice", key))
		case key == "primary" || key == "secondary" || key == "options":
			if member.Items != nil || member.Text != "" && member.json != "null" {
				p.refuse(errListShape)
			}
		case key == "solution" && member.json == "null":
		case key == "solution":
			chosen = make([]int, len(member.Items))
			isList := strings.HasPrefix(member.json, "[")
			for i, option := range member.Items {
				var err error
				chosen[i], err = strconv.Atoi(option.Text)
				isList = isList && err == nil
			}
			if !isList {
				p.refuse(errors.New(`"solution" must list the numbers of the chosen options, from 0`))
			}
		case key == "name" && member.json == "null":
		case key == "name" && member.Items == nil:
			name = strings.Clone(member.Text)
		case key != "note" && key != "prediction" && mayConstrain(member, false, p.items):
			p.refuse(fmt.Errorf("the key %.40q lists numbers or items, so it may be part of the problem, but it is not read: "+
				`state it with items and options or, if it is a label, put it under "note"`, key))
		case member.json != "":
			labels += problems.JSON(key) + ":" + problems.JSON(json.RawMessage(member.json)) + ","
		}
		p.names = append(p.names, member.Key)
	}
	if !slices.Contains(p.names, "primary") || !slices.Contains(p.names, "options") {
		p.refuse(errors.New(`a problem needs the keys "primary" and "options"`))
	}
	p.problem, p.fields, p.line = &problems.Problem{}, v.Items, v.line
	if p.puzzle.err == nil {
		*p.problem, p.puzzle.err = p.items.Problem(name, chosen, labels)
	}
	p.problem.Name = name
	return &p.draft
}

// mayConstrain reports whether v, at any depth, has a number or an item within a list, or is keyed by them.
func mayConstrain(v Value, inList bool, lister *problems.Lister) bool {
	if v.Items == nil {
		_, err := strconv.ParseFloat(v.Text, 64)
		return v.problem != nil || inList && (err == nil || lister.HasItem(v.Text))
	}
	return v.object && v.every(func(member Value) bool { return all(member.Key, isNumeral) }) ||
		slices.ContainsFunc(v.Items, func(item Value) bool {
			return v.object && lister.HasItem(item.Key) || mayConstrain(item, inList || !v.object, lister)
		})
}
