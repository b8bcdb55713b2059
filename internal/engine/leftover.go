package engine

// A Leftover explains a kind of file in which there is text that is not offered.
type Leftover struct {
	// Extensions lists, in lower case, the endings of the files' names.
	Extensions []string
	// Parsed says that this is about the files that one of the engine's formats
	// reads, and what is not offered of them. Otherwise it is about all others.
	Parsed bool
	// Picture says that the files are pictures, and so are not searched.
	Picture bool
	// Reason tells a translator why the text is left alone. It is optional for
	// pictures. docs/translators/coverage.md must quote it.
	Reason string
}
