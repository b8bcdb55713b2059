//go:build linux

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/vnkit/vnkit/internal/base/safefile"
)

// picture measures the memory of converting one large TGA of each common depth. The
// page's preview is the export, kept in memory.
func (b *bench) picture() error {
	side := int(8192 / math.Sqrt(float64(*shrink)))
	mostMiB := 2.5*float64(4*side*side>>20) + 64
	for i, kind := range []tgaKind{{bits: 8}, {bits: 24}, {bits: 32}, {bits: 32, coded: true}} {
		err := errors.Join(
			safefile.WriteBytes(b.path("old.tga"), tgaFile(side, kind, 0)),
			safefile.WriteBytes(b.path("new.tga"), tgaFile(side, kind, 1)),
		)
		exported, exportErr := b.once(fmt.Sprintf("vnkit image export new.tga -o %d.png", i))
		imported, importErr := b.once(fmt.Sprintf("vnkit image import old.tga %d.png -o %[1]d.tga", i))
		if err := errors.Join(err, exportErr, importErr); err != nil {
			return err
		}

		title := fmt.Sprintf("%d x %[1]d pixels of %d bits", side, kind.bits)
		if kind.coded {
			title += ", run-length coded"
		}
		b.reportMemory("`image export`, "+title, exported, mostMiB)
		b.reportMemory("`image import`, "+title, imported, mostMiB)
	}
	return nil
}

// A tgaKind with 8 bits has a palette. Only one with 32 can be coded.
type tgaKind struct {
	bits  int
	coded bool
}

// tgaFile returns a square of stripes, which start at a shade.
func tgaFile(side int, kind tgaKind, shade int) []byte {
	const indexed, trueColour, runLength = 1, 2, 8
	file := make([]byte, 18)
	file[2], file[16] = trueColour, byte(kind.bits)
	binary.LittleEndian.PutUint16(file[12:], uint16(side))
	binary.LittleEndian.PutUint16(file[14:], uint16(side))

	if kind.bits == 8 {
		file[1], file[2], file[7] = 1, indexed, 32
		binary.LittleEndian.PutUint16(file[5:], 256)
		for i := range 256 {
			file = append(file, byte(i), byte(3*i), byte(7*i), byte(255-i/2))
		}
	}

	if kind.coded {
		file[2] |= runLength
		return appendShortRuns(file, side*side, shade)
	}

	pixels := make([]byte, side*side*kind.bits/8)
	for i := range pixels {
		pixels[i] = byte(shade + i/7 + i>>14)
	}
	return append(file, pixels...)
}

// appendShortRuns adds pixels of 32 bits that runs hardly shrink, as in a painting: of
// every 16, only the last four are alike.
func appendShortRuns(file []byte, count, shade int) []byte {
	const repeats, single, alike = 0x80, 12, 4
	pixel := func(at int) []byte { return []byte{byte(shade + at), byte(at >> 8), byte(at >> 16), 200} }

	for at := 0; at < count; at += single + alike {
		file = append(file, single-1)
		for i := range single {
			file = append(file, pixel(at+i)...)
		}
		file = append(file, repeats|(alike-1))
		file = append(file, pixel(at+single)...)
	}
	return file
}
