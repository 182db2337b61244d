package format

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"unicode/utf16"
)

// packLZString is the compressToBase64 of LZ-String.
func packLZString(text string) string {
	var bits []byte
	write := func(number, width int) {
		for bit := range width {
			bits = append(bits, byte(number>>bit&1))
		}
	}
	// A word is its code, and the dictionary gives the code of a word with one more character.
	codes, unwritten, next, width, room := map[[2]int]int{}, map[int]int{}, 3, 2, 2
	grow := func() {
		room--
		if room == 0 {
			room, width = 1<<width, width+1
		}
	}
	emit := func(word int) {
		if character, isNew := unwritten[word]; isNew {
			delete(unwritten, word)
			write(min(character>>8, 1), width)
			write(character, 8<<min(character>>8, 1))
			grow()
		} else {
			write(word, width)
		}
		grow()
	}
	word := 0
	for _, unit := range utf16.Encode([]rune(text)) {
		character := int(unit)
		if codes[[2]int{0, character}] == 0 {
			codes[[2]int{0, character}], unwritten[next], next = next, character, next+1
		}
		if codes[[2]int{word, character}] == 0 {
			emit(word)
			codes[[2]int{word, character}], next, word = next, next+1, 0
		}
		word = codes[[2]int{word, character}]
	}
	emit(word)
	write(2, width+5)
	var packed strings.Builder
	for ; len(bits) >= 6; bits = bits[6:] {
		packed.WriteByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[bits[0]<<5|bits[1]<<4|bits[2]<<3|bits[3]<<2|bits[4]<<1|bits[5]])
	}
	return packed.String()
}

// fpuzzleOf writes a 4x4 puzzle with more keys.
func fpuzzleOf(givens, keys string) string {
	var grid [4][4]map[string]any
	for cell, symbol := range givens {
		grid[cell/4][cell%4] = map[string]any{}
		if symbol != '.' {
			grid[cell/4][cell%4] = map[string]any{"value": int(symbol - '0'), "given": true}
		}
	}
	text, _ := json.Marshal(grid)
	return `{"size":4,"title":"Étoile ★","grid":` + string(text) + keys + "}"
}

