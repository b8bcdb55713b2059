package fault

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"
)

// systemFaults words the system's errors. Each has its numbers on Unix and on Windows.
var systemFaults = []struct {
	words         string
	unix, windows []syscall.Errno
}{
	{"this was not found; it may have been moved, renamed or deleted", errnos(syscall.ENOENT), errnos(2, 3)},
	{"vnkit is not allowed to use this; close any program that has it open, or choose a folder of your own", errnos(syscall.EACCES, syscall.EPERM), errnos(5)},
	{"the disk is full; make room on it, and try again", errnos(syscall.ENOSPC, syscall.EDQUOT), errnos(39, 112)},
	{"this disk can only be read; choose a folder on another", errnos(syscall.EROFS), errnos(19)},
	{"another program is using this; close the game or that program, and try again", errnos(syscall.EBUSY, syscall.ETXTBSY), errnos(32, 33)},
	{"something of that name is there already", errnos(syscall.EEXIST, syscall.ENOTEMPTY), errnos(80, 145, 183)},
	{"a file is where a folder is needed", errnos(syscall.ENOTDIR), errnos(267)},
	{"this is a folder, and a file is needed", errnos(syscall.EISDIR), nil},
	{"the system cannot take this name; choose a shorter or plainer one", errnos(syscall.ENAMETOOLONG), errnos(123, 206)},
	{"the disk does not answer; see that it is plugged in", errnos(syscall.EIO), errnos(21, 53, 1117)},
}

func errnos(numbers ...syscall.Errno) []syscall.Errno { return numbers }

// systemWords works on text, since some messages keep only the text of their cause.
var systemWords = func() *strings.Replacer {
	pairs := []string{": " + fs.ErrNotExist.Error(), ": " + systemFaults[0].words}
	for _, f := range systemFaults {
		numbers := f.unix
		if runtime.GOOS == "windows" {
			numbers = f.windows
		}
		for _, number := range numbers {
			pairs = append(pairs, ": "+number.Error(), ": "+f.words)
		}
	}
	return strings.NewReplacer(pairs...)
}()

// Plain returns the message of a single error, with what the system said put in plain words.
func Plain(err error) string {
	message := err.Error()

	// The name of the system's call, such as "openat", means nothing to a translator.
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		message = strings.Replace(message, failed.Error(), failed.Path+": "+failed.Err.Error(), 1)
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		message = strings.Replace(message, failed.Error(), failed.New+": "+failed.Err.Error(), 1)
	}

	message = systemWords.Replace(message)
	if rare, ok := errors.AsType[syscall.Errno](err); ok {
		message = strings.Replace(message, ": "+rare.Error(), ": the system could not do this, and says “"+rare.Error()+"”", 1)
	}
	return message
}
