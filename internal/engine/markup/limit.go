package markup

// A Limit is what one kind of line must keep to, besides its codes.
type Limit struct {
	// Keep tells the translator what text fails to keep, or returns "". The size
	// is that of text in the game's encoding.
	Keep func(source, text string, size int) string
	// Firm says that such text cannot be written. Otherwise it is only a risk.
	Firm bool
}
