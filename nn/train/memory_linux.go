package train

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// system has /proc and /sys. Tests replace it, since only root can limit a control group.
var system = os.DirFS("/")

// freeMemory is the number of bytes that this process may still take, by the
// strictest of the machine, its control groups and its resource limits.
func freeMemory() float64 {
	free := freeInControlGroups()
	if available, ok := numberAfter("proc/meminfo", "MemAvailable:"); ok {
		swap, _ := numberAfter("proc/meminfo", "SwapFree:")
		free = min(free, 1024*(available+swap))
	}
	for resource, label := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		var limit syscall.Rlimit
		if used, ok := numberAfter("proc/self/status", label); ok && syscall.Getrlimit(resource, &limit) == nil {
			free = min(free, float64(limit.Cur)-1024*used)
		}
	}
	return free
}

// memoryControllers has the files of cgroup v2 and v1, by their controller in /proc/self/cgroup.
var memoryControllers = map[string]struct{ limit, usage, statPrefix string }{
	"":       {"memory.max", "memory.current", ""},
	"memory": {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
}

// freeInControlGroups is the least that this process's groups, and those above them, have
// left. Cached files count as free, since the kernel drops them when memory is needed.
func freeInControlGroups() float64 {
	free := math.Inf(1)
	groups, _ := fs.ReadFile(system, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(rest, ":")
		files, known := memoryControllers[controller]
		// In a container the group itself is mounted at the top, which the walk also reaches.
		for dir := path.Join("sys/fs/cgroup", controller, group); known && dir != "."; dir = path.Dir(dir) {
			if limit, ok := numberAfter(path.Join(dir, files.limit), ""); ok {
				used, _ := numberAfter(path.Join(dir, files.usage), "")
				active, _ := numberAfter(path.Join(dir, "memory.stat"), files.statPrefix+"active_file")
				inactive, _ := numberAfter(path.Join(dir, "memory.stat"), files.statPrefix+"inactive_file")
				free = min(free, max(0, limit-used+active+inactive))
			}
		}
	}
	return free
}

// numberAfter returns the number that follows a label at the start of a line of a file.
func numberAfter(file, label string) (float64, bool) {
	text, _ := fs.ReadFile(system, file)
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			number, err := strconv.ParseFloat(word, 64)
			return number, err == nil
		}
	}
	return 0, false
}
