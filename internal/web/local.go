package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/workbench/start"
)

//go:embed static
var static embed.FS

// A local serves one page to this computer only. The workbench and the installer's window are each one.
type local struct {
	listener net.Listener
	token    string
	routes   *http.ServeMux
	working  sync.Mutex // one job at a time
	watch    watch
	presence presence
	lifetime context.Context // ends when the server is to stop
}

// listen binds a port of the loopback address. index names the page among the static files.
func (s *local) listen(port int, index string) (err error) {
	s.token, s.routes = strings.ToLower(rand.Text()), http.NewServeMux()
	s.routes.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { serveStatic(w, r, index) })

	s.listener, err = bind(port)
	return err
}

// UsualPort asks Listen for the port of an earlier launch, if one is free.
const UsualPort = -1

func bind(port int) (net.Listener, error) {
	if port != UsualPort {
		return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	}

	for _, usual := range start.UsualPorts() {
		if listener, err := bind(usual); err == nil {
			return listener, nil
		}
	}

	listener, err := bind(0)
	if err == nil {
		_ = start.RememberPort(listener.Addr().(*net.TCPAddr).Port) // The page works on any port.
	}
	return listener, err
}

// URL returns the page's address. The token is its first folder, so that every
// relative request carries it and no cookie shows it to other ports.
func (s *local) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// serve answers until ctx ends, and then lets the running job clean up.
func (s *local) serve(ctx context.Context, routes http.Handler) error {
	s.lifetime = ctx
	guarded := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.guard(w, r, routes) })
	server := &http.Server{
		Handler:           http.NewCrossOriginProtection().Handler(guarded),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    64 << 10,
	}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	patience, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	_ = server.Shutdown(patience) // A browser keeps spare connections open.
	server.Close()

	s.working.Lock()
	defer s.working.Unlock()
	return nil
}

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

var guardHeaders = map[string]string{
	"Content-Security-Policy":      policy,
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "no-referrer",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cache-Control":                "no-store",
}

// guard lets a request through only if it comes from this launch's own page.
func (s *local) guard(w http.ResponseWriter, r *http.Request, routes http.Handler) {
	for name, value := range guardHeaders {
		w.Header().Set(name, value)
	}

	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	token, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port:
		http.Error(w, "This server answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
	case fromAnotherSite(r):
		http.Error(w, "Requests from other sites are refused.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "This address is out of date. Each start of vnkit has a new one, and opens it.", http.StatusForbidden)
	case !inFolder:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	default:
		http.StripPrefix("/"+s.token, routes).ServeHTTP(w, r)
	}
}

func fromAnotherSite(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin != "" && origin != "http://"+r.Host {
		return true
	}

	// A link on another site may open the page, but may not call its API.
	site := r.Header.Get("Sec-Fetch-Site")
	return strings.Contains(r.URL.Path, "/api/") && (site == "cross-site" || site == "same-site")
}

// staticTypes is fixed, since Windows' registry may call a script plain text.
var staticTypes = map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

func serveStatic(w http.ResponseWriter, r *http.Request, index string) {
	name := r.URL.Path
	if name == "/" {
		name = index
	}

	data, err := static.ReadFile("static" + name)
	if err != nil {
		fail(w, fmt.Errorf("%s: %w", name, fs.ErrNotExist))
		return
	}

	w.Header().Set("Content-Type", staticTypes[path.Ext(name)]+"; charset=utf-8")
	w.Write(data)
}
