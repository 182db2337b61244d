package train

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// cgroupLimit reads the limit under cgroup v1 or v2. Tests replace it, since only root can set one.
var cgroupLimit = memlimit.FromCgroup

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
	if limit, err := cgroupLimit(); err == nil {
		free = min(free, float64(limit))
	}
	return free
}

// numberAfter returns the number that follows a label at the start of a line of a file.
func numberAfter(file, label string) (float64, bool) {
	text, _ := os.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			number, err := strconv.ParseFloat(word, 64)
			return number, err == nil
		}
	}
	return 0, false
}
