package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A site is "vnkit ui" while it runs.
type site struct {
	testing.TB
	url string // ends in a slash
}

func serve(t testing.TB, args ...string) site {
	t.Helper()
	out, in := io.Pipe()
	var stderr bytes.Buffer
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan int)
	go func() {
		code := cli.Run(ctx, append([]string{"ui", "--no-open", "--port", "0"}, args...), in, &stderr)
		in.Close()
		ended <- code
	}()

	t.Cleanup(func() {
		stop()
		if <-ended != 0 {
			t.Errorf("vnkit ui failed: %s", &stderr)
		}
	})

	address, err := bufio.NewReader(out).ReadString('\n')
	testkit.Must(t, err)
	return site{t, strings.TrimSpace(address)}
}

// request sends content as it is if it is a string, and otherwise as JSON.
// headers alternates names and values.
func (s site) request(method, route string, content any, headers ...string) (*http.Response, string) {
	s.Helper()
	text, ok := content.(string)
	if !ok && content != nil {
		data, err := json.Marshal(content)
		testkit.Must(s, err)
		text = string(data)
	}

	r, err := http.NewRequestWithContext(s.Context(), method, s.url+route, strings.NewReader(text))
	testkit.Must(s, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}

	response, err := http.DefaultClient.Do(r)
	testkit.Must(s, err)
	defer response.Body.Close()

	data, err := io.ReadAll(response.Body)
	testkit.Must(s, err)
	return response, string(data)
}

// ok is request for one that must succeed.
func (s site) ok(method, route string, content any) string {
	s.Helper()
	response, text := s.request(method, route, content)
	if response.StatusCode != http.StatusOK {
		s.Fatalf("%s %s: %s: %s", method, route, response.Status, text)
	}
	return text
}

// A tab is a page in headless Chromium. An exception, or a breach of the content
// security policy, fails its test.
type tab struct {
	testing.TB
	ctx context.Context
}

// launchChromium starts a browser, which runs until stop is called.
func launchChromium(t testing.TB) (browser context.Context, stop func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Program(t, "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))

	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	testkit.Must(t, chromedp.Do(browser))
	return browser, func() { stopBrowser(); stopAllocator() }
}

// shared is the browser that the tests share, since starting one costs more
// than most of them do. TestMain stops it.
var shared struct {
	sync.Mutex
	browser context.Context
	stop    func()
}

func sharedChromium(t testing.TB) context.Context {
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		shared.browser, shared.stop = launchChromium(t)
	}
	return shared.browser
}

// open shows the page, with a fragment such as "#browse", in a fresh profile.
func (s site) open(fragment string) tab {
	s.Helper()
	return s.openIn(sharedChromium(s), fragment)
}

func (s site) openIn(browser context.Context, fragment string) tab {
	s.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	ctx, stopTimer := context.WithTimeout(ctx, 3*time.Minute)
	s.Cleanup(func() { closeTab(); stopTimer() })
	testkit.Must(s, chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			s.Errorf("in the page: %v", event.ExceptionDetails)
		case *log.EventEntryAdded:
			if event.Entry.Source == log.EntrySourceSecurity {
				s.Errorf("in the page: %s", event.Entry.Text)
			}
		}
	}))

	page := tab{s.TB, ctx}
	call(page, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	page.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(s.url+fragment))
	return page
}

// another opens a second tab of the same browser.
func (p tab) another(url string) tab {
	p.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.Cleanup(closeTab)

	page := tab{p.TB, ctx}
	call(page, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	page.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(url))
	return page
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	testkit.Must(p, chromedp.Do(p.ctx, actions...))
}

// call sends a command of the DevTools protocol.
func call[Params, Result any](p tab, command cdp.Command[Params, Result], params Params) {
	p.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	testkit.Must(p, err)
}

// eval returns the value of a JavaScript expression.
func eval[T any](p tab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	testkit.Must(p, err)
	return value
}

// until waits for a JavaScript expression to be true.
func (p tab) until(expression string) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); holds {
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("never true: %s (%v)\nThe page reads:\n%s", expression, err, eval[string](p, "document.body.innerText"))
		}
	}
}

// shown is an expression for the first visible element of a selector that holds text.
func shown(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

// sees waits for an element that holds text.
func (p tab) sees(selector, text string) {
	p.Helper()
	p.until(shown(selector, text))
}

// keys types into the focused element. Package kb names the special keys.
func (p tab) keys(text string, options ...chromedp.KeyOption) {
	p.Helper()
	p.do(chromedp.KeyEvent(text, options...))
}

// holdRequests keeps those whose address holds part waiting, as a slow machine would.
func (p tab) holdRequests(part string) {
	eval[bool](p, fmt.Sprintf(`{ const real = fetch, gate = new Promise((open) => window.openGate = open);
		window.fetch = (...a) => a[0].includes(%q) ? gate.then(() => real(...a)) : real(...a) }; true`, part))
}

func (p tab) releaseRequests() { eval[bool](p, "openGate(); true") }

// screenshot saves the page in both themes, if $VNKIT_SCREENSHOTS names a folder.
func (p tab) screenshot(name string) {
	p.Helper()
	dir := os.Getenv("VNKIT_SCREENSHOTS")
	if dir == "" {
		return
	}

	for _, theme := range []string{"dark", "light"} {
		call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		time.Sleep(200 * time.Millisecond)
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		testkit.Must(p, err)
		testkit.WriteFile(p, filepath.Join(dir, name+"-"+theme+".png"), picture)
	}
}
