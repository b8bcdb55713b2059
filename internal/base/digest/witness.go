package digest

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// A Witness is what a cache keeps of a file, to know later that its content is the
// same. It is stricter than a Stamp: where the system tells, it also changes when
// a file is swapped for another, or is written and given its old time back. So it
// may change while the content does not.
type Witness string

// WitnessOf returns a file's witness, which is empty if it is not there. Take it
// before reading the file.
//
// A file that was written a moment ago can be written again within the same tick of
// the disk's clock, and then no time would show it. Such a file is not settled, and
// what was read from it must not be kept under this witness.
func WitnessOf(path string) (w Witness, settled bool) {
	now := time.Now()
	info, err := os.Stat(path)
	if err != nil {
		return "", true
	}
	return WitnessFrom(info, now)
}

// WitnessFrom is WitnessOf for what os.Stat has said of a file, after the time now.
func WitnessFrom(info fs.FileInfo, now time.Time) (w Witness, settled bool) {
	changed, inode := changeOf(info)
	w = Witness(fmt.Sprint(info.Size(), info.ModTime().UnixNano(), changed.UnixNano(), inode))
	return w, !withinTick(info.ModTime(), now) && !withinTick(changed, now)
}

// PatientWitnessOf is WitnessOf, but waits a moment for a file to settle. That is
// enough on all but a coarse disk.
func PatientWitnessOf(path string) (w Witness, settled bool) {
	if w, settled := WitnessOf(path); settled {
		return w, true
	}
	time.Sleep(fineTick)
	return WitnessOf(path)
}

// KeyOf returns a witness for a cache's key. If the file does not settle, no later one is equal to it.
func KeyOf(path string) Witness {
	w, settled := PatientWitnessOf(path)
	if !settled {
		return Witness(rand.Text())
	}
	return w
}

// fineTick is longer than the step of any system's clock for files, which is up to 16 ms.
const fineTick = 25 * time.Millisecond

// withinTick takes a time in whole seconds for that of a coarse disk, such as FAT.
func withinTick(written, now time.Time) bool {
	tick := fineTick
	if written.Nanosecond() == 0 {
		tick += 2 * time.Second
	}
	return now.Sub(written).Abs() < tick
}
