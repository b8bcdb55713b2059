// Command vnkit takes fan translators and modders from an installed game to a
// patch. Run "vnkit help" for its commands.
package main

import (
	"os"

	"github.com/vnkit/vnkit/internal/cli"
)

func main() { os.Exit(cli.Main()) }
