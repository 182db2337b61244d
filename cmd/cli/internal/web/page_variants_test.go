//go:build browser

package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sudokugnn/sudokugnn/graph"
)

const blank4x4 = "#engine=search&puzzle=................"

var variants = []scenario{
	{"generate each kind", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		for _, c := range [][2]string{{"6", "killer"}, {"6", "jigsaw"}, {"5", "jigsaw"}, {"6", "diagonal"}, {"6", "disjoint"}, {"5", "latin"}, {"9", "windoku"}} {
			v.choose("#size", c[0])
			v.choose("#kind", c[1])
			v.click("#generate")
			v.untilSays("#status", "one solution")
			v.expect("size and kind", v.value("#size")+v.value("#kind"), c[0]+c[1])
			v.solve("Solved by exact search. No other solution exists.")
		}
	}},

	{"the page has the solver's graph", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		for _, puzzle := range []graph.Board{
			newVariant(t, 9, "windoku diagonal").Puzzle, newVariant(t, 6, "boxes=3x2 disjoint").Puzzle, newVariant(t, 8, "disjoint").Puzzle,
			newVariant(t, 7, "jigsaw killer").Puzzle, newVariant(t, 5, "latin house=r1c1r2c2r3c3r4c4r5c5").Puzzle, newVariant(t, 10, "").Puzzle,
		} {
			g := puzzle.Graph()
			v.paste(cell(0), fmt.Sprintf("puzzle,variant\n%v,%s\n", puzzle, g.Variant()))
			v.untilDigits(puzzle.String())
			v.untilRules(g.Variant())
			v.untilDescribed()
			var peers [][]int
			for index := range g.Cells() {
				peers = append(peers, slices.Collect(g.Peers(index)))
			}
			lit := v.eval(`$$(".cell").map((cell) => (cell.focus(), "[" + $$(".cell.peer").map((peer) => peer.dataset.cell).join(" ") + "]")).join(" ")`)
			v.expect("peers of "+g.Variant(), "["+lit+"]", fmt.Sprint(peers))
			v.expect("cages drawn", v.count("#cages path"), fmt.Sprint(g.Cages()))
		}
		v.point(v.moveTo(cell(44)))
		v.untilSays("#cell-name", "r5c5")
	}},

	{"bars mark the boxes", func(t *testing.T, v visitor) {
		record := newVariant(t, 6, "boxes=3x2")
		var grid strings.Builder
		for row, line := 0, record.Puzzle.String(); row < 6; row, line = row+1, line[6:] {
			if row == 3 {
				grid.WriteString("----+-----+----\n")
			}
			fmt.Fprintf(&grid, "%c %c | %c %c | %c %c\n", line[0], line[1], line[2], line[3], line[4], line[5])
		}
		v.open(t, blank4x4)
		v.paste(cell(0), grid.String())
		v.untilRules("boxes=3x2")
		v.solve("Solved")
		v.expect("the solution", v.digits(), record.Solution.String())

		v.choose("#kind", "")
		v.untilRules("")
		v.paste(cell(0), strings.NewReplacer("----+-----+----", "", "|", "").Replace(grid.String()))
		v.untilRules("boxes=3x2")
	}},

	{"rules in the dialog", func(t *testing.T, v visitor) {
		v.open(t, "#puzzle="+small)
		v.click("#paste")
		v.press("#terms", "thermo")
		v.click("#paste-load")
		v.untilSays("#paste-error", "thermo")
		v.press("#terms", ctrl+"a")
		v.keys("CAGE=3:R1C2R1C1")
		v.click("#paste-load")
		v.untilRules("cage=3:r1c1r1c2")
		v.expect("the givens", v.digits(), small)
	}},
}

