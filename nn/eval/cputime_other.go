//go:build !unix && !windows

package eval

import "time"

// cpuTime is 0 where the system does not tell the processor time.
func cpuTime() time.Duration { return 0 }
