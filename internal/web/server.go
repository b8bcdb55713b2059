// Package web serves the workbench's page and its API: HTTP, and no logic of its own.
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

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/workbench"
	"github.com/vnkit/vnkit/internal/workbench/start"
)

//go:embed static
var static embed.FS

// A Server is one launch of the workbench.
type Server struct {
	listener net.Listener
	token    string
	routes   *http.ServeMux
	browsing browsing
	working  sync.Mutex // one job at a time
	watch    watch
	lifetime context.Context // ends when the server is to stop
	quit     context.CancelFunc

	mu      sync.Mutex
	subject Subject
	live    *workbench.LiveProject // nil until there is a project

	presence presence
}

// UsualPort asks Listen for the port of an earlier launch, if one is free.
const UsualPort = -1

func listen(port int) (net.Listener, error) {
	if port != UsualPort {
		return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	}

	for _, usual := range start.UsualPorts() {
		if listener, err := listen(usual); err == nil {
			return listener, nil
		}
	}

	listener, err := listen(0)
	if err == nil {
		_ = start.RememberPort(listener.Addr().(*net.TCPAddr).Port) // The page works on any port.
	}
	return listener, err
}

// Listen binds a port of the loopback address. Port 0 picks a free one.
func Listen(subject Subject, port int) (*Server, error) {
	listener, err := listen(port)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with --port, where 0 picks a free one", err)
	}

	s := &Server{listener: listener, token: strings.ToLower(rand.Text()), routes: http.NewServeMux()}
	s.setSubject(subject)
	if subject.Project != "" {
		_ = start.Remember(subject.Project) // The first screen tells of a list that cannot be read.
	}

	s.routes.HandleFunc("GET /", serveStatic)
	s.routes.Handle("GET /api/state", answer(s.state))
	s.browseRoutes()
	s.translateRoutes()
	s.jobRoutes()
	s.settingsRoutes()
	s.startRoutes()
	s.shipRoutes()
	return s, nil
}

// URL returns the page's address. The token is its first folder, so that every
// relative request carries it and no cookie shows it to other ports.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Serve answers until ctx ends or the page quits, and then lets the running job clean up.
func (s *Server) Serve(ctx context.Context) error {
	ctx, s.quit = context.WithCancel(ctx)
	defer s.quit()

	s.lifetime = ctx
	server := &http.Server{
		Handler:           http.NewCrossOriginProtection().Handler(http.HandlerFunc(s.guard)),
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
	s.browsing.forget()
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
func (s *Server) guard(w http.ResponseWriter, r *http.Request) {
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
		http.StripPrefix("/"+s.token, http.HandlerFunc(s.route)).ServeHTTP(w, r)
	}
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	if err := s.checkProject(r); err != nil {
		send(w, http.StatusConflict, failureOf(err))
		return
	}
	s.routes.ServeHTTP(w, r)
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

func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}

	data, err := static.ReadFile("static" + name)
	if err != nil {
		fail(w, fmt.Errorf("%s: %w", name, fs.ErrNotExist))
		return
	}

	w.Header().Set("Content-Type", staticTypes[path.Ext(name)]+"; charset=utf-8")
	w.Write(data)
}

// taskOf returns the task of a request that has nobody to warn.
func taskOf(r *http.Request) task.Task { return task.Task{Context: r.Context()}.Quiet() }

var errNoProject = task.Usagef("this needs a project; start one first")
