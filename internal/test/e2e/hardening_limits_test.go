//go:build linux && !race

package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func littleWords(values ...int) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return out
}

// sharingPAC has count entries that all claim to unpack from data to size bytes.
func sharingPAC(c pac.Compression, extension string, count, size int, data []byte) []byte {
	out := append([]byte("PAC\x00"), littleWords(count, int(c))...)
	for i := range count {
		name := make([]byte, 64)
		copy(name, fmt.Sprint(i, extension))
		out = append(append(out, name...), littleWords(12+76*count, size, len(data))...)
	}
	return append(out, data...)
}

// sharingWAD has count entries of the same data.
func sharingWAD(name string, count int, data []byte) []byte {
	out := append([]byte("AGAR"), littleWords(1, 1, 0, count)...)
	for i := range count {
		name := fmt.Sprint(i, name)
		out = append(append(append(out, littleWords(len(name))...), name...), littleWords(len(data), 0, 0, 0)...)
	}
	return append(append(out, littleWords(0)...), data...)
}

// zstdZeros returns a frame of run-length blocks.
func zstdZeros(mebibytes int) []byte {
	return append(append(testkit.Hex("28b52ffd 00 38"), bytes.Repeat(testkit.Hex("020010 00"), 8*mebibytes)...), 1, 0, 0)
}

// zipBomb has parts that claim a terabyte each.
func zipBomb(t *testing.T, names ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range names {
		_, err := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: 1 << 40})
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	return out.Bytes()
}

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, parts ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(parts, 2) {
		part, err := w.CreateHeader(&zip.FileHeader{Name: pair[0]})
		testkit.Must(t, err)
		_, err = part.Write([]byte(pair[1]))
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	return out.Bytes()
}

func patchWith(t *testing.T, fields string) []byte {
	return zipOf(t, "manifest.json", `{"format":1,`+fields+"}", "deltas", "")
}

// widePAK has count members of no bytes.
func widePAK(count int) []byte {
	return append(littleWords(count), bytes.Repeat(littleWords(4+4*count), count)...)
}

