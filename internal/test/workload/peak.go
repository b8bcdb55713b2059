package workload

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// WatchPeak returns, once a Linux process ends, the most KiB that it had in
// memory. The figure that wait gives is no use: it starts at the parent's.
func WatchPeak(pid int) (kib int64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, peak, alive := strings.Cut(string(status), "VmHWM:")
		if !alive {
			return kib
		}
		fmt.Sscan(peak, &kib)
		time.Sleep(5 * time.Millisecond)
	}
}
