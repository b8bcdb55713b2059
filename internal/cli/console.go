package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/catalog"
)

// A console prints results, and messages apart from them. It is a task.Observer.
type console struct {
	stdout   io.Writer
	results  *bufio.Writer
	stderr   io.Writer
	terminal bool // whether stderr is one

	mu  sync.Mutex
	bar *progressbar.ProgressBar
	// These hold the messages of a job that runs in rounds, and are otherwise nil.
	thisRound, lastRound map[string]bool
}

// barThreshold is the size below which a job ends before a bar could be read.
const barThreshold = 8 << 20

func newConsole(stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	terminal := isFile && term.IsTerminal(int(file.Fd()))
	return &console{stdout: stdout, results: bufio.NewWriter(stdout), stderr: stderr, terminal: terminal}
}

func (c *console) Begin(label string, total int64) {
	c.endBar()
	if !c.terminal || total < barThreshold {
		return
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar = progressbar.NewOptions64(total,
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWriter(c.stderr),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}

func (c *console) Advance(n int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Add64(n) // Totals are estimates, and passing one is harmless.
	}
}

func (c *console) endBar() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

func (c *console) Warn(warning error) { c.notef("warning: %s", wording.Explain(warning)) }

// notef prints a message on standard error, apart from the result.
func (c *console) notef(message string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()

	text := inert(fmt.Sprintf(message, args...))
	if c.thisRound != nil {
		c.thisRound[text] = true
	}
	if c.lastRound[text] && !strings.HasPrefix(text, errorPrefix) {
		return
	}

	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprintln(c.stderr, text)
}

// beginRound keeps the notes and warnings of the round before from being printed again.
func (c *console) beginRound() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastRound, c.thisRound = c.thisRound, map[string]bool{}
}

const errorPrefix = "vnkit: "

// report prints each error in err once.
func (c *console) report(err error) {
	seen := map[string]bool{}
	for _, single := range fault.Split(err) {
		message := wording.Explain(single)
		if !seen[message] {
			seen[message] = true
			c.notef("%s", errorPrefix+message)
		}
	}
}

// printf prints one line of the result.
func (c *console) printf(line string, args ...any) {
	c.endBar()
	c.results.WriteString(inert(fmt.Sprintf(line, args...)))
	c.results.WriteByte('\n')
}

func (c *console) printJSON(value any) error {
	c.endBar()
	data, err := catalog.MarshalJSON(value)

	// The encoder escapes ASCII controls only.
	for _, r := range string(data) {
		if r >= unicode.MaxASCII && acts(r) {
			fmt.Fprintf(c.results, `\u%04x`, r)
		} else {
			c.results.WriteRune(r)
		}
	}
	return err
}

// flush returns the first error in printing results.
func (c *console) flush() error {
	c.endBar()
	return c.results.Flush()
}

// acts reports whether a terminal would act on r, or on the bad byte behind it.
func acts(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) && r != '\t'
	}
	return unicode.IsControl(r) || r == unicode.ReplacementChar || unicode.Is(unicode.Bidi_Control, r)
}

// inert spells out the characters that a terminal would act on.
func inert(text string) string {
	if !strings.ContainsFunc(text, acts) {
		return text
	}

	var out strings.Builder
	for _, r := range text {
		if acts(r) {
			out.WriteString(strings.Trim(fmt.Sprintf("%q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
