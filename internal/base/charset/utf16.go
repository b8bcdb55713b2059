package charset

// The bytes before and after a UTF-16LE string in a game's file.
const (
	UTF16Mark = "\xFF\xFE"
	UTF16End  = "\x00\x00"
)

// UTF16Len returns how many bytes come before the first zero code unit, or
// those of all whole units if there is none.
func UTF16Len[T string | []byte](data T) int {
	n := 0
	for n+1 < len(data) && data[n]|data[n+1] != 0 {
		n += 2
	}
	return n
}

// IsWholeUTF16 reports whether raw would be read back in full.
func IsWholeUTF16(raw string) bool { return UTF16Len(raw) == len(raw) }
