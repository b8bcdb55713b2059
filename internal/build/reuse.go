package build

import (
	"io"
	"io/fs"
	"path/filepath"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/splice"
	"github.com/vnkit/vnkit/internal/project"
)

// openMemo salts the store with all that every step depends on. The game's
// files are among that, through vnkit.lock and what that leaves unverified.
func (b *builder) openMemo() *memo.Store {
	var settings []string
	for _, name := range b.project.SettingsFiles(b.tag) {
		if name == project.LettersName(b.tag) {
			continue // A build writes it, so the steps that need the codes have those in their keys.
		}

		hash, _ := digest.File(b.t.Quiet(), b.project.Path(name))
		settings = append(settings, name, hash)
		if hash != "" {
			continue
		}

		// A setting with no hash may be a folder, such as that of a font's members.
		_ = filepath.WalkDir(b.project.Path(name), func(path string, _ fs.DirEntry, _ error) error {
			member, _ := digest.File(b.t.Quiet(), path)
			settings = append(settings, path, member)
			return nil
		})
	}

	b.unverified = b.project.Unverified(b.game.Folder)
	return memo.Open(b.project.LocalPath("steps/"+b.tag), settings, b.unverified, b.Pseudo, b.Options.Drafts)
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
	result, _, err := memo.DoUnless(k.b.memo, k.b.compressionKey(digest.Bytes(data)), otherCodec, func() (compressed, error) {
		encoded, err := encode(data)
		return compressed{codec, encoded}, err
	})
	return result.Data, err
}
