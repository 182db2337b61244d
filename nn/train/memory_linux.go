package train

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// freeMemory is the number of bytes that this process may still take, by the
// strictest of the machine, its control groups and its resource limits.
func freeMemory() float64 {
	free := math.Inf(1)
	if available, ok := numberAfter("/proc/meminfo", "MemAvailable:"); ok {
		swap, _ := numberAfter("/proc/meminfo", "SwapFree:")
		free = 1024 * (available + swap)
	}
	for resource, label := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		var limit syscall.Rlimit
		if used, ok := numberAfter("/proc/self/status", label); ok && syscall.Getrlimit(resource, &limit) == nil {
			free = min(free, float64(limit.Cur)-1024*used)
		}
	}
	for group := path.Clean("/" + wordAfter("/proc/self/cgroup", "0::")); ; group = path.Dir(group) {
		if limit, ok := numberAfter(path.Join("/sys/fs/cgroup", group, "memory.max"), ""); ok {
			free = min(free, limit)
		}
		if group == "/" {
			return free
		}
	}
}

func numberAfter(file, label string) (float64, bool) {
	number, err := strconv.ParseFloat(wordAfter(file, label), 64)
	return number, err == nil
}

// wordAfter returns what follows a label at the start of a line of a file, or "".
func wordAfter(file, label string) string {
	text, _ := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			return word
		}
	}
	return ""
}
