package task

import (
	"fmt"
	"strings"
)

// FirstFew joins the start of a list for a message, and counts the rest.
func FirstFew(items []string) string {
	const listed = 10
	if len(items) > listed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:listed], ", "), len(items)-listed)
	}
	return strings.Join(items, ", ")
}
