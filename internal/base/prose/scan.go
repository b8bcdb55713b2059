// Package prose finds Japanese and Latin-script text among bytes whose format
// is unknown. docs/reference/text-search.md has its rules, and how well they work.
package prose

import (
	"encoding/binary"
	"sync"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Run is a stretch of bytes that reads as text.
type Run struct {
	Offset   int64
	Encoding string
	Language Language
	Text     string
	// Evidence grows with the length and variety of the text.
	Evidence int
}

const (
	// longestRun is the number of characters at which a run is cut in two.
	longestRun = 400
	// longestCharacter is in bytes. No character of four bytes counts as text.
	longestCharacter = 3
)

// A Scanner is a writer that reports the runs in what is written to it. Its
// memory does not grow with the input.
type Scanner struct {
	readers []reader
	// pending holds the bytes from offset on, which some reader has yet to decode.
	pending []byte
	offset  int64
}

// NewScanner returns a Scanner that calls found for each run. It reads every
// byte as Shift-JIS, as UTF-8, and as UTF-16 at even and at odd offsets.
func NewScanner(found func(Run)) *Scanner {
	return &Scanner{readers: []reader{
		{charset: charset.ShiftJIS, found: found},
		{charset: charset.UTF8, found: found},
		{charset: charset.UTF16, found: found},
		{charset: charset.UTF16, found: found, next: 1},
	}}
}

// Write never fails.
func (s *Scanner) Write(data []byte) (int, error) {
	s.pending = append(s.pending, data...)
	ready := max(len(s.pending)-longestCharacter, 0)
	for i := range s.readers {
		s.readers[i].read(s.pending, s.offset, ready)
	}

	s.pending = append(s.pending[:0], s.pending[ready:]...)
	s.offset += int64(ready)
	return len(data), nil
}

// Flush reports the runs that reach the end of the input.
func (s *Scanner) Flush() {
	_, _ = s.Write(make([]byte, 3*longestCharacter)) // Zeros end every run.
}

// A reader follows the input in one encoding.
type reader struct {
	charset *charset.Charset
	found   func(Run)

	next  int64 // the offset of the next character
	start int64 // the offset of the run
	run   []rune
}

// read decodes the characters that start in data[:ready]. data lies at offset.
func (r *reader) read(data []byte, offset int64, ready int) {
	classes, pairs := classes(), shiftJISPairs()

	at := int(r.next - offset)
	for at < ready {
		character, size, skip := rune(data[at]), 1, 1
		switch {
		case r.charset == charset.UTF16:
			character, size, skip = rune(binary.LittleEndian.Uint16(data[at:])), 2, 2
		case character < utf8.RuneSelf:
		case r.charset == charset.UTF8:
			character, size = utf8.DecodeRune(data[at : at+longestCharacter])
		default:
			character, size = rune(pairs[binary.BigEndian.Uint16(data[at:])]), 2
		}

		if classes[character] == noText {
			if len(r.run) > 0 {
				r.end(character == 0)
			}
			at += skip
			continue
		}

		if len(r.run) == longestRun {
			r.end(false)
		}
		if len(r.run) == 0 {
			r.start = offset + int64(at)
		}
		r.run = append(r.run, character)
		at += size
	}
	r.next = offset + int64(at)
}

// end reports the run if it is text. terminated says that a zero follows it.
func (r *reader) end(terminated bool) {
	run := r.run
	r.run = r.run[:0]
	if len(run) < shortestRun {
		return
	}

	language, evidence := judge(run, r.charset, terminated)
	if evidence < enoughEvidence {
		return
	}

	found := Run{Offset: r.start, Encoding: r.charset.String(), Language: language, Text: string(run), Evidence: evidence}
	if r.charset == charset.UTF8 && charset.IsASCII(found.Text) {
		found.Encoding = "ASCII"
	}
	r.found(found)
}

// shiftJISPairs gives the character of any two bytes, or U+FFFD.
var shiftJISPairs = sync.OnceValue(func() *[1 << 16]uint16 {
	var pairs [1 << 16]uint16
	decoder := charset.ShiftJIS.Encoding().NewDecoder()
	var text [2 * utf8.UTFMax]byte
	for code := range pairs {
		n, _, _ := decoder.Transform(text[:], []byte{byte(code >> 8), byte(code)}, true)
		character, size := utf8.DecodeRune(text[:n])
		if size != n {
			character = utf8.RuneError
		}
		pairs[code] = uint16(character)
	}
	return &pairs
})
