package lzss

import (
	"bytes"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// ringDecode is the format taken literally. It returns less than size bytes
// when src ends early.
func ringDecode(src []byte, size int, fill byte) (out []byte) {
	ring := bytes.Repeat([]byte{fill}, 4096)
	emit := func(b byte) {
		ring[(0xFEE+len(out))%4096] = b
		out = append(out, b)
	}

	for len(src) > 0 {
		flags := src[0]
		src = src[1:]
		for bit := 0; bit < 8 && len(src) > 0; bit++ {
			if flags>>bit&1 == 1 {
				emit(src[0])
				src = src[1:]
				continue
			}
			if len(src) == 1 {
				src = nil
				break
			}

			for i := range int(src[1]&15) + 3 {
				emit(ring[(int(src[0])+int(src[1]>>4)*256+i)%4096])
			}
			src = src[2:]
		}
	}
	return out[:min(size, len(out))]
}

func checkDecode(t *testing.T, src []byte, size int) {
	t.Helper()
	want := ringDecode(src, size, 0)
	got, err := Decode(src, size)
	if (err == nil) != (len(want) == size) || err == nil && !bytes.Equal(got, want) {
		t.Fatalf("Decode(%d bytes, %d) differs from the reference; error: %v", len(src), size, err)
	}
}

// checkEncode reads with a ring of another fill, which must never show.
func checkEncode(t *testing.T, data []byte) {
	t.Helper()
	for _, best := range []bool{false, true} {
		packed := Encode(data, best)
		if !bytes.Equal(ringDecode(packed, math.MaxInt, 0xA5), data) {
			t.Fatalf("Encode(%d bytes, %v) does not decode to its input", len(data), best)
		}
		checkDecode(t, packed, len(data))
	}
}

// repetitive mixes bytes of a small alphabet with near and far repeats.
func repetitive(rng *rand.Rand, size int) (data []byte) {
	alphabet := 1 << rng.IntN(9)
	for len(data) < size {
		data = append(data, byte(rng.IntN(alphabet)))
		if rng.IntN(3) == 0 {
			distance := 1 + rng.IntN(min(len(data), 1<<rng.IntN(14)))
			for range rng.IntN(30) {
				data = append(data, data[len(data)-distance])
			}
		}
	}
	return data[:size]
}

func TestExamples(t *testing.T) {
	for _, c := range []struct{ name, stored, want string }{
		{"overlapping copy", "03 41 42 EE F3", "ABABABAB"},
		{"initial fill", "02 00 01 58", "\x00\x00\x00\x00X"},
		{"stop inside a copy", "03 41 42 EE F3", "ABABA"},
		{"spare input", "FF 41 42 43", "A"},
		{"empty", "", ""},
	} {
		got, err := Decode(testkit.Hex(c.stored), len(c.want))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
	if got := Encode([]byte("ABABABAB"), false); !bytes.Equal(got, testkit.Hex("03 41 42 EE F3")) {
		t.Errorf("ABABABAB is coded as % X", got)
	}
}

func TestDecodeErrors(t *testing.T) {
	src := testkit.Hex("03 41 42 EE F3")
	_, err := Decode(src, 11)
	testkit.WantError(t, err, "ends early", "3 of 11 bytes")
	_, err = Decode(src[:4], 8)
	testkit.WantError(t, err, "ends early", "6 of 8 bytes")
	for _, size := range []int{-1, 37, math.MaxInt} {
		_, err = Decode(src, size)
		testkit.WantError(t, err, "5 bytes", "cannot unpack")
	}
}

func TestSizeGuardAdmitsTheDensestStreams(t *testing.T) {
	group := append([]byte{0}, bytes.Repeat([]byte{0x0F}, 16)...)
	dense := bytes.Repeat(group, 4)
	for n := range len(dense) + 1 {
		checkDecode(t, dense[:n], len(ringDecode(dense[:n], math.MaxInt, 0)))
	}
}

func TestDecodeRandomStreams(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		src := make([]byte, rng.IntN(1<<rng.IntN(14)))
		for i := range src {
			src[i] = byte(rng.Uint32())
		}
		full := len(ringDecode(src, math.MaxInt, 0))
		for _, size := range []int{rng.IntN(full + 1), full, full + 1} {
			checkDecode(t, src, size)
		}
	}
}

func TestEncodeRandomData(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		checkEncode(t, repetitive(rng, rng.IntN(1<<rng.IntN(15))))
	}
	checkEncode(t, repetitive(rng, 200_000)) // the finder's positions wrap around
}

// fewestBytes tries every match at every position.
func fewestBytes(data []byte) int {
	cost := make([]int, len(data)+1)
	for pos := len(data) - 1; pos >= 0; pos-- {
		cost[pos] = 9 + cost[pos+1]
		for from := max(0, pos-maxDistance); from < pos; from++ {
			for n := 0; n < 18 && pos+n < len(data) && data[from+n] == data[pos+n]; n++ {
				if n >= 2 {
					cost[pos] = min(cost[pos], 17+cost[pos+n+1])
				}
			}
		}
	}
	return (cost[0] + 7) / 8
}

func TestBestIsOptimal(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		data := repetitive(rng, rng.IntN(1<<rng.IntN(14)))
		if got, want := len(Encode(data, true)), fewestBytes(data); got != want {
			t.Errorf("%d bytes are packed to %d; the optimum is %d", len(data), got, want)
		}
	}
}

func TestEncodeIsDeterministicAcrossGoroutines(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var wg sync.WaitGroup
	for i := range 16 {
		data, best := repetitive(rng, rng.IntN(20_000)), i%2 == 0
		want := Encode(data, best)
		wg.Go(func() {
			for range 4 {
				if !bytes.Equal(Encode(data, best), want) {
					t.Errorf("input %d gave two results", i)
				}
			}
		})
	}
	wg.Wait()
}

func FuzzCodec(f *testing.F) {
	f.Add(testkit.Hex("03 41 42 EE F3"), uint16(8))
	f.Add(bytes.Repeat(testkit.Hex("02 00 01 58"), 40), uint16(400))
	f.Fuzz(func(t *testing.T, data []byte, size uint16) {
		checkDecode(t, data, int(size))
		checkEncode(t, data)
	})
}
