package magic

import (
	"slices"
	"strings"
	"testing"
)

var badSquares = map[string]string{
	"":                           "no cells",
	"1,2,3/4,5/6,7,8":            "ragged square: row 2 has 2 cells, but the square has 3 rows",
	"1,2,3":                      "row 1 has 3 cells, but the square has 1 row",
	"1,2/3,4/":                   "row 1 has 2 cells, but the square has 3 rows",
	"1,2,_/_,2,_/_,_,_":          "2 is repeated, in r1c2 and r2c2",
	"1,2/3,5":                    "r2c2: 5 is out of range",
	"0,2/3,4":                    "r1c1: 0 is out of range",
	"1,-2/3,4":                   "r1c2: -2 is out of range",
	"99999999999999999999,_/_,_": "r1c1: 99999999999999999999 is out of range",
	"1,x/3,4":                    `r1c2: "x" is neither`,
	"1,/3,4":                     `r1c2: "" is neither`,
	"1,2/3 4,_":                  `r2c1: "3 4" is neither`,
	strings.Repeat("/", 32):      "33 rows, but the largest order is 32",
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range badSquares {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseAllowsSpaces(t *testing.T) {
	if got := parse(t, " 1, _ /\n\t_ ,4\n").Numbers(); !slices.Equal(got, []int{1, 0, 0, 4}) {
		t.Errorf("got %v", got)
	}
}

func FuzzParse(f *testing.F) {
	for text := range badSquares {
		f.Add(text)
	}
	for _, text := range []string{"_", "1", "1,2,_/_,3,_/5,6,4", "2, 7, 6 / 9, 5, 1 / 4, 3, 8", "16,_,_,_/_,10,_,_/_,_,7,_/_,_,_,1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		square, err := Parse(text)
		if err != nil {
			if square != (Square{}) || len(err.Error()) > 400 {
				t.Fatalf("got %v with the error %q", square, err)
			}
			return
		}
		if again, err := Parse(square.String()); err != nil || again != square {
			t.Fatalf("%v reads back as %v, %v", square, again, err)
		}
		numbers := square.Numbers()
		if len(numbers) != 1+strings.Count(text, ",")+strings.Count(text, "/") {
			t.Fatalf("%v has gained or lost a cell", square)
		}
		for cell, number := range numbers {
			if number > len(numbers) || number != 0 && slices.Index(numbers, number) != cell {
				t.Fatalf("%v holds %d wrongly", square, number)
			}
		}
		if square.IsMagic() != addsUp(square) {
			t.Fatalf("%v: IsMagic is %v", square, square.IsMagic())
		}
	})
}
