package nexasbin_test

import (
	"fmt"
	"log"

	"github.com/vnkit/vnkit/format/nexasbin"
)

// A constant may take any length, since code refers to it by index.
func Example() {
	script := &nexasbin.Script{Layout: nexasbin.Standard}
	script.Main.Constants = []string{"Hi"}
	data, err := script.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}

	script, err = nexasbin.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	script.Main.Constants[0] += " there"
	edited, err := script.MarshalBinary()
	fmt.Println(script.Main.Constants[0], len(data), len(edited), err)
	// Output: Hi there 27 33 <nil>
}