var drawing = []scenario{
	{"a typed sum is never lost", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.choose("#kind", "killer")
		v.drag(cell(0), cell(1))
		v.keys("6")
		v.drag(cell(4), cell(5))
		v.keys("5")
		v.solve("No solution exists")
		v.untilRules("cage=6:r1c1r1c2 cage=5:r2c1r2c2")

		v.click("#tool-cages")
		v.click(cell(4))
		v.keys("4")
		v.solve("Solved")
		v.untilRules("cage=6:r1c1r1c2 cage=4:r2c1r2c2")

		v.click("#tool-cages")
		v.drag(cell(8), cell(9))
		for _, field := range []string{cell(9), "#sum"} {
			v.press(field, "16"+enter)
			v.untilSays("#status", "needs a sum from 3 to 7")
			v.keys("6")
			v.expect("the corrected sum", v.value("#sum"), "6")
			v.keys(backspace)
		}
	}},

	{"a drag into another cage leaves that alone", func(t *testing.T, v visitor) {
		v.open(t, blank4x4+"&variant=cage=7:r1c3r1c4")
		v.click("#tool-cages")
		v.drag(cell(0), cell(2))
		v.untilSays("#status", "r1c3 is in the cage of 7")
		v.keys("3" + enter)
		v.untilRules("cage=3:r1c1r1c2 cage=7:r1c3r1c4")
	}},

	{"another kind keeps what was drawn", func(t *testing.T, v visitor) {
		const drawn = "regions=1112122233443344 diagonal cage=3:r1c1r1c2 thermo=r4c1r4c2"
		v.open(t, blank4x4+"&variant=regions=1112122233443344+thermo=r4c1r4c2")
		v.choose("#kind", "killer")
		v.drag(cell(0), cell(1))
		v.keys("3" + enter)
		v.choose("#kind", "diagonal")
		v.untilRules(drawn)
		v.choose("#kind", "disjoint")
		v.untilSays("#status", "does not go with the regions")
		v.untilRules(drawn)
		v.choose("#kind", "")
		v.untilRules("")
	}},

	{"cages that miss the total", func(t *testing.T, v visitor) {
		const fault = "The cages add up to 41, but must make 40."
		v.open(t, blank4x4+"&variant=cage=10:r1c1r1c2r1c3r1c4+cage=10:r2c1r2c2r2c3r2c4+cage=10:r3c1r3c2r3c3r3c4+cage=4:r4c1r4c2+cage=7:r4c3r4c4")
		v.untilSays("#status", fault)
		v.solve(fault + " No solution exists.")
	}},

	{"draw cages", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.choose("#kind", "killer")
		v.drag(cell(0), cell(2))
		v.keys("5" + enter)
		v.expect("a sum too low", v.text("#status"), "A cage of 3 cells needs a sum from 6 to 9.")
		v.keys(backspace + "6" + enter)
		v.untilRules("cage=6:r1c1r1c2r1c3")

		v.keys(down + shift + right)
		v.keys(down + " 8" + enter)
		v.untilRules("cage=6:r1c1r1c2r1c3 cage=8:r2c3r2c4r3c4")
		v.click(cell(1))
		v.expect("cells chosen", v.count(`[aria-selected="true"]`), "3")
		v.click(cell(2))
		v.keys("3" + enter)
		v.untilRules("cage=3:r1c1r1c2 cage=8:r2c3r2c4r3c4")
		v.keys(" " + escape + down + del)
		v.untilRules("cage=3:r1c1r1c2")

		v.solve("Other solutions exist")
		if start := v.digits()[:2]; start != "12" && start != "21" {
			t.Errorf("the cage of 3 holds %s", start)
		}
		v.press(cell(0), "4")
		v.untilSays("#status", "The cage at r1c1 must add up to 3, but its digits make 4")
	}},

	{"draw regions", func(t *testing.T, v visitor) {
		v.open(t, blank4x4)
		v.click("#tool-regions")
		v.drag(cell(1), cell(3))
		v.expect("status", v.text("#status"), "Region 1 has 6 cells and region 2 has 2: each needs 4.")
		v.solve("Region 1 has 6 cells")
		v.untilRules("regions=1111112233443344")
		v.reload()
		v.expect("half drawn, after a reload", v.count(".misfit"), "8")
		link := v.eval("location.href")
		v.visit("about:blank")
		v.visit(link)
		v.untilLoaded()
		v.expect("half drawn, from its link", v.count(".misfit")+v.count("dialog[open]"), "80")

		v.click("#tool-regions")
		v.drag(cell(6), cell(4))
		v.untilRules("regions=1111222233443344")
		v.click("#undo")
		v.untilRules("regions=1111112233443344")
		v.press(cell(0), "11121")
		v.keys(right + shift + left)
		v.untilRules("regions=1112122233443344")
		v.solve("Other solutions exist")
		if solution, err := graph.ParseVariant(v.digits(), "regions=1112122233443344"); err != nil || !solution.Solves(solution.Graph().Empty()) {
			t.Errorf("got %v, %v", solution, err)
		}
	}},

	{"guesses about cages", func(t *testing.T, v visitor) {
		v.openUntrained(t, linkTo(newVariant(t, 9, "killer").Puzzle)+"&engine=branch&rounds=60")
		v.solve("Gave up")
		v.expect("a guess", v.seek(`$("#caption").textContent.includes("supposes that the cage at")`), "true")
		v.expect("its marks", v.count("#cages .guessed")+v.count(".sum[data-guess]"), "11")
		v.expect("its digits add up", v.run(`const sum = $(".sum[data-guess]");
			return sum.dataset.guess.match(/\d/g).reduce((total, digit) => total + Number(digit), 0) === Number(sum.textContent);`), "true")
	}},
}
