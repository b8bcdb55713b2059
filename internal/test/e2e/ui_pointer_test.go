package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A late answer can move an element after a test has measured it. A person would see that and
// aim again, and so do the tests: the page ignores a click that misses, and notes the miss.
// A click that is lost because the press itself moved the element is the page's fault, and no miss.
const aimScript = `((target) => {
	if (!target) return [];
	target.scrollIntoView({block: 'nearest'});
	const box = target.getBoundingClientRect();
	const middle = [box.x + box.width / 2, box.y + box.height / 2];

	const notes = document.documentElement.dataset;
	delete notes.missed;
	let stayedWhenPressed = false;
	function judge(event) {
		const isPress = event.type === 'pointerdown';
		if (isPress) setTimeout(() => { stayedWhenPressed = target.contains(document.elementFromPoint(...middle)); });
		if ((isPress || stayedWhenPressed) && !event.composedPath().includes(target)) notes.missed = 'yes';
		if (event.type === 'pointerup') stayedWhenPressed = false;
		if (!notes.missed) return;
		event.preventDefault();
		event.stopImmediatePropagation();
	}

	window.aiming = new AbortController();
	for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
		addEventListener(type, judge, {capture: true, signal: window.aiming.signal});
	}
	return middle;
})(%s)`

// missedScript ends the aiming, and says whether the click missed.
const missedScript = `(window.aiming?.abort(), 'missed' in document.documentElement.dataset)`

// A mouse is that of either browser.
type mouse interface {
	testing.TB
	sees(selector, text string)
	// aim runs a script that gives a point, or nothing.
	aim(script string) []float64
	clickAt(x, y float64)
	missed() bool
}

// clickWith waits for an element that holds text, and clicks it.
func clickWith(m mouse, selector, text string) {
	m.Helper()
	selector += ":not(:disabled)"
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		m.sees(selector, text)
		middle := m.aim(fmt.Sprintf(aimScript, shown(selector, text)))
		if len(middle) == 0 {
			continue
		}

		m.clickAt(middle[0], middle[1])
		if !m.missed() {
			return
		}
	}
	m.Fatalf("something always covers %s", shown(selector, text))
}

func (p tab) click(selector, text string) {
	p.Helper()
	clickWith(p, selector, text)
}

func (p tab) aim(script string) []float64 { return eval[[]float64](p, script) }

func (p tab) clickAt(x, y float64) { p.do(chromedp.MouseClickXY(x, y)) }

func (p tab) missed() bool {
	missed, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](missedScript)) // A page that is leaving was hit.
	return missed
}

func (f firefox) click(selector, text string) {
	f.Helper()
	clickWith(f, selector, text)
}

func (f firefox) aim(script string) []float64 { return decode[[]float64](f, f.eval(script)) }

func (f firefox) clickAt(x, y float64) {
	f.act("pointer",
		map[string]any{"type": "pointerMove", "x": int(x), "y": int(y)},
		map[string]any{"type": "pointerDown", "button": 0},
		map[string]any{"type": "pointerUp", "button": 0})
}

func (f firefox) missed() bool { return f.eval(missedScript) == "true" }

func TestClickAimsAgainAtAnElementThatMoved(t *testing.T) {
	t.Parallel()
	page := serve(t, t.TempDir()).open("#start")
	page.sees("h3", "Found in Steam")

	// The link to Browse takes the place of the one to Start, just after that was measured.
	eval[bool](page, `Object.assign(document.querySelector('nav a'), {getBoundingClientRect() {
		delete this.getBoundingClientRect;
		const box = this.getBoundingClientRect();
		this.before(this.nextElementSibling);
		return box;
	}}).addEventListener('click', () => { document.title = 'hit'; }) ?? true`)
	page.click("nav a", "Start")
	wantEqual(t, eval[string](page, "document.title + location.hash"), "hit#start")
}
