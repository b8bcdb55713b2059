//go:build !linux

package binio

import (
	"io"
	"os"
)

func copyInKernel(*os.File, io.Reader, int64) int64 { return 0 }
