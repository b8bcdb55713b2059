// Package names maps the raw names of an archive's entries to paths that are
// safe, valid and distinct on every system, and back.
package names

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Scheme says how an archive spells its names.
type Scheme struct {
	Charset *charset.Charset
	Folders bool // whether a slash separates folders
}

// Escape returns the path for a raw name: the decoded name, with %XX for each
// byte that would be unsafe.
func (s Scheme) Escape(raw string) string {
	if isPlain(raw, s.Folders) {
		return raw
	}
	if s.Folders {
		raw = s.forwardSlashes(raw)
	}

	path := s.escape(raw, false)
	if strings.Contains(raw, "%") {
		// A percent sign is escaped only where it would be misread.
		if back, err := s.Unescape(path); err != nil || back != raw {
			return s.escape(raw, true)
		}
	}
	return path
}

// Unescape returns the raw name for a path. A %XX that Escape would not have
// written is part of the name.
func (s Scheme) Unescape(path string) (string, error) {
	if !strings.Contains(path, "%") {
		return s.Charset.Encode(path)
	}

	path = clashMark.ReplaceAllString(path, "")
	var raw strings.Builder
	end := 0
	for _, at := range escapedByte.FindAllStringIndex(path, -1) {
		text, err := s.Charset.Encode(path[end:at[0]])
		if err != nil {
			return "", err
		}
		value, _ := strconv.ParseUint(path[at[0]+1:at[1]], 16, 8)
		raw.WriteString(text)
		raw.WriteByte(byte(value))
		end = at[1]
	}

	text, err := s.Charset.Encode(path[end:])
	raw.WriteString(text)
	if err == nil && (swallowedByte.MatchString(path) || s.escape(raw.String(), false) == path || s.escape(raw.String(), true) == path) {
		return raw.String(), nil
	}
	return s.Charset.Encode(path)
}

// Altered reports whether path is more than the decoded raw name.
func (s Scheme) Altered(raw, path string) bool {
	return strings.Contains(path, "%") && path != strings.ReplaceAll(s.Charset.Decode(raw), `\`, "/")
}

var (
	escapedByte = regexp.MustCompile(`%[0-9A-F]{2}`)
	clashMark   = regexp.MustCompile(`%~[0-9]*`)
	// swallowedByte is how version 1 spelt a digit or a sign after a bad byte.
	swallowedByte = regexp.MustCompile(`%[89A-F][0-9A-F]%(2[01346-9B-E]|3[0-9BD])`)
)

// isPlain is the quick test that nearly every name passes.
func isPlain(raw string, folders bool) bool {
	start := 0
	for i := range len(raw) + 1 {
		if i < len(raw) && plainBytes[raw[i]] {
			continue
		}

		endsPart := i == len(raw) || raw[i] == '/' && folders
		if part := raw[start:i]; !endsPart || part == "" || endsBadly(part) || isDevice(part) {
			return false
		}
		start = i + 1
	}
	return true
}

// plainBytes marks the bytes that never need escaping.
var plainBytes = func() (plain [256]bool) {
	for c := range '~' + 1 {
		plain[c] = c != '%' && !isUnsafe(c)
	}
	return plain
}()

func isUnsafe(r rune) bool {
	switch r {
	case '/', '\\', ':', '*', '?', '"', '<', '>', '|':
		return true
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)
}

// endsBadly also covers "." and "..".
func endsBadly(part string) bool {
	return strings.HasSuffix(part, ".") || strings.HasSuffix(part, " ")
}

var device = regexp.MustCompile(`^(?i:con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *$`)

// isDevice looks at the first three letters before it pays for the regular expression.
func isDevice(part string) bool {
	if len(part) < 3 {
		return false
	}

	switch string([]byte{part[0] | 0x20, part[1] | 0x20, part[2] | 0x20}) {
	case "con", "prn", "aux", "nul", "com", "lpt":
		stem, _, _ := strings.Cut(part, ".")
		return device.MatchString(stem)
	}
	return false
}

// forwardSlashes decodes first: in Shift-JIS, a backslash's byte may be the
// second half of a character.
func (s Scheme) forwardSlashes(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}

	var out strings.Builder
	for _, piece := range s.Charset.Pieces(raw) {
		if piece.Exact {
			piece.Raw, _ = s.Charset.Encode(strings.ReplaceAll(piece.Text, `\`, "/"))
		}
		out.WriteString(piece.Raw)
	}
	return out.String()
}

func (s Scheme) escape(raw string, percent bool) string {
	var out strings.Builder
	for _, piece := range s.Charset.Pieces(raw) {
		if !piece.Exact {
			out.WriteString(hexBytes(piece.Raw))
			continue
		}
		for _, r := range piece.Text {
			// A game's own glyph would show as nothing in a file manager.
			ownGlyph := s.Charset == charset.ShiftJIS && charset.InUserArea(r)
			if ownGlyph || r == '%' && percent || isUnsafe(r) && (r != '/' || !s.Folders) {
				encoded, _ := s.Charset.Encode(string(r))
				out.WriteString(hexBytes(encoded))
			} else {
				out.WriteRune(r)
			}
		}
	}
	return mendParts(out.String())
}

// mendParts escapes what is wrong only by its place in a path: a slash that
// would leave an empty part, a final dot or space, a device's name.
func mendParts(path string) string {
	if path == "" {
		return "%~"
	}

	var parts []string
	start := 0
	for i := range len(path) + 1 {
		endsPart := i == len(path) || path[i] == '/' && i != start && i != len(path)-1
		if !endsPart {
			continue
		}

		part := strings.ReplaceAll(path[start:i], "/", "%2F")
		start = i + 1
		if isDevice(part) {
			part = hexBytes(part[:1]) + part[1:]
		}
		if last := len(part) - 1; endsBadly(part) {
			part = part[:last] + hexBytes(part[last:])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "/")
}

func hexBytes(raw string) string {
	var out []byte
	for i := range len(raw) {
		out = fmt.Appendf(out, "%%%02X", raw[i])
	}
	return string(out)
}
