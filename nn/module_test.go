package nn_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/dataset"
	"github.com/sudokugnn/sudokugnn/graph"
	"github.com/sudokugnn/sudokugnn/nn"
)

// scripts/sudokugnn_torch.py saved the weights, and computed the rest.
func TestThePyTorchModuleComputesOurRoundsOnEveryKindOfBoard(t *testing.T) {
	t.Run("revision 1", func(t *testing.T) { checkModule(t, "testdata/module1") })
	t.Run("revision 2", func(t *testing.T) { checkModule(t, "testdata/module2") })
	t.Run("revision 3", func(t *testing.T) { checkModule(t, "testdata/module3") })
}

func checkModule(t *testing.T, path string) {
	var cases []struct {
		Puzzle, Variant string
		Rounds, Nodes   int
		Dead            float32
		Beliefs         []float32
	}
	text, err := os.ReadFile(path + ".json")
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	checkpoint, err := checkpoints.Load(path + ".safetensors")
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := checkpoint.Model()
	if err != nil {
		t.Fatal(err)
	}
	model := loaded.(nn.Guessing)
	for _, want := range cases {
		puzzle, err := graph.ParseVariant(want.Puzzle, want.Variant)
		if err != nil {
			t.Fatal(err)
		}
		state := nn.Rounds(model, model.Start(puzzle), want.Rounds)
		if state.Len() != want.Nodes {
			t.Errorf("%s: %d nodes, want %d", want.Variant, state.Len(), want.Nodes)
		}
		nn.CheckClose(t, "beliefs under "+want.Variant, state.Beliefs()[:len(want.Beliefs)], want.Beliefs, 2e-4)
		nn.CheckClose(t, "dead under "+want.Variant, []float32{float32(model.NewJudge().Blame(state, nil))}, []float32{want.Dead}, 2e-4)
	}
}

func TestRevision3MatchesPyTorchOnAtMostOneUnits(t *testing.T) {
	var want struct {
		Problem json.RawMessage
		goldenLesson
	}
	text, err := os.ReadFile("testdata/recurrent3.json")
	checkpoint, errLoad := checkpoints.Load("testdata/module3.safetensors")
	if err := errors.Join(err, errLoad, json.Unmarshal(text, &want)); err != nil {
		t.Fatal(err)
	}
	model, err := checkpoint.Model()
	if err != nil {
		t.Fatal(err)
	}
	var lesson nn.Lesson
	for record, err := range dataset.Read(t.Context(), bytes.NewReader(want.Problem), "") {
		if err != nil {
			t.Fatal(err)
		}
		lesson = nn.Lesson{Puzzle: record.Task(), Solution: record.Answer(), State: model.(nn.Iterative).Start(record.Task()), Rounds: 4}
	}
	checkLesson(t, model, lesson, want.goldenLesson)
	nn.CheckClose(t, "beliefs", lesson.State.NodeBeliefs(), want.Outputs, 1e-4)
}