func TestTheKeysOfFPuzzles(t *testing.T) {
	const empty, line = "................", `[{"lines":[["R1C1","R1C2","R2C3"]]}]`
	for keys, want := range map[string]string{
		`"antiknight":false`:                          "",
		`"antiking":true,"nonconsecutive":true`:       "antiking nonconsecutive",
		`"diagonal+":true,"diagonal-":true`:           "diagonal",
		`"diagonal+":true`:                            "house=r1c4r2c3r3c2r4c1",
		`"disjointgroups":true`:                       "disjoint",
		`"negative":["ratio","xv"]`:                   "nonratio noxv",
		`"thermometer":` + line:                       "thermo=r1c1r1c2r2c3",
		`"renban":` + line + `,"line":` + line:        "renban=r1c1r1c2r2c3",
		`"whispers":` + line:                          "whisper=2:r1c1r1c2r2c3",
		`"betweenline":` + line:                       "between=r1c1r1c2r2c3",
		`"regionsumline":` + line:                     "regionsum=r1c1r1c2r2c3",
		`"odd":[{"cell":"R2C2"}]`:                     "odd=r2c2",
		`"minimum":[{"cell":"R1C1"},{"cell":"R1C2"}]`: "thermo=r1c1r2c1 thermo=r1c2r1c3 thermo=r1c2r2c2",
		`"maximum":[{"cell":"R4C4"}]`:                 "thermo=r3c4r4c4 thermo=r4c3r4c4",

		`"whispers":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]],"value":"1"}]`:             "whisper=1:r1c1r1c2 whisper=1:r1c1r2c2 whisper=1:r1c2r2c2",
		`"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2","R2C3"]]}]`:                  "arrow=r1c1r1c2r2c3",
		`"difference":[{"cells":["R1C2","R1C1"]}],"ratio":[{"cells":["R2C1","R1C1"]}]`:   "white=r1c1r1c2 black=r1c1r2c1",
		`"xv":[{"cells":["R1C1","R1C2"],"value":"V"}]`:                                   "sum=5:r1c1r1c2",
		`"sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R1C0"}]`:                    "sandwich=0:r1c2r2c2r3c2r4c2",
		`"quadruple":[{"cells":["R2C2","R2C3","R3C2","R3C3"],"values":[2,1,2]}]`:         "quad=122:r2c2r2c3r3c2r3c3",
		`"clone":[{"cells":["R1C1"],"cloneCells":["R3C3"]}]`:                             "palindrome=r1c1r3c3",
		`"killercage":[{"cells":["R1C1","R1C2"],"value":"3"},{"cells":["R2C2","R3C3"]}]`: "cage=3:r1c1r1c2 distinct=r2c2r3c3",
		`"littlekillersum":[{"cell":"R0C3","cells":["R1C2","R2C1"],"value":"4"}]`:        "sum=4:r1c2r2c1",

		`"littlekillersum":[{"cell":"R0C3","direction":"DL","value":"4"}]`:                                        "sum=4:r1c2r2c1",
		`"killercage":[{"cells":["R2C2","R3C3"],"value":"0"}]`:                                                    "distinct=r2c2r3c3",
		`"regionsumline":[{"lines":[["R1C2","R1C3","R2C3","R2C2","R1C2"]]}]`:                                      "regionsum=r1c2r2c2r2c3r1c3",
		`"fogofwar":["R1C1"],"successMessage":"Done.","metadata":{"source":"x"},"cage":[{"value":"title: Mine"}]`: "",

		`"thermometer":[{"cells":["R1C1","R1C2"]}]`:                                               `!1: the key "cells"`,
		`"thermometer":[{"lines":["R1C1","R1C2"]}]`:                                               "!1: a shape",
		`"odd":[{"cells":["R1C1"]}]`:                                                              `!1: the key "cells"`,
		`"odd":["R1C1"]`:                                                                          "!1: cannot be placed",
		`"killercage":[{"cells":["R1C1","R1C2"],"sum":3}]`:                                        `!1: the key "sum"`,
		`"killercage":[{"cells":["R1C1","R1C2"],"unique":false}]`:                                 `!1: the key "unique"`,
		`"killercage":[{"cells":["R1C1","R1C2"]}],"cage":[{"cells":["R1C1","R1C2"],"value":"3"}]`: `!1: a "cage" at r1c1`,
		`"littlekillersum":[{"cell":"R0C3","value":"4"}]`:                                         "!1: no cells",

		`"entropicline":` + line:       `!1: "entropicline"`,
		`"metadata":{"norowcol":true}`: `!1: "norowcol"`,
		`"line":` + line:               `!1: a "line" at r1c1`,
		`"negative":["foo"]`:           `!1: "negative" with the value "foo"`,

		`"ratio":[{"cells":["R2C1","R1C1"],"value":"3"}]`:               `!1: "ratio" with the value "3"`,
		`"arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C2","R2C3"]]}]`: "!1: a pill",
		`"ruleset":"Each 1 has a 2 beside it."`:                         "!1: leave several solutions",
	} {
		if !strings.HasPrefix(want, "!") {
			want = strings.TrimSpace(empty + " " + want)
		}
		expect(t, fpuzzleOf(empty, ","+keys), want)
	}
}

func TestProseIsCheckedByExactSearch(t *testing.T) {
	const givens, prose = "1234341221......", `,"ruleset":"Normal rules.","thermometer":[{"lines":[["R3C4","R3C3"]]}]`
	const terms, solution = " thermo=r3c4r3c3", "1234341221434321"
	expect(t, fpuzzleOf(givens, prose), givens+terms)
	expect(t, fpuzzleOf(givens, prose+`,"solution":[`+spread(solution, ",", "0")+"]"), givens+" "+solution+terms)
	expect(t, fpuzzleOf(givens, prose+`,"solution":[`+spread("1234341221344321", ",", "0")+"]"), "!1: contradict the solution")
	expect(t, fpuzzleOf(givens, prose+`,"cage":[{"value":"solution: 1234341221344321"}]`), "!1: contradict the solution")
	if got := entriesWith(t, Options{}, strings.NewReader(fpuzzleOf(givens, prose))); len(got) != 1 || got[0].ProseUnchecked {
		t.Errorf("a check that ended comes as %+v", got)
	}

	open := fpuzzleOf(strings.Repeat(".", 16), `,"ruleset":"More."`)
	if got := entriesWith(t, Options{}, strings.NewReader(open)); len(got) != 1 || got[0].Err == nil || got[0].Prose != "More." {
		t.Errorf("a refusal comes as %+v", got)
	}
}

