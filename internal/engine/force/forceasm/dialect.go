// Package forceasm is the listing of Baldr Force's scripts. Their strings lie
// in the code, so most of the work is to keep jumps true, or to refuse an edit
// that would move code while the jumps are unknown.
package forceasm

import "github.com/vnkit/vnkit/internal/engine/vnasm"

// Dialect writes and reads the listing of a *forcebin.Script.
var Dialect = vnasm.Dialect{
	Format:      "forcebin",
	Write:       write,
	NewBuilder:  newBuilder,
	Annotations: true,
	Keywords:    []string{"push", "call"},

	WriteSource: writeSource,
	// The words of the blocks are no keywords, since their brace marks them.
	SourceKeywords: []string{},
}
