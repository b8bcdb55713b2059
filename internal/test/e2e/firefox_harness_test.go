package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A firefox is a page in headless Firefox. It is driven through Marionette, which
// carries WebDriver's commands as "LENGTH:JSON" over a socket.
type firefox struct {
	testing.TB
	socket  net.Conn
	answers *bufio.Reader
}

// With port 0, Firefox picks one and writes it into the profile. The rest keeps it off the network.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// webDriverEnter is how WebDriver spells the Enter key.
const webDriverEnter = "\uE007"

func (s site) openInFirefox(fragment string) firefox {
	s.Helper()
	program, profile := testkit.Program(s, "firefox-esr"), s.TempDir()
	testkit.WriteFile(s, filepath.Join(profile, "user.js"), firefoxSettings)

	var log strings.Builder
	browser := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=900")

	// Its helper processes share the log, so waiting for that waits for them to leave the profile.
	browser.Stderr, browser.WaitDelay = &log, 20*time.Second
	testkit.Must(s, browser.Start())
	s.Cleanup(func() {
		_ = browser.Process.Kill()
		_ = browser.Wait() // It reports the kill.
		if s.Failed() {
			s.Logf("Firefox wrote:\n%s", &log)
		}
	})

	socket, err := net.Dial("tcp", "127.0.0.1:"+marionettePort(s, profile))
	testkit.Must(s, err)
	s.Cleanup(func() { socket.Close() })
	testkit.Must(s, socket.SetDeadline(time.Now().Add(4*time.Minute)))

	f := firefox{s.TB, socket, bufio.NewReader(socket)}
	f.receive() // the greeting
	f.send("WebDriver:NewSession", map[string]any{})
	f.send("WebDriver:Navigate", map[string]any{"url": s.url + fragment})
	f.eval(`['error', 'unhandledrejection', 'securitypolicyviolation'].forEach((kind) => addEventListener(kind,
		(e) => { document.body.dataset.fault = e.message ?? e.reason ?? e.violatedDirective; }))`)
	return f
}

func marionettePort(t testing.TB, profile string) string {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			return strings.TrimSpace(string(port))
		}
	}
	t.Fatal("Firefox did not start")
	return ""
}

func (f firefox) receive() []byte {
	f.Helper()
	var length int
	_, err := fmt.Fscanf(f.answers, "%d:", &length)
	testkit.Must(f, err)

	message := make([]byte, length)
	_, err = io.ReadFull(f.answers, message)
	testkit.Must(f, err)
	return message
}

// send runs a command, and returns the JSON of its value.
func (f firefox) send(command string, parameters map[string]any) string {
	f.Helper()
	const isCommand, id = 0, 1
	message, err := json.Marshal([]any{isCommand, id, command, parameters})
	testkit.Must(f, err)
	_, err = fmt.Fprintf(f.socket, "%d:%s", len(message), message)
	testkit.Must(f, err)

	answer := decode[[4]json.RawMessage](f, string(f.receive()))
	failure, result := string(answer[2]), string(answer[3])
	if failure != "null" {
		f.Fatalf("%s: %s", command, failure)
	}
	return string(decode[map[string]json.RawMessage](f, result)["value"])
}

func (f firefox) eval(expression string) string {
	f.Helper()
	return f.send("WebDriver:ExecuteScript", map[string]any{"script": "return " + expression, "args": []any{}})
}

// until waits for a JavaScript expression to be true. An exception in the page fails the test.
func (f firefox) until(expression string) {
	f.Helper()
	for deadline := time.Now().Add(30 * time.Second); f.eval("Boolean("+expression+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("never true: %s\nThe page reads: %s\nIts fault: %s", expression, f.eval("document.body.innerText"), f.eval("document.body.dataset.fault"))
		}
	}
	if fault := f.eval("document.body.dataset.fault"); fault != "null" {
		f.Fatalf("in the page: %s", fault)
	}
}

func (f firefox) sees(selector, text string) {
	f.Helper()
	f.until(shown(selector, text))
}

// act plays the actions of one device, whose kind is "pointer" or "key".
func (f firefox) act(kind string, actions ...map[string]any) {
	f.Helper()
	f.send("WebDriver:PerformActions", map[string]any{"actions": []any{map[string]any{"type": kind, "id": kind, "actions": actions}}})
}

func (f firefox) keys(text string) {
	f.Helper()
	var actions []map[string]any
	for _, key := range text {
		actions = append(actions, map[string]any{"type": "keyDown", "value": string(key)}, map[string]any{"type": "keyUp", "value": string(key)})
	}
	f.act("key", actions...)
}

func (f firefox) fillIn(selector, text string) {
	f.Helper()
	f.click(selector, "")
	f.eval("document.activeElement.select()")
	f.keys(text)
}

// screenshot saves the page, if $VNKIT_SCREENSHOTS names a folder.
func (f firefox) screenshot(name string) {
	f.Helper()
	if dir := os.Getenv("VNKIT_SCREENSHOTS"); dir != "" {
		picture := decode[[]byte](f, f.send("WebDriver:TakeScreenshot", map[string]any{"full": false}))
		testkit.WriteFile(f, filepath.Join(dir, name+"-firefox.png"), picture)
	}
}
