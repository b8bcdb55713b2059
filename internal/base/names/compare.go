package names

import (
	"cmp"
	"strings"
)

// Compare orders paths as a file manager does: ASCII case is ignored, numbers
// go by value, and a folder stays together.
func Compare(a, b string) int {
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		if isDigit(a[i]) && isDigit(b[j]) {
			var x, y string
			x, i = number(a, i)
			y, j = number(b, j)
			if order := cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y)); order != 0 {
				return order
			}
			continue
		}

		if order := cmp.Compare(rank(a[i]), rank(b[j])); order != 0 {
			return order
		}
		i, j = i+1, j+1
	}
	return cmp.Or(cmp.Compare(len(a)-i, len(b)-j), strings.Compare(a, b))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// number returns the digits from start on, without leading zeros, and their end.
func number(s string, start int) (digits string, end int) {
	for end = start; end < len(s) && isDigit(s[end]); end++ {
		if s[end] == '0' && start == end {
			start++
		}
	}
	return s[start:end], end
}

// rank puts the slash before all else, which keeps a folder together.
func rank(c byte) int {
	switch {
	case c == '/':
		return -1
	case 'A' <= c && c <= 'Z':
		return int(c) + 'a' - 'A'
	}
	return int(c)
}
