package testkit

import (
	"encoding/binary"
)

// PAK spells out a PAK with no padding, without the help of package pak.
func PAK(members ...string) string {
	table := binary.LittleEndian.AppendUint32(nil, uint32(len(members)))
	data := ""
	for _, member := range members {
		table = binary.LittleEndian.AppendUint32(table, uint32(4+4*len(members)+len(data)))
		data += member
	}
	return string(table) + data
}
