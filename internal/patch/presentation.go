package patch

import (
	"bytes"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Presentation is what the installer shows of a patch. All of it is optional.
type Presentation struct {
	// Notes is plain text, which may have several lines.
	Notes string `json:"notes,omitempty"`
	// Picture is a PNG or JPEG file.
	Picture []byte `json:"picture,omitempty"`
	// Words holds the installer's own words in the players' language, by key.
	// Language is the BCP 47 tag of that.
	Words    map[string]string `json:"words,omitempty"`
	Language string            `json:"language,omitempty"`
}

// PictureType returns the media type of the picture, or "" if there is none.
func (p Presentation) PictureType() string {
	switch {
	case bytes.HasPrefix(p.Picture, []byte("\x89PNG\r\n\x1a\n")):
		return "image/png"
	case bytes.HasPrefix(p.Picture, []byte("\xff\xd8\xff")):
		return "image/jpeg"
	}
	return ""
}

func (v *validator) presentation(p Presentation) {
	v.require(len(p.Picture) == 0 || p.PictureType() != "", "the patch's picture is neither a PNG nor a JPEG file")
	v.require(len(p.Picture) <= limits.PatchPicture, "the patch's picture is larger than the limit of %d MiB", limits.PatchPicture>>20)
	v.require(len(p.Language) <= limits.PatchLabel && plainText(p.Language), "the patch's language is no language tag")
	v.require(len(p.Notes) <= limits.PatchProse, "the patch's notes are longer than the limit of %d KiB", limits.PatchProse>>10)
	v.require(plainLines(p.Notes), "the patch's notes have a control character or are not UTF-8")

	size, plain := 0, true
	for key, text := range p.Words {
		size += len(key) + len(text)
		plain = plain && plainText(key) && plainLines(text)
	}
	v.require(size <= limits.PatchProse, "the installer's words are longer than the limit of %d KiB", limits.PatchProse>>10)
	v.require(plain, "the installer's words have a control character or are not UTF-8")
}

// layoutCharacters are those that prose needs. The two marks serve right-to-left scripts.
var layoutCharacters = strings.NewReplacer("\r\n", "", "\n", "", "\t", "", "\u200e", "", "\u200f", "")

func plainLines(text string) bool { return plainText(layoutCharacters.Replace(text)) }
