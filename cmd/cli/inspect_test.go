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
		{[]string{version1Checkpoint, "--json"}, `"model":"gcn","hidden":5,"size":9,"layers":2,"revision":1,"parameters":145,"format_version":1,"step":7,"resumable":true,"training":{"steps":10,`},
		{[]string{plainCheckpoint, "--json"}, `"format_version":0,"step":0,"resumable":false,"training":null`},
		{[]string{version1Checkpoint}, "easy.csv: 100 puzzles\n"},
		{[]string{"--json"}, `"recipe":{"`},
		{[]string{"--json"}, `"kernels":"`},
		{nil, "optimizer=muon\n"},
		{nil, "run in rounds, take guesses and judge dead ends, take cages\n"},
		{[]string{plainCheckpoint}, "predict in one pass\n"},
		{[]string{plainCheckpoint}, "plain safetensors, with no checksum\n"},
	} {
		if got := run(t, "", append([]string{"inspect"}, test.args...)...); got.status != exitDone || !strings.Contains(got.stdout, test.want) {
			t.Errorf("%v: got %+v, want %s", test.args, got, test.want)
		}
	}
}
