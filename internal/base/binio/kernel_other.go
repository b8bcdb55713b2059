//go:build !linux

package binio

import (
	"io"
	"os"
)

func copyInKernel(*os.File, io.Reader, int64) int64 { return 0 }

// Reserve is a hint that only Linux takes.
func Reserve(io.Writer, int64) {}

// WriteBehind does nothing here, where a sync may hold up the writing.
func WriteBehind(*os.File) (stop func() error) { return func() error { return nil } }
