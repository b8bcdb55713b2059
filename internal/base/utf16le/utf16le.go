// Package utf16le finds the ends of the strings in Danganronpa's files.
package utf16le

// The bytes before and after a string.
const (
	Mark = "\xFF\xFE"
	End  = "\x00\x00"
)

// Len returns the bytes before the first zero code unit, or those of all whole
// units if there is none.
func Len[T string | []byte](data T) int {
	n := 0
	for n+1 < len(data) && data[n]|data[n+1] != 0 {
		n += 2
	}
	return n
}

// IsWhole reports whether text would be read back in full.
func IsWhole(text string) bool { return Len(text) == len(text) }
