package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/internal/words"
	"github.com/sudokugnn/sudokugnn/nn/eval"
	"github.com/sudokugnn/sudokugnn/nn/infer"
)

// evalTables lays a report out for people.
func evalTables(r eval.Report, model infer.Model) string {
	tables := []string{evalOverview(r, model)}
	if r.Puzzles == 0 {
		return tables[0]
	}
	if len(r.ByRounds) > 1 {
		tables = append(tables, roundsTable(r.ByRounds))
	}
	if len(r.ByVariant) > 1 || r.ByVariant[0].Variant != graph.Classic().Kind() && r.ByVariant[0].Variant != eval.ProblemKind {
		tables = append(tables, scoreTable("variant", r.ByVariant, func(s eval.VariantScore) (string, eval.Score) { return s.Variant, s.Score }))
	}
	if len(r.BySize) > 1 {
		tables = append(tables, scoreTable("size", r.BySize, func(s eval.SizeScore) (string, eval.Score) {
			return fmt.Sprintf("%[1]dx%[1]d", s.Size), s.Score
		}))
	}
	if len(r.ByGroup) > 0 {
		tables = append(tables, scoreTable(words.Printable(r.GroupBy), r.ByGroup, func(s eval.GroupScore) (string, eval.Score) { return words.Printable(s.Value), s.Score }))
	}
	if len(r.ByClues) > 0 {
		tables = append(tables, scoreTable("clues", r.ByClues, func(s eval.CluesScore) (string, eval.Score) { return strconv.Itoa(s.Clues), s.Score }))
	}
	if len(r.ByRating) > 0 {
		tables = append(tables, scoreTable("rating ("+string(r.RatingSource)+")", r.ByRating, func(s eval.RatingScore) (string, eval.Score) {
			return bandName(s, r.RatingSource), s.Score
		}))
	}
	return strings.Join(tables, "\n")
}

func evalOverview(r eval.Report, model infer.Model) string {
	var f fields
	f.add("test set", "%s, %s", r.Name, counted(r.Puzzles, "puzzle"))
	f.addIf(r.Excluded > 0, "excluded", "%s also in --exclude", counted(r.Excluded, "puzzle"))
	f.addIf(r.Skipped > 0, "skipped", "%s", counted(r.Skipped, "invalid record"))
	if r.Puzzles == 0 {
		return f.String()
	}
	switch {
	case r.Network == nil:
		f.add("engine", "%s", r.Engine)
	case r.Engine == eval.Outside:
		f.add("predictions", "%s", r.Model)
	default:
		f.add("engine", "%s, with %s, for at most %s", r.Engine, r.Model, counted(r.Rounds, "round"))
		f.addIf(r.Blind, "blind", "only the last board of each run was checked")
	}
	if r.Settings != nil {
		for _, setting := range changedSettings(*r.Settings, model) {
			f.add("setting", "%s=%s", setting.Key, setting.Value)
		}
	}
	if r.Unseen != nil {
		f.addIf(r.Unseen.Puzzles > 0, "unseen", "%s solved by the network", solvedShare(*r.Unseen))
		f.addIf(r.Unseen.Puzzles == 0, "unseen", "none, so this is no test of new puzzles")
		f.add("trained on", "%d of the %s; all count below", *r.TrainedOn, counted(r.Puzzles, "puzzle"))
	}
	f.add("solved", "%s", solvedShare(r.Score))
	scored := r.UnscoredCells < r.BlankCells
	f.addIf(scored, "blank cells", "%s (%d of %d)", percent(r.CellAccuracy), r.BlankCellsCorrect, r.BlankCells)
	f.addIf(scored && r.AllCells > r.BlankCells, "all cells", "%s (%d of %d, with the givens)", percent(r.AllCellAccuracy), r.AllCellsCorrect, r.AllCells)
	f.addIf(r.Missing > 0, "missing", "%s, counted as unsolved", counted(r.Missing, "prediction"))
	f.addIf(r.Malformed > 0, "malformed", "%s, counted as unsolved", counted(r.Malformed, "prediction"))
	if r.Engine == infer.Hybrid {
		f.add("fallbacks", "%s went to exact search, whose answers count above", counted(r.Fallbacks, "puzzle"))
		f.add("network alone", "%s solved, %s of blank cells", percent(r.Network.PuzzleAccuracy), percent(r.Network.CellAccuracy))
	}
	f.addIf(r.FullBoards > 0, "no blank", "%s, counted as solved", counted(r.FullBoards, "board"))
	f.addIf(r.Unsolvable > 0, "unsolvable", "%s", counted(r.Unsolvable, "puzzle"))
	f.addIf(r.UnscoredCells > 0, "unscored", "%s with no known solution, counted as wrong", counted(r.UnscoredCells, "blank cell"))
	f.addIf(r.TotalRounds > 0, "mean rounds", "%.1f", r.MeanRounds)
	f.add("mean guesses", "%.1f", r.MeanGuesses)
	f.add("time", "%v, and %v of CPU", roughly(r.Seconds), roughly(r.CPUSeconds))
	f.addIf(r.Solved > 0 && r.Engine != eval.Outside, "CPU per solved", "%v", roughly(r.CPUSecondsPerSolved))
	for hash := range strings.SplitSeq(r.CheckpointSHA256, " and ") {
		f.addIf(hash != "", "checkpoint", "SHA-256 %.12s…, on the %s kernels", hash, r.Kernels)
	}
	f.add("version", "%s", r.Version)
	return f.String()
}

func solvedShare(s eval.Score) string {
	low, high := s.Interval()
	return fmt.Sprintf("%s (%d of %d; 95%% interval %s to %s)", percent(s.PuzzleAccuracy), s.Solved, s.Puzzles, percent(low), percent(high))
}

func roundsTable(curve []eval.RoundsScore) string {
	rows := []string{"rounds\tsolved by the network\tshare\t95% interval"}
	for _, point := range curve {
		rows = append(rows, fmt.Sprintf("%d\t%d\t%s\t%s to %s", point.Rounds, point.Solved, percent(point.Accuracy), percent(point.Low), percent(point.High)))
	}
	return alignRight(rows)
}

func scoreTable[Entry any](heading string, entries []Entry, split func(Entry) (string, eval.Score)) string {
	rows := []string{heading + "\tpuzzles\tsolved\tblank cells\tmean rounds"}
	for _, entry := range entries {
		name, s := split(entry)
		rows = append(rows, fmt.Sprintf("%s\t%d\t%s\t%s\t%.1f", name, s.Puzzles, percent(s.PuzzleAccuracy), percent(s.CellAccuracy), s.MeanRounds))
	}
	return alignRight(rows)
}

func bandName(band eval.RatingScore, all eval.RatingSource) string {
	name := fmt.Sprintf("%v to <%v", band.From, band.Below)
	if band.Below == 0 {
		name = fmt.Sprintf("%v and up", band.From)
	}
	if all == eval.RatingMixed {
		return fmt.Sprintf("%s: %s", band.Source, name)
	}
	return name
}
