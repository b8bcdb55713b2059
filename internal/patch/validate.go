package patch

import (
	"errors"
	"maps"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

var (
	sha256Digits = regexp.MustCompile(`^[0-9a-f]{64}$`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
	shortAlias   = regexp.MustCompile(`^[^.]{0,6}~[0-9]+(\.[^.]{1,3})?$`)
)

// A validator gathers what is wrong with a manifest.
type validator struct {
	errs      []error
	originals map[string]bool // the files that a recipe may read
	deltas    int64           // the size of that member
	format    int
	decoded   int64 // what the pieces so far make
}

// require notes a fault unless ok. It returns ok, so that a check which
// depends on this one can be skipped.
func (v *validator) require(ok bool, message string, args ...any) bool {
	if !ok && len(v.errs) < limits.Reported {
		v.errs = append(v.errs, fault.Unsupported(message, args...))
	}
	return ok
}

func (m *Manifest) validate(deltas int64) error {
	v := &validator{originals: map[string]bool{}, deltas: deltas, format: m.Format}
	v.labels(m)
	v.require(len(m.Files) > 0, "the patch changes no file")
	if !v.require(len(m.Files)+len(m.Needs) <= limits.PatchFiles, "the patch names more than the limit of %d files", limits.PatchFiles) {
		return errors.Join(v.errs...)
	}

	var paths []string
	for _, need := range m.Needs {
		paths = append(paths, need.Path)
		v.originals[need.Path] = true
		v.hash(need.Path, need.Hash, m.Format == 1)
	}

	for _, f := range m.Files {
		paths = append(paths, f.Path)
		v.hash(f.Path, f.After, m.Format == 1 || f.Recipe.Edit == nil)
		if f.Before != nil {
			v.hash(f.Path, *f.Before, m.Format == 1 || f.Recipe.Edit == nil || f.Recipe.Edit.isNew())
			v.originals[f.Path] = true
		}
	}
	v.paths(paths)

	var written int64
	for _, f := range m.Files {
		written += f.After.Size
		v.require(f.Content == "" || sha256Digits.MatchString(f.Content) && f.Recipe.Edit != nil, "%q has a wrong digest of its content", f.Path)
		v.require(f.Built >= 0 && f.Built <= largestBuild(f.After.Size), "%q would be built far larger than its stated size", f.Path)
		v.recipe(f.Path, f.Recipe, f.After.Size, f.Before != nil, 0)
		v.require(!f.Optional || f.Before != nil, "%q is new, and so cannot be optional", f.Path)
		if m.Format > 1 && len(v.errs) == 0 {
			v.stackable(f)
		}
	}
	v.require(max(written, v.decoded) <= limits.PatchOutput, "the patch makes more than the limit of %d GiB", limits.PatchOutput>>30)
	return errors.Join(v.errs...)
}

func (v *validator) labels(m *Manifest) {
	v.presentation(m.Presentation)
	v.require(strings.TrimSpace(m.Name) != "", "the patch needs a name")
	for _, label := range []struct{ field, text string }{{"name", m.Name}, {"version", m.Version}, {"game", m.Game}} {
		if v.require(len(label.text) <= limits.PatchLabel, "the patch's %s is longer than the limit of %d bytes", label.field, limits.PatchLabel) {
			v.require(plainText(label.text), "the patch's %s, %q, has a control character or is not UTF-8", label.field, label.text)
		}
	}
}

func plainText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
	})
}

func (v *validator) hash(path string, h Hash, whole bool) {
	v.require(sha256Digits.MatchString(h.SHA256) || !whole && h.SHA256 == "", "%q has no valid SHA-256", path)
	v.require(h.Size >= 0 && h.Size <= limits.PatchOutput, "the size of %q is negative or past the limit of %d GiB", path, limits.PatchOutput>>30)
}

func (v *validator) paths(paths []string) {
	taken := map[string]bool{}
	for _, path := range paths {
		objection := objectionTo(path)
		if v.require(objection == "", "a patch cannot hold the path %.200q: %s", path, objection) {
			v.require(!taken[names.Fold(path)], "%q is named twice, or differs from another path only in letter case", path)
			taken[names.Fold(path)] = true
		}
	}
	if len(v.errs) > 0 {
		return
	}

	for _, path := range paths {
		for folder := names.Parent(names.Fold(path)); folder != ""; folder = names.Parent(folder) {
			v.require(!taken[folder], "the folder of %q is named as a file too", path)
		}
	}
}

// objectionTo says why a path is not safe on every system, or returns "".
func objectionTo(path string) string {
	switch {
	case len(path) > limits.NameBytes || strings.Count(path, "/") > limits.PathDepth:
		return "it is past the limit of length or depth"
	case !plainText(path) || strings.ContainsFunc(path, func(r rune) bool { return unicode.Is(unicode.Cf, r) }):
		return "it has an invisible character or is not UTF-8"
	case strings.ContainsAny(path, `\:*?"<>|`):
		return `Windows allows none of \ : * ? " < > | in a name`
	}

	for part := range strings.SplitSeq(path, "/") {
		switch {
		case part == "" || part == "." || part == "..":
			return "it must lead straight down from the game's folder"
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return "Windows drops a dot or space at the end of a name"
		case deviceName.MatchString(part):
			return "Windows keeps that name for a device"
		case strings.Contains(part, "~") && shortAlias.MatchString(part):
			return "Windows may take it for the short name of another file"
		case isOwnName(part):
			return "names that start with .vnkit are vnkit's own"
		}
	}
	return ""
}

