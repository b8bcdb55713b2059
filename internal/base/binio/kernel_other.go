//go:build !linux

package binio

import (
	"io"
	"os"
)

func copyInKernel(*os.File, io.Reader, int64) int64 { return 0 }

// Reserve is a hint that only Linux takes.
func Reserve(io.Writer, int64) {}

// WriteBehind is a hint that only Linux takes.
func WriteBehind(*os.File) (stop func()) { return func() {} }
