package build

import (
	"io"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/splice"
)

// openMemo salts what is kept with all that every step depends on. The game's
// files are among that, through vnkit.lock and what that leaves unverified.
func (b *builder) openMemo() {
	b.unverified = b.project.Unverified(b.game.Folder)
	salt := memo.Key(b.settingsKey, b.unverified, b.Pseudo, b.Options.Drafts)

	b.memo = memo.Open(b.project.LocalPath("steps/"+b.tag), salt)
	b.groups = memo.OpenTable[groupResult](b.project.StepsDir(b.tag, "scripts"), salt)
}

// keepingCompression lets an archive take content as an earlier build compressed it.
func (b *builder) keepingCompression(content *format.File) *format.File {
	if b.game.Profile.PAC.Compression == "" {
		return content
	}
	return &format.File{Name: content.Name, Size: content.Size, Open: func() (io.ReadCloser, error) {
		opened, err := content.Open()
		return keeper{opened, b}, err
	}}
}

func (b *builder) compressionKey(hash string) string { return memo.Key("compressed", hash, b.Best) }

// A keeper is open content that remembers its compressed form between builds.
type keeper struct {
	io.ReadCloser
	b *builder
}

var _ splice.Keeper = keeper{}

func (k keeper) Encoded(codec string, data []byte, encode func([]byte) ([]byte, error)) ([]byte, error) {
	type compressed struct {
		Codec string
		Data  []byte
	}

	otherCodec := func(earlier compressed) bool { return earlier.Codec != codec }
	result, err := memo.DoUnless(k.b.memo, k.b.compressionKey(digest.Bytes(data)), otherCodec, func() (compressed, error) {
		encoded, err := encode(data)
		return compressed{codec, encoded}, err
	})
	return result.Data, err
}
