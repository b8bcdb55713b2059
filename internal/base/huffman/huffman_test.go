package huffman

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// The reference works on text, with a '0' or a '1' for each bit.
func toDigits(data []byte) string {
	var digits []byte
	for _, b := range data {
		for shift := 7; shift >= 0; shift-- {
			digits = append(digits, '0'+b>>shift&1)
		}
	}
	return string(digits)
}

func fromDigits(digits string) []byte {
	data := make([]byte, (len(digits)+7)/8)
	for i := range len(digits) {
		data[i/8] |= (digits[i] - '0') << (7 - i%8)
	}
	return data
}

// naiveTree returns the values by code, or nil for a tree that is cut or too big.
func naiveTree(digits string) (values map[string]byte, rest string) {
	values = map[string]byte{}
	for open, branches := []string{""}, 0; len(open) > 0; {
		path := open[len(open)-1]
		open = open[:len(open)-1]
		switch {
		case strings.HasPrefix(digits, "1") && branches < 255:
			open, digits = append(open, path+"1", path+"0"), digits[1:]
			branches++
		case strings.HasPrefix(digits, "0") && len(digits) >= 9:
			values[path], digits = fromDigits(digits[1:9])[0], digits[9:]
		default:
			return nil, ""
		}
	}
	return values, digits
}

// naiveDecode returns less than size bytes when src is bad or ends early.
func naiveDecode(src []byte, size int) (out []byte) {
	values, digits := naiveTree(toDigits(src))
	for n := 0; len(out) < size && n <= len(digits); n++ {
		if value, ok := values[digits[:n]]; ok {
			out, digits, n = append(out, value), digits[n:], -1
		}
	}
	return out
}

func checkDecode(t *testing.T, src []byte, size int) {
	t.Helper()
	want := naiveDecode(src, size)
	if got, err := Decode(src, size); !bytes.Equal(got, want) || (err == nil) != (len(want) == size) {
		t.Fatalf("got %d of %d bytes and error %v, unlike the reference's %d", len(got), size, err, len(want))
	}
}

func checkEncode(t *testing.T, data []byte) {
	t.Helper()
	packed := Encode(data)
	if !bytes.Equal(naiveDecode(packed, len(data)), data) {
		t.Fatalf("Encode(%d bytes) does not decode to its input", len(data))
	}

	checkDecode(t, packed, len(data))
	occurs := map[byte]bool{}
	for _, value := range data {
		occurs[value] = true
	}

	if leaves, _ := naiveTree(toDigits(packed)); len(leaves) != max(len(occurs), 2) {
		t.Fatalf("%d leaves for %d values", len(leaves), len(occurs))
	}
}

func TestExamples(t *testing.T) {
	for _, c := range []struct{ name, stored, want string }{
		{"three leaves", "90 64 22 19 30", "AABAC"},
		{"spare input", "90 64 22 19 30 FF", "AAB"},
		{"one leaf", "20 80", strings.Repeat("A", 100)},
		{"empty, without a tree", "", ""},
	} {
		got, err := Decode(testkit.Hex(c.stored), len(c.want))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
	if got := Encode([]byte("AABAC")); len(got) != 5 {
		t.Errorf("AABAC is coded as % X; want 5 bytes", got)
	}
}

func TestDecodeErrors(t *testing.T) {
	src := testkit.Hex("90 64 22 19 30")
	for _, c := range []struct {
		src              []byte
		size             int
		rescued, message string
	}{
		{src[:4], 5, "AA", "ends early: 3 of 5 bytes are missing"},
		{src[:2], 5, "", "ends early: 5 of 5 bytes are missing"},
		{src, math.MaxInt, "AABACAAAA", "ends early"}, // the padding reads as codes
		{src, -1, "", "cannot unpack to -1 bytes"},
		{bytes.Repeat([]byte{0xFF}, 32), 1, "", "more than 255 branches"},
	} {
		got, err := Decode(c.src, c.size)
		testkit.WantError(t, err, c.message)
		if string(got) != c.rescued {
			t.Errorf("%v: rescued %q; want %q", err, got, c.rescued)
		}
	}
}

func TestDeepestTree(t *testing.T) {
	var tree, codes string
	var want []byte
	for value := range 255 {
		tree += fmt.Sprintf("10%08b", value)
		codes += strings.Repeat("1", value) + "0"
		want = append(want, byte(value))
	}

	src := fromDigits(tree + "011111111" + codes + strings.Repeat("1", 255))
	got, err := Decode(src, 256)
	if err != nil || !bytes.Equal(got, append(want, 255)) {
		t.Fatalf("got % X, %v", got, err)
	}

	for cut := 0; cut < len(src); cut += 97 {
		checkDecode(t, src[:cut], 256)
	}
}

func randomTree(rng *rand.Rand, leaves int) string {
	if leaves == 1 {
		return fmt.Sprintf("0%08b", rng.IntN(256))
	}
	left := 1 + rng.IntN(leaves-1)
	return "1" + randomTree(rng, left) + randomTree(rng, leaves-left)
}

func TestDecodeRandomStreams(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		src := fromDigits(randomTree(rng, 1+rng.IntN(1<<rng.IntN(10))))
		for range rng.IntN(1 << rng.IntN(15)) {
			src = append(src, byte(rng.Uint32()))
		}
		checkDecode(t, src, rng.IntN(6*len(src)))
	}
}

func TestEncodeRandomData(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		data, spread := make([]byte, rng.IntN(1<<rng.IntN(16))), 1<<rng.IntN(12)
		for i := range data {
			data[i] = byte(rng.ExpFloat64() * float64(spread) / 16)
		}
		checkEncode(t, data)
	}
}

// Fibonacci counts give the deepest tree for their total.
func TestEncodeLongCodes(t *testing.T) {
	var data []byte
	for value, count, next := byte(0), 1, 2; value < 22; value, count, next = value+1, next, count+next {
		data = append(data, bytes.Repeat([]byte{value}, count)...)
	}
	checkEncode(t, data)
}

func FuzzCodec(f *testing.F) {
	f.Add(testkit.Hex("90 64 22 19 30"), uint16(5))
	f.Add(Encode(bytes.Repeat([]byte("abracadabra"), 20)), uint16(220))
	f.Fuzz(func(t *testing.T, data []byte, size uint16) {
		checkDecode(t, data, int(size))
		checkEncode(t, data)
	})
}
