package nn

import (
	"slices"
	"strings"
	"testing"
)

func TestConvolutionsOfAnyShapeAreRecognisedByOneModel(t *testing.T) {
	for _, arch := range []Architecture{
		{Name: "gcn", Hidden: 3, Layers: 1, Size: 4}, {Name: "gcn", Hidden: 2, Layers: 12}, {Name: "sage", Hidden: 5, Layers: 1, Size: 6},
		{Name: "gat", Hidden: 6, Layers: 3, Heads: 6}, {Name: "gat", Hidden: 4, Layers: 1, Heads: 1, Size: 16},
	} {
		model := must(New(arch, 1))
		var got []Architecture
		for _, definition := range Definitions() {
			if definition.Recognise == nil {
				continue
			}
			if arch, ok := definition.Recognise(model.Weights().Tensors()); ok {
				got = append(got, must(definition.Complete(arch)))
			}
		}
		if !slices.Equal(got, []Architecture{model.Architecture()}) {
			t.Errorf("%+v was recognised as %+v", model.Architecture(), got)
		}
	}
}

func TestTheHeadsOfAGATMustDivideItsWidth(t *testing.T) {
	if _, err := New(Architecture{Name: "gat", Hidden: 30}, 1); err == nil || !strings.Contains(err.Error(), "multiple of its 4 heads") {
		t.Errorf("got the error %v", err)
	}
}
