package tga

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The standard footer points to an extension area and a developer directory.
const (
	signature = "TRUEVISION-XFILE.\x00"

	extensionSize = 495
	correctionAt  = 482
	thumbnailAt   = 486
	rowTableAt    = 490
	alphaKindAt   = 494
	usefulAlpha   = 3

	tagSize = 10
)

// footerAt returns where the footer starts in the trailer. It is negative if there is none.
func (m *Image) footerAt() int { return bytes.LastIndex(m.trailer, []byte(signature)) - 8 }

// deniesAlpha reports whether an extension area says that the image has no alpha.
func (m *Image) deniesAlpha() bool {
	footer := m.footerAt()
	if footer < 0 {
		return false
	}

	at := int64(binary.LittleEndian.Uint32(m.trailer[footer:])) - int64(m.trailerOffset())
	return at >= 0 && at+extensionSize <= int64(footer) && m.trailer[at+alphaKindAt] < usefulAlpha
}

// movedTrailer returns from's trailer as it must read at the end of to: the
// offsets in it count from the start of the file.
func movedTrailer(from, to *Image, widened bool) []byte {
	trailer := slices.Clone(from.trailer)
	footer := from.footerAt()
	if footer < 0 {
		return trailer
	}

	// move mends the offset in field, and returns what it points to.
	move := func(field []byte) []byte {
		at := int64(binary.LittleEndian.Uint32(field)) - int64(from.trailerOffset())
		if at < 0 || at >= int64(footer) {
			return nil
		}
		binary.LittleEndian.PutUint32(field, uint32(at)+uint32(to.trailerOffset()))
		return trailer[at:footer]
	}

	if extension := move(trailer[footer:]); len(extension) >= extensionSize {
		move(extension[correctionAt:])
		clear(extension[thumbnailAt:][:4]) // these two describe the old pixels
		clear(extension[rowTableAt:][:4])
		if widened {
			extension[alphaKindAt] = usefulAlpha
		}
	}

	if directory := move(trailer[footer+4:]); len(directory) >= 2 {
		for i := range min(int(binary.LittleEndian.Uint16(directory)), (len(directory)-2)/tagSize) {
			move(directory[2+i*tagSize+2:])
		}
	}
	return trailer
}
