package checkpoints_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/sudokugnn/sudokugnn/checkpoints"
	"github.com/sudokugnn/sudokugnn/nn"
)

func ExampleLoad() {
	pretrained, err := checkpoints.Load("")
	if err != nil {
		log.Fatal(err)
	}
	model, err := pretrained.Model()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Architecture().Name)
	// Output: recurrent
}

func ExampleCheckpoint_Save() {
	model, err := nn.New(nn.Architecture{Name: nn.GCNName, Hidden: 16}, 1)
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(dir, "gcn.safetensors")
	if err := checkpoints.New(model).Save(path); err != nil {
		log.Fatal(err)
	}

	loaded, err := checkpoints.Load(path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, %d parameters\n", loaded.Architecture.Describe(), loaded.Parameters())
	os.RemoveAll(dir)
	// Output: gcn model of width 16, depth 2 for 9x9 boards, 618 parameters
}
