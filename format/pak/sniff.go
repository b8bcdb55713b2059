package pak

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
)

const (
	sniffSize     = 32
	textExtension = ".txt"
)

var magics = []struct{ start, extension string }{
	{charset.UTF16Mark, textExtension},
	{"tFpS", ".glyphs"},
	{"LLFS", ".sfl"},
	{"OMG.00.1PSP", ".gmo"},
	{"MIG.00.1PSP", ".gim"},
	{"GXT\x00", ".gxt"},
	{"SHTX", ".btx"},
	{"DDS1", ".dds"},
	{"\x89PNG", ".png"},
	{"RIFF", ".wav"},
	{"OggS", ".ogg"},
	{"VAGp", ".vag"},
	{"AFS2", ".awb"},
	{"BM", ".bmp"},
}

// guessExtension names a member by its start. A wrong guess changes no byte.
func guessExtension(start []byte, source io.ReaderAt, member *format.File) (string, error) {
	for _, magic := range magics {
		if bytes.HasPrefix(start, []byte(magic.start)) {
			return magic.extension, nil
		}
	}

	if isScript(start) {
		return ".lin", nil
	}
	if isTexture(start) {
		return ".tga", nil
	}
	if !readHead(start).fits(member.Size) {
		return ".raw", nil
	}

	_, err := readTable(binio.NewSection(source, member.Offset, member.Size), member.Size)
	if _, ofContent := errors.AsType[*format.Error](err); ofContent {
		return ".raw", nil
	}
	return ".pak", err
}

func isTexture(h []byte) bool {
	return len(h) >= 18 && h[1] <= 1 && slices.Contains([]byte{1, 2, 3, 9, 10, 11}, h[2]) &&
		slices.Contains([]byte{8, 16, 24, 32}, h[16]) && h[12]|h[13] != 0 && h[14]|h[15] != 0
}
