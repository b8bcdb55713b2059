package sample

import (
	"encoding/binary"
	"maps"
	"path"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Scene writes a script of Danganronpa 1.
type Scene struct {
	code    []lin.Instruction
	strings []lin.String
}

// Op appends an instruction.
func (s *Scene) Op(op byte, args ...byte) *Scene {
	s.code = append(s.code, lin.Instruction{Op: op, Args: args})
	return s
}

func (s *Scene) show(text string) *Scene {
	const waitFrame = 0x3B
	s.Op(lin.OpShow, binary.BigEndian.AppendUint16(nil, uint16(len(s.strings)))...)
	s.strings = append(s.strings, lin.String{Text: must(charset.UTF16.Encode(text))})
	for range strings.Count(text, "\n") {
		s.Op(waitFrame)
	}
	return s
}

// Say appends a line, and the wait for the player.
func (s *Scene) Say(speaker byte, text string) *Scene {
	return s.Op(lin.OpSpeaker, speaker).show(text).Op(0x3A)
}

// Choose appends a menu.
func (s *Scene) Choose(options ...string) *Scene {
	const choice, closeMenu = 0x2B, 255
	for i, option := range options {
		s.Op(choice, byte(i+1)).show(option)
	}
	return s.Op(choice, closeMenu)
}

// Bytes returns the script.
func (s *Scene) Bytes() []byte {
	count := lin.Instruction{Op: lin.OpCount, Args: binary.LittleEndian.AppendUint16(nil, uint16(len(s.strings)))}
	code := lin.Encode(append(append([]lin.Instruction{count}, s.code...), lin.Instruction{Op: lin.OpEnd}))
	return marshal(&lin.Script{Code: padded(code, 4), HasTable: len(s.strings) > 0, Strings: s.strings})
}

func padded(data []byte, alignment int) []byte {
	return append(data, make([]byte, -len(data)&(alignment-1))...)
}

// PAK returns a container whose members are aligned to 16 bytes.
func PAK(members ...[]byte) []byte {
	out := padded(make([]byte, 4+4*len(members)), 16)
	binio.AppendInt32(out[:0], int32(len(members)))
	for i, member := range members {
		binio.AppendInt32(out[:4+4*i], int32(len(out)))
		out = padded(append(out, member...), 16)
	}
	return out
}

// TextPAK returns a container of strings, with the end offset of the games' own.
func TextPAK(texts ...string) []byte {
	head, body := binio.AppendInt32(nil, int32(len(texts))), []byte(nil)
	for _, text := range texts {
		head = binio.AppendInt32(head, int32(8+4*len(texts)+len(body)))
		body = padded(append(body, charset.UTF16Mark+must(charset.UTF16.Encode(text))+charset.UTF16End...), 4)
	}
	return append(binio.AppendInt32(head, int32(8+4*len(texts)+len(body))), body...)
}

// Danganronpa returns a small game in the formats of Danganronpa 1.
func Danganronpa() Game { return danganronpa(Files{}) }

func danganronpa(files Files) Game {
	const headmaster, narrator, stranger, nobody = 19, 23, 30, 31
	library := new(Scene).
		Say(narrator, "The library is colder than it was\nthis morning.\n").
		Say(stranger, "Someone has moved the <CLT 3>brass key<CLT>.\n").
		Say(headmaster, "<CLT 4>I should look behind the clock.\n<CLT>").
		Choose("Look\n", "Leave\n")

	roof := new(Scene).Say(nobody, "Press %CTRL_MAP% to open the map.\n")
	maps.Copy(files, Files{
		"Dr1/data/us/credits.txt":               []byte("A small game, made for the vnkit demo.\n"),
		"Dr1/data/us/script/e01_001_000.lin":    library.Bytes(),
		"Dr1/data/us/script/script_pak_e02.pak": PAK(roof.Bytes(), new(Scene).Bytes()),
		"Dr1/data/us/script/04_ItemName.pak":    TextPAK("Brass Key", "", "Pocket Watch"),
	})

	return Game{
		"dr1_data_us.wad":          WAD(files),
		"dr1_data_keyboard_us.wad": WAD(Files{"Dr1/data/us/script/00_System.pak": TextPAK("Press any key")}),
	}
}

// TexturePath is that of the texture in DanganronpaWithPictures, with no extension.
const TexturePath = "Dr1/data/us/cg/name_plates.pak/0000"

// DanganronpaWithPictures is Danganronpa with a font and a texture.
func DanganronpaWithPictures() Game {
	return danganronpa(Files{"Dr1/data/us/font/font.pak": FontPAK(), path.Dir(TexturePath): PAK(Texture())})
}
