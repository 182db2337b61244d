package train

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/sudokugnn/sudokugnn/nn"
)

func TestARunMustFitWhatItsControlGroupsHaveLeft(t *testing.T) {
	defer func() { system = os.DirFS("/") }()
	for name, texts := range map[string]map[string]string{
		"v2, limited above the group": {
			"proc/self/cgroup":                  "0::/job/step\n",
			"sys/fs/cgroup/job/step/memory.max": "max\n",
			"sys/fs/cgroup/job/memory.max":      "9000000000\n",
			"sys/fs/cgroup/job/memory.current":  "8999999900\n",
			"sys/fs/cgroup/job/memory.stat":     "anon 7\ninactive_file 20\nactive_file 3\n",
		},
		"v1, in a container": {
			"proc/self/cgroup":                           "5:cpu:/\n4:memory:/docker/abc\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "9000000000\n",
			"sys/fs/cgroup/memory/memory.usage_in_bytes": "8999999900\n",
			"sys/fs/cgroup/memory/memory.stat":           "inactive_file 1\ntotal_inactive_file 20\ntotal_active_file 3\n",
		},
	} {
		files := fstest.MapFS{}
		for path, text := range texts {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		system = files
		if free := freeMemory(); free != 123 {
			t.Errorf("%s: %v bytes are free, want 123", name, free)
		}
		model, options := small(t, nn.RecurrentName)
		checkRefused(t, model, options, "GB of memory")
	}
}
