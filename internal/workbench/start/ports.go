package start

import (
	"os"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/userconfig"
)

const (
	portsName = "ports.txt"
	mostPorts = 8
)

// UsualPorts lists the ports that the workbench has had, the oldest first. A browser
// keeps its storage by port, so a page finds rescued text only on the same one.
func UsualPorts() (ports []int) {
	path, _ := userconfig.Path(portsName)
	data, _ := os.ReadFile(path) // Without the list, any port will do.
	for field := range strings.FieldsSeq(string(data)) {
		if port, err := strconv.ParseUint(field, 10, 16); err == nil {
			ports = append(ports, int(port))
		}
	}
	return ports
}

// RememberPort adds a port to the usual ones.
func RememberPort(port int) error {
	path, err := userconfig.Path(portsName)
	if err != nil {
		return err
	}

	ports := append(UsualPorts(), port)
	var text string
	for _, port := range ports[max(len(ports)-mostPorts, 0):] {
		text += strconv.Itoa(port) + "\n"
	}
	return safefile.WriteBytes(path, []byte(text))
}
