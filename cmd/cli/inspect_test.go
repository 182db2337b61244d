package cli

import (
	"strings"
	"testing"
)

func TestInspect(t *testing.T) {
	for _, test := range []struct {
		args []string
		want string
	}{
		{[]string{"--json"}, `{"checkpoint":"embedded","model":"recurrent",`},
		{[]string{version1Checkpoint, "--json"}, `"model":"gcn","hidden":5,"size":9,"parameters":145,"format_version":1,"step":7,"resumable":true,"training":{"steps":10,`},
		{[]string{plainCheckpoint, "--json"}, `"format_version":0,"step":0,"resumable":false,"training":null`},
		{[]string{version1Checkpoint}, "easy.csv: 100 puzzles\n"},
		{[]string{plainCheckpoint}, "plain safetensors, with no checksum\n"},
	} {
		if got := run(t, "", append([]string{"inspect"}, test.args...)...); got.status != exitDone || !strings.Contains(got.stdout, test.want) {
			t.Errorf("%v: got %+v, want %s", test.args, got, test.want)
		}
	}
}