func isOwnName(name string) bool { return strings.HasPrefix(names.Fold(name), ".vnkit") }

// fits reports whether a piece keeps within the deltas and the limits.
func (p piece) fits(deltas int64) bool {
	if p.Size <= 0 || !p.Base.within(limits.PatchOutput) || !p.Delta.within(deltas) {
		return false
	}
	if p.Delta[1] == 0 {
		return p.Base[1] == p.Size
	}

	// Content that does not compress grows only a little in its frame.
	return max(p.Size, p.Base[1]) <= limits.PatchPiece && p.Delta[1] <= p.Size+p.Size/64+1024
}

// recipe checks that r makes size bytes, and reads only what the manifest vouches for.
func (v *validator) recipe(path string, r recipe, size int64, hasBase bool, depth int) {
	sound := func(ok bool, problem string) bool { return v.require(ok, "the recipe for %.200q %s", path, problem) }
	if !sound(depth <= limits.Nesting && size >= 0 && size <= limits.PatchOutput, "is past the limit of nesting or size") {
		return
	}
	if r.From != nil {
		hasBase = true
		sound(v.originals[r.From.File], "reads a file that the manifest gives no hash for")
		sound(r.From.Entry == nil || *r.From.Entry >= 0, "reads a negative entry")
	}

	if r.Edit == nil {
		for _, p := range r.Pieces {
			if !sound(p.Size <= size && p.fits(v.deltas) && (hasBase || p.Base[1] == 0), "has a piece that is out of bounds") {
				return
			}
			size -= p.Size
			v.decoded += p.Size
		}
		sound(size == 0, "does not add up to its size")
		return
	}

	e := r.Edit
	sound(len(r.Pieces) == 0, "has both pieces and an edit")
	if e.isNew() {
		sound(depth == 0 && len(e.Replace)+len(e.Delete)+len(e.Remove) == 0, "can only add to a new archive, and only at the top")
	} else {
		sound(hasBase, "edits an archive that it does not name")
	}

	touched := map[int]bool{}
	touch := func(index int) {
		sound(index >= 0 && index < limits.Entries && !touched[index], "names an entry twice, or one that cannot exist")
		touched[index] = true
	}

	for _, index := range e.Delete {
		touch(index)
	}
	sound(v.format == 1 && len(e.Remove) == 0 || v.format > 1 && len(e.Delete) == 0, "removes entries in the way of another format")

	for _, replaced := range e.Replace {
		if v.format == 1 || depth > 0 || vfs.KindOf(path).Numbered {
			touch(replaced.Index)
		}
		v.recipe(path, replaced.recipe, replaced.Size, true, depth+1)
	}

	for _, added := range e.Add {
		sound(len(added.rawName()) <= limits.NameBytes, "adds an entry whose name is past the limit")
		v.recipe(path, added.recipe, added.Size, false, depth+1)
	}
}

// largestBuild bounds an archive of format 1 that took size bytes from its author's packer.
func largestBuild(size int64) int64 { return size + size/2 + 1<<20 }

// stackable checks what format 2 adds to a sound recipe: that it falls into
// changes, each with its own place and its own hashes.
func (v *validator) stackable(f File) {
	sound := func(ok bool, problem string) { v.require(ok, "the recipe for %.200q %s", f.Path, problem) }
	sound(f.Content == "" && f.Built == 0, "has fields of format 1")
	if !f.byEntries() {
		v.content(sound, *f.asEntry(), f.Before != nil)
		return
	}

	e := f.Recipe.Edit
	sound(f.Recipe.From == nil && (e.isNew() || len(e.Replace)+len(e.Remove)+len(e.Add) > 0), "edits nothing, or another archive")
	distinct := func(entries []entry, taken map[string]bool) {
		for _, e := range entries {
			sound(e.Name != "" && !taken[names.Fold(e.Name)], "names an entry twice, or one that cannot exist")
			taken[names.Fold(e.Name)] = true
		}
	}

	replaced := map[string]bool{}
	distinct(e.Replace, replaced)
	distinct(e.Remove, maps.Clone(replaced))
	distinct(e.Add, replaced)

	for _, removed := range e.Remove {
		bare := removed.From == nil && removed.Edit == nil && removed.After == "" && removed.Size == 0
		sound(bare && sha256Digits.MatchString(removed.Before), "lacks the SHA-256 of an entry that it removes")
	}
	for _, inner := range e.Replace {
		v.content(sound, inner, true)
	}
	for _, inner := range e.Add {
		v.content(sound, inner, false)
	}
}

// content checks a file, entry or member that is made from pieces or by editing a PAK.
func (v *validator) content(sound func(bool, string), e entry, replaces bool) {
	if e.From != nil {
		sound(!replaces && e.From.Entry == nil && sha256Digits.MatchString(e.From.SHA256), "names a base wrongly")
	}
	if e.Edit == nil {
		sound(sha256Digits.MatchString(e.After) && (!replaces || sha256Digits.MatchString(e.Before)), "lacks the SHA-256 of an entry")
		return
	}

	sound(!e.Edit.isNew() && len(e.Edit.Remove)+len(e.Edit.Add) == 0 && len(e.Edit.Replace) > 0, "can only replace the members of a PAK")
	for _, member := range e.Edit.Replace {
		v.content(sound, member, true)
	}
}