func TestRegionsOfFPuzzles(t *testing.T) {
	const empty = "................"
	expect(t, strings.ReplaceAll(fpuzzleOf(empty, ""), "{}", `{"region":null,"highlightArray":["red"]}`), empty+" latin")
	expect(t, strings.Replace(fpuzzleOf(empty, ""), "{}", `{"region":0,"_region":0}`, 1), empty)
	expect(t, strings.Replace(fpuzzleOf(empty, ""), "{}", `{"region":null}`, 1), "!1: outside the regions")
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	text := fpuzzleOf("2...............", `,"killercage":[{"cells":["R1C1","R1C2"],"value":3.0}],"quadruple":[{"cells":["R2C2","R2C3","R3C2","R3C3"],"values":[1.0]}]`)
	expect(t, strings.NewReplacer(":4,", ":4.0,", ":2}", ":2.0}").Replace(text), "2............... cage=3:r1c1r1c2 quad=1:r2c2r2c3r3c2r3c3")
}

func TestVariantIsAddedToALink(t *testing.T) {
	const empty = "................"
	for _, link := range []string{fpuzzleOf(empty, `,"antiking":true`), "puzzle,id\nhttps://example.org/#variant=antiking&puzzle=" + empty + ",1"} {
		if got := entriesWith(t, Options{Variant: "diagonal"}, strings.NewReader(link)); len(got) != 1 || describe(got[0]) != empty+" diagonal antiking" {
			t.Errorf("%s gives %v", link, got)
		}
	}
}

func TestTermsRunFromAClueInward(t *testing.T) {
	got := entriesWith(t, Options{}, strings.NewReader(fpuzzleOf("................", `,"sandwichsum":[{"cell":"R1C5","value":"0"}]`)))
	if len(got) != 1 || !strings.Contains(got[0].Terms, "sandwich=0:r1c4r1c3r1c2r1c1") {
		t.Errorf("got %+v", got)
	}
}

func TestLinksAreReadWhereverAPuzzleIs(t *testing.T) {
	const want = "1............... antiknight"
	text := fpuzzleOf("1...............", `,"antiknight":true`)
	payload := packLZString(text)
	link := "https://www.f-puzzles.com/?load=" + payload
	for _, input := range []string{
		text, "[" + text + "]", link, strings.ReplaceAll(link, "+", " "), "https://f-puzzles.com/?load=" + url.QueryEscape(payload) + "&x=1",
		"https://sudokupad.app/fpuzzles" + payload + "?setting-nogrid=1", "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" + payload,
		"id,puzzle\n7," + link, "title,link\nMine," + link, `{"puzzle": "` + link + `"}`, "7\t" + link,
	} {
		expect(t, input+"\n", want)
	}
	expect(t, link[:len(link)-20], "!1: cut short")
	expect(t, "title,link\nMine,https://f-puzzles.com/?load="+packLZString(fpuzzleOf("1...............", `,"ruleset":"More."`))+"\n", "!2: several solutions")
	expect(t, "https://f-puzzles.com/?load="+packLZString(strings.Repeat("a", MaxRecord+1)), "!1: more than the limit")
}

func FuzzLink(f *testing.F) {
	f.Add(fpuzzleOf("1...............", `,"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]}],"clone":[{"cells":["R1C1"],"cloneCells":["R3C3"]}]`))
	f.Add("R1C1R1C2")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		if text == "" {
			return
		}
		if got, err := unpackLZString(packLZString(text)); got != text || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
		if got := readAll(t, strings.NewReader(lines("https://f-puzzles.com/?load="+packLZString(text), "https://f-puzzles.com/?load="+url.QueryEscape(text)))); len(got) < 2 {
			t.Fatalf("two links gave %q", got)
		}
	})
}