func TestInputPastTheLimitsIsRefusedInAGibibyte(t *testing.T) {
	tm := newTeam(t, skyGame("one"))
	t.Chdir(folder(t, sample.Files{"a.tga": sample.Texture()}))
	const depth = 10_000
	deep := append(bytes.Repeat(littleWords(1, 16, 0, 0), depth), sample.TextPAK("a")...)
	header := append([]byte("IHDR"), testkit.Hex("0000ffff 0000ffff 0806000000")...)
	png := binary.BigEndian.AppendUint32(append(testkit.Hex("89504e470d0a1a0a 0000000d"), header...), crc32.ChecksumIEEE(header))
	const (
		reads   = "extract -R FILE -o out; verify FILE; text export FILE -o out.po; grep a FILE"
		opens   = "ls -R FILE; image export FILE -o out; " + reads
		starts  = "; init in out --lang fr"
		applies = "patch install FILE in"
		merges  = "-C PROJECT import FILE"
	)

	type input struct {
		name           string
		data           []byte
		size           int64 // to which a hole pads it
		want, commands string
	}

	inputs := []input{
		{"Script.pac", append([]byte("PAC\x00"), littleWords(limits.Entries+1, 0)...), 1 << 30, "limit", opens + starts},
		{"Script.pac", sharingPAC(pac.Zstd, ".bin", 1000, 255<<20, zstdZeros(255)), 0, "share their data", opens + starts},
		{"Script.pac", sharingPAC(pac.Zstd, ".bin", 1, 1000, zstdZeros(100_000)), 0, "holds more", reads + starts},
		{"dr1_data.wad", sharingWAD(".lin", 10_000, make([]byte, 1<<20)), 0, "share their data", opens + starts},
		{"Script.pac", sharingPAC(pac.Zstd, ".bin", 8, 30<<20, zstdZeros(30)), 0, "times their size", "grep a FILE" + starts},
		{"dr1_data.wad", sharingWAD(strings.Repeat("a", limits.NameBytes), 1, nil), 0, "limit", opens},
		{"dr1_data.wad", sharingWAD(strings.Repeat("/a", limits.PathDepth+1), 1, nil), 0, "limit", opens},
		{"dr1_data.wad", sharingWAD(".pak", 1, deep), 0, "nested deeper", opens + starts},
		{"a.bin", narration("a"), limits.Script + 1, "limit", "disasm FILE; text export FILE -o out.po"},
		{"a.tga", testkit.Hex("00000a 0000000000 00000000 ffff ffff 2008"), 100, "limit", "image export FILE -o out.png; verify FILE"},
		{"a.png", png, 0, "limit", "image import a.tga FILE -o out.tga"},
		{"a.png", png, limits.Whole + 1, "limit", "image import a.tga FILE -o out.tga"},
		{"a.po", nil, limits.TextFile + 1, "limit", merges},
		{"a.vnasm", nil, limits.TextFile + 1, "limit", "asm FILE -o out"},
		{"a.csv", []byte("id,source,target\n" + strings.Repeat(",", 3*limits.Items)), 0, "limit", merges},
		{"a.xlsx", zipBomb(t, "_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"), 0, "limit", merges},
		{"a.vnpatch", zipBomb(t, "manifest.json"), 0, "limit", applies},
		{"a.vnpatch", patchWith(t, `"files":[`+strings.Repeat("0,", limits.PatchValues)+"0]"), 0, "values", applies},
		{"a.vnpatch", patchWith(t, `"files":[`+strings.Repeat("{},", limits.PatchFiles)+"{}]"), 0, "limit of 100000 files", applies},
		{"a.vnpatch", patchWith(t, `"name":"`+strings.Repeat("a", limits.PatchLabel+1)+`"`), 0, "limit of 200 bytes", applies},
		{"a.vnpatch", patchWith(t, `"files":`+strings.Repeat("[", 1<<20)), 0, "depth", applies},
		{"a.xlsx", zipOf(t, "xl/workbook.xml", "", "xl/_rels/workbook.xml.rels", strings.Repeat("<a>", 1<<20)), 0, "nested deeper", merges},
		{"dr1_data.wad", sharingWAD(".pak", 2, widePAK(limits.Members/2+1)), 0, "members in all", "ls -R FILE; verify FILE"},
	}

	for _, c := range []pac.Compression{pac.LZSS, pac.Huffman, pac.Zlib, pac.Zstd} {
		inputs = append(inputs, input{"Script.pac", sharingPAC(c, ".bin", 1, 1<<31-1, zstdZeros(2048)), 0, "limit", reads + starts})
	}

	for i, in := range inputs {
		file := testkit.WriteFile(t, "in/"+in.name, in.data)
		testkit.Must(t, os.Truncate(file, max(in.size, int64(len(in.data)))))
		for line := range strings.SplitSeq(in.commands, ";") {
			args := strings.Fields(strings.ReplaceAll(line, "FILE", file))
			if args[1] == "PROJECT" {
				args[1] = tm.dir
			}

			command := limited(t, "-d 1048576", args...)
			out, _ := command.CombinedOutput()
			state := command.ProcessState
			if state.ExitCode() != 1 || !bytes.Contains(out, []byte(in.want)) {
				t.Errorf("input %d, %s: %v, and want %q:\n%.400s", i, args, state, in.want, out)
			}

			t.Logf("input %d, %s: %v of CPU", i, args, state.UserTime()+state.SystemTime())
			wantAbsent(t, "out")
			remove(t, "out")
		}
		remove(t, "in")
	}
}

func TestLargeEntriesWithinTheLimitsTakeTurnsInAGibibyte(t *testing.T) {
	const count, size = 5, limits.Decoded - 1
	oneLeaf := []byte{0x20, 0x80} // a Huffman tree that gives "A" from no bits at all
	data := append([]byte("PAC\x00"), littleWords(count, int(pac.Huffman))...)
	for i := range count {
		data = append(append(data, fmt.Sprintf("%-64s", fmt.Sprint(i, ".raw\x00"))...), littleWords(12+76*count+i*len(oneLeaf), size, len(oneLeaf))...)
	}

	file := testkit.WriteFile(t, t.TempDir()+"/a.pac", append(data, bytes.Repeat(oneLeaf, count)...))
	t.Setenv("GOMAXPROCS", "8")
	for _, args := range [][]string{{"verify", file}, {"diff", file, file}} {
		if out, err := limited(t, "-d 1048576", args...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%.400s", args[0], err, out)
		}
	}
}
