package lin_test

import (
	"fmt"
	"log"

	"github.com/vnkit/vnkit/format/lin"
)

func Example() {
	code := lin.Encode([]lin.Instruction{{Op: lin.OpCount, Args: []byte{1, 0}}, {Op: lin.OpShow, Args: []byte{0, 0}}, {Op: lin.OpEnd}})
	file, err := (&lin.Script{Code: code, HasTable: true, Strings: []lin.String{{Text: "H\x00i\x00"}}}).MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}

	script, err := lin.Parse(file)
	if err != nil {
		log.Fatal(err)
	}
	instructions, _ := lin.Decode(script.Code, lin.DR1)
	fmt.Printf("%v %q\n", instructions, script.Strings[0].Text)
	// Output: [{0 [1 0]} {2 [0 0]} {26 []}] "H\x00i\x00"
}
